# Not tests, and built only on request: cmake --build build --target benchmark_judge
add_executable(benchmark_judge EXCLUDE_FROM_ALL judge.cpp)
kernelgate_own_target(benchmark_judge)
target_link_libraries(benchmark_judge PRIVATE kernelgate_tools)

if(TARGET kernelgate-suite)
  add_executable(benchmark_back_to_back EXCLUDE_FROM_ALL back_to_back.cpp)
  kernelgate_own_target(benchmark_back_to_back)
  target_include_directories(benchmark_back_to_back PRIVATE "${PROJECT_SOURCE_DIR}/kernels")
  target_link_libraries(benchmark_back_to_back PRIVATE kernelgate::kernels kernelgate_judging CUDA::cublas)

  add_executable(benchmark_plain_loop EXCLUDE_FROM_ALL plain_loop.cpp)
  kernelgate_own_target(benchmark_plain_loop)
  target_link_libraries(benchmark_plain_loop PRIVATE short_launches kernelgate_judging)
endif()
