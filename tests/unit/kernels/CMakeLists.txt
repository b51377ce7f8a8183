if(TARGET kernelgate-suite)
  kernelgate_unit_test(kernels kernelgate::kernels)
  target_include_directories(test_kernels PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/perf" "${PROJECT_SOURCE_DIR}/perf/include")
endif()
