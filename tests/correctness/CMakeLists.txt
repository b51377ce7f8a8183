if(NOT TARGET kernelgate-suite)
  return()
endif()

add_library(kernelgate_test_driver STATIC driver.cpp)
kernelgate_own_target(kernelgate_test_driver)
target_include_directories(kernelgate_test_driver PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(kernelgate_test_driver
  PUBLIC kernelgate_test_main PRIVATE reproc++ nlohmann_json::nlohmann_json)
target_compile_definitions(kernelgate_test_driver PRIVATE
  KERNELGATE_PROGRAM="$<TARGET_FILE:kernelgate_cli>")
target_compile_options(kernelgate_test_driver PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
add_dependencies(kernelgate_test_driver kernelgate_cli)

# kernelgate_add_suite runs it once for each kernel.
add_executable(test_correctness kernel_test.cpp)
kernelgate_own_target(test_correctness)
target_link_libraries(test_correctness PRIVATE kernelgate_test_driver)

kernelgate_add_suite(kernelgate-foundations NO_TESTS
  SOURCES foundations.cpp promises.cpp LIBRARIES kernelgate::kernels)
kernelgate_own_target(kernelgate-foundations)
target_include_directories(kernelgate-foundations
  PRIVATE "${PROJECT_SOURCE_DIR}/kernels" "${PROJECT_SOURCE_DIR}/perf")
add_test(NAME foundations COMMAND test_correctness)
set_tests_properties(foundations PROPERTIES ENVIRONMENT
  "KERNELGATE_SUITE=$<TARGET_FILE:kernelgate-foundations>;KERNELGATE_KERNEL=*")

add_executable(kernelgate-accuracy accuracy.cpp)
kernelgate_own_target(kernelgate-accuracy)
target_link_libraries(kernelgate-accuracy PRIVATE
  kernelgate::kernels CUDA::cublas fmt::fmt)
add_test(NAME accuracy COMMAND kernelgate-accuracy)

set_tests_properties(foundations accuracy PROPERTIES
  LABELS correctness SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu)
