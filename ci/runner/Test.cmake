# Runs the CTest labels in LABELS, which are separated by spaces. Each must have a test that runs;
# `a|b` needs one of either.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Job.cmake")

separate_arguments(labels UNIX_COMMAND "$ENV{LABELS}")
if(labels STREQUAL "")
  message(FATAL_ERROR "LABELS names no CTest label.")
endif()
foreach(label IN LISTS labels)
  string(MAKE_C_IDENTIFIER "${label}" name)
  set(results "${reports}/ctest-${name}.xml")
  execute_process(COMMAND ${ctest} -L "^(${label})$" --no-tests=error --output-on-failure
    --output-junit "${results}" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(SEND_ERROR "ctest -L ${label} failed.")
    continue()
  endif()
  file(READ "${results}" tests)
  if(NOT tests MATCHES "<testcase [^>]* status=\"run\"")
    message(SEND_ERROR "ctest -L ${label} checked nothing: every test was skipped.")
  endif()
endforeach()
