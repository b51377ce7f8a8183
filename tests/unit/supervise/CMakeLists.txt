add_executable(fake_suite fakes/suite.cpp)
kernelgate_own_target(fake_suite)
target_link_libraries(fake_suite PRIVATE kernelgate_judging)

add_executable(fake_program fakes/program.cpp "${PROJECT_SOURCE_DIR}/perf/worker/serve.cpp")
kernelgate_own_target(fake_program)
target_link_libraries(fake_program PRIVATE kernelgate_tools Threads::Threads)

add_library(fake_nvml MODULE fakes/nvml.cpp)
kernelgate_own_target(fake_nvml)
set_target_properties(fake_nvml PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)

add_library(fake_fixture STATIC fakes/fixture.cpp)
kernelgate_own_target(fake_fixture)
target_link_libraries(fake_fixture PUBLIC kernelgate_tools)
target_include_directories(fake_fixture PUBLIC fakes)
target_compile_definitions(fake_fixture PRIVATE FAKE_SUITE="$<TARGET_FILE:fake_suite>")
add_dependencies(fake_fixture fake_suite)
foreach(target fake_suite fake_program fake_fixture)
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
endforeach()

kernelgate_unit_test(supervise fake_fixture)
target_compile_definitions(test_supervise PRIVATE
  FAKE_NVML="$<TARGET_FILE:fake_nvml>" FAKE_PROGRAM="$<TARGET_FILE:fake_program>")
add_dependencies(test_supervise fake_nvml fake_program)
