# What ci/test does after the build: every test, then what this machine could not run and why.
cmake_minimum_required(VERSION 3.25)

set(ENV{KERNELGATE_NO_BUILD} 1)  # this runs inside the build
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(results "${BUILD}/reports/ctest.xml")
file(REMOVE "${results}")
file(MAKE_DIRECTORY "${BUILD}/reports")
execute_process(COMMAND "${CMAKE_CTEST_COMMAND}" --test-dir "${BUILD}" -C "${CONFIG}"
  --parallel ${cores} --no-tests=error --output-on-failure --output-junit "${results}"
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Tests failed.")
endif()

file(STRINGS "${results}" skipped REGEX "<testcase .*status=\"notrun\"")
list(LENGTH skipped count)
if(NOT HAS_CUDA)
  message("\nNo kernel was built or tested, because ${NO_GPU}.")
elseif(NO_GPU)
  message("\nNo kernel ran, because ${NO_GPU}.")
endif()
if(count GREATER 0)
  message("Skipped: ${count}, named above. For one's reason: ctest --test-dir ${BUILD} -V -R NAME")
else()
  message("No test was skipped.")
endif()
