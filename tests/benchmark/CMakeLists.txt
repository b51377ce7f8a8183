# Not a test, and built only on request: cmake --build build --target benchmark_judge
add_executable(benchmark_judge EXCLUDE_FROM_ALL judge.cpp)
kernelgate_own_target(benchmark_judge)
target_link_libraries(benchmark_judge PRIVATE kernelgate_report)
