# A library that is neither installed nor reachable gives one message that says what to do.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

set(ENV{GIT_ALLOW_PROTOCOL} file)  # as without a network
list(FILTER dependency_hints EXCLUDE REGEX "_FMT=")
expect(1 "not installed:[ \n]+fmt 10 or newer\n +It cannot download" "${CMAKE_COMMAND}"
  -S "${source}" -B build ${toolchain} ${dependency_hints} -DKERNELGATE_TESTS=OFF
  -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON)
string(REGEX MATCHALL "CMake Error" errors "${output}")
if(NOT errors STREQUAL "CMake Error")
  message(FATAL_ERROR "More than one error:\n${output}")
endif()
file(REMOVE_RECURSE "${scratch}")
