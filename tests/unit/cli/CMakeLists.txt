kernelgate_unit_test(cli fake_fixture)
target_compile_definitions(test_cli PRIVATE KERNELGATE_PROGRAM="$<TARGET_FILE:kernelgate_cli>")
add_dependencies(test_cli kernelgate_cli)

if(UNIX)
  add_test(NAME unit/ci-compare
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/ci_compare_test.sh" "${PROJECT_SOURCE_DIR}/ci/compare"
            $<TARGET_FILE:kernelgate_cli> $<TARGET_FILE:fake_suite>)
  set_tests_properties(unit/ci-compare PROPERTIES LABELS unit SKIP_RETURN_CODE 77)
endif()
