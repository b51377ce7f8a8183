kernelgate_unit_test(formats kernelgate_tools)
target_compile_definitions(test_formats PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/scratch")
