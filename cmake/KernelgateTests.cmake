# Read by ctest, once for each suite, with the variables that KernelgateSuite.cmake wrote.
cmake_policy(VERSION 3.25)
set(on_suite --suite "${suite}" ${suite_options})

# Under `ctest -j` they start side by side, and then take turns on the card through its lock.
function(_kernelgate_label test label)
  set_tests_properties("${test}" PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 ${ARGN})
endfunction()

# `verify` also checks a kernel that has only timed cases.
set(kinds "")
if(verifier)
  set(kinds --kind test)
endif()

# This first brings a built suite up to date, so a kernel that was just added gets its test.
execute_process(COMMAND "${program}" list ${on_suite} --kernels ${kinds} --counted-first
  OUTPUT_VARIABLE kernels ERROR_VARIABLE complaint RESULT_VARIABLE status)
set(counted "")
if(kernels MATCHES "^([0-9]+)\n(.*)$")
  set(counted ${CMAKE_MATCH_1})
  set(kernels "${CMAKE_MATCH_2}")
endif()
if(NOT status EQUAL 0 OR NOT kernels MATCHES "[^\n]")
  if(NOT EXISTS "${program}" OR NOT EXISTS "${suite}")
    set(complaint "${name} is not built: build it, then run ctest again.")
  elseif(status EQUAL 0)
    set(complaint "${name} has no correctness case: add one with Kernel::test.")
  else()
    set(complaint "${name} did not list its kernels (${status}): ${complaint}")
  endif()
  add_test("${name}/correctness" "${cmake}" -E echo "${complaint}")
  _kernelgate_label("${name}/correctness" correctness WILL_FAIL TRUE)
  set(kernels "")
endif()

# Line by line, not as a list, which would split a name at a semicolon.
while(kernels MATCHES "^\n*([^\n]+)(.*)$")
  set(kernel "${CMAKE_MATCH_1}")
  set(kernels "${CMAKE_MATCH_2}")
  set(test "${name}/correctness/${kernel}")
  if(verifier)
    add_test("${test}" "${verifier}")
    string(REPLACE ";" "\\;" kernel "${kernel}")
    set_tests_properties("${test}" PROPERTIES ENVIRONMENT
      "KERNELGATE_PROGRAM=${program};KERNELGATE_SUITE=${suite};KERNELGATE_KERNEL=${kernel}")
  else()
    string(REPLACE "*" "\\*" glob "${kernel}")
    add_test("${test}" "${program}" verify ${on_suite} --filter "${glob}/*" --ctest-labels)
  endif()
  _kernelgate_label("${test}" correctness)
endwhile()

add_test("${name}/perf" "${program}" check ${on_suite} --reports "${reports}"
  ${check_options})
_kernelgate_label("${name}/perf" perf RUN_SERIAL TRUE)

foreach(tool memcheck racecheck initcheck synccheck)
  add_test("${name}/sanitizer/${tool}" "${program}" verify ${on_suite} --sanitizer ${tool})
  _kernelgate_label("${name}/sanitizer/${tool}" sanitizer)
endforeach()

# A Python suite has no counter rules, even if it did not list.
if(NOT counted EQUAL 0 AND NOT suite MATCHES "\\.py$")
  add_test("${name}/counters" "${program}" profile ${on_suite} --check
    --reports "${reports}/counters")
  _kernelgate_label("${name}/counters" counters RUN_SERIAL TRUE)
endif()
