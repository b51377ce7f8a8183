add_library(kernelgate_test_main STATIC main.cpp)
kernelgate_own_target(kernelgate_test_main)
target_link_libraries(kernelgate_test_main PUBLIC Catch2::Catch2)
target_include_directories(kernelgate_test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(kernelgate_test_main PUBLIC
  KERNELGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A Catch2 program from every .cpp file in the calling folder.
function(kernelgate_test_program target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  kernelgate_own_target(${target})
  kernelgate_unity(${target})
  target_link_libraries(${target} PRIVATE kernelgate_test_main ${ARGN})
  # Optimising assertions doubles the build and speeds up nothing that matters.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
endfunction()

function(kernelgate_unit_test layer)
  kernelgate_test_program(test_${layer} ${ARGN})
  target_compile_definitions(test_${layer} PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/scratch")
  add_test(NAME unit/${layer} COMMAND test_${layer})
  set_tests_properties(unit/${layer} PROPERTIES LABELS unit SKIP_RETURN_CODE 77)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

add_test(NAME unit/line-endings WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${CMAKE_COMMAND}" "-DCOPY=${CMAKE_CURRENT_BINARY_DIR}/checkout" -P tests/LineEndings.cmake)
set_tests_properties(unit/line-endings PROPERTIES LABELS unit SKIP_REGULAR_EXPRESSION skipped:)

find_program(KERNELGATE_PYTEST pytest HINTS "${PROJECT_SOURCE_DIR}/.tools/bin")
if(KERNELGATE_PYTEST)
  add_test(NAME unit/python COMMAND "${KERNELGATE_PYTEST}" -q -rs -p no:cacheprovider tests
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/perf/python")
else()
  add_test(NAME unit/python COMMAND "${CMAKE_COMMAND}" -E echo "skipped: pytest is not installed")
  set_tests_properties(unit/python PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()
set_tests_properties(unit/python PROPERTIES LABELS unit ENVIRONMENT
  "KERNELGATE_PROGRAM=$<TARGET_FILE:kernelgate_cli>;KERNELGATE_FAKE_SUITE=$<TARGET_FILE:fake_suite>")
