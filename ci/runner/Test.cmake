# A GPU job's tests, after Build.cmake. LABELS holds CTest labels, separated by spaces. Each must
# have a test; `a|b` needs one of either.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Job.cmake")
set(ctest "${CMAKE_CTEST_COMMAND}" --test-dir build -C Release)

# For the HTML report, which is drawn where there is no kernelgate. No verdict depends on it.
function(write_histories)
  execute_process(COMMAND ${ctest} -L "^perf$" --show-only=json-v1 OUTPUT_VARIABLE listing)
  string(REGEX MATCH "\"[^\"\n]*/kernelgate(\\.exe)?\"" program "${listing}")
  string(JSON program ERROR_VARIABLE no_suite GET "[${program}]" 0)  # an accent is \u00e9 there
  file(GLOB_RECURSE checks "${reports}/report.json")
  foreach(check IN LISTS checks)
    file(READ "${check}" text)
    string(JSON baseline ERROR_VARIABLE unreadable GET "${text}" baseline)
    cmake_path(GET check PARENT_PATH folder)
    if(program AND EXISTS "${baseline}")
      execute_process(OUTPUT_QUIET COMMAND "${program}" history "${baseline}"
        --json "${folder}/history.json" --csv "${folder}/history.csv")
    endif()
  endforeach()
endfunction()

separate_arguments(labels UNIX_COMMAND "$ENV{LABELS}")
if(NOT labels)
  message(FATAL_ERROR "LABELS names no CTest label.")
endif()
set(failed "")
foreach(label IN LISTS labels)
  if(label STREQUAL "perf" AND "correctness" IN_LIST failed)
    continue()  # the speed of a wrong kernel is no figure to accept
  endif()
  string(MAKE_C_IDENTIFIER "${label}" name)
  execute_process(COMMAND ${ctest} -L "^(${label})$" --no-tests=error --output-on-failure
    --output-junit "${reports}/ctest-${name}.xml" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    list(APPEND failed "${label}")
  endif()
endforeach()
write_histories()
if(failed)
  list(JOIN failed ", " failed)
  message(FATAL_ERROR "Tests failed: ${failed}.")
endif()
