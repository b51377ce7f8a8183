kernelgate_unit_test(cli fake_fixture)
target_compile_definitions(test_cli PRIVATE KERNELGATE_PROGRAM="$<TARGET_FILE:kernelgate_cli>")
add_dependencies(test_cli kernelgate_cli)

if(UNIX)
  add_test(NAME unit/repository
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/repository_test.sh" $<TARGET_FILE:kernelgate_cli>
            $<TARGET_FILE:fake_suite> "${PROJECT_SOURCE_DIR}/cmake/KernelgateSuite.cmake")
  set_tests_properties(unit/repository PROPERTIES LABELS unit SKIP_RETURN_CODE 77)
endif()
