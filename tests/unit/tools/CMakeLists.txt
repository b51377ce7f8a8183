# `import` and `profile` as users run them, with a stand-in for ncu and the suite.
add_executable(fake_ncu fake/ncu.cpp)
kernelgate_own_target(fake_ncu)
set_target_properties(fake_ncu PROPERTIES
  OUTPUT_NAME ncu RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/fake")

kernelgate_unit_test(tools fake_fixture)
add_dependencies(test_tools kernelgate_cli fake_ncu)
target_compile_definitions(test_tools PRIVATE
  KERNELGATE_PROGRAM="$<TARGET_FILE:kernelgate_cli>" FAKE_NCU="$<TARGET_FILE:fake_ncu>")
