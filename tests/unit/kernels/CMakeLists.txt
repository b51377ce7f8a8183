if(TARGET kernelgate-suite)
  kernelgate_unit_test(kernels kernelgate::kernels kernelgate_report)
  # The worker's library brings a main of its own.
  foreach(part grid mismatch pattern registry)
    target_sources(test_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf/worker/${part}.cpp")
  endforeach()
  foreach(part inputs promises shapes)
    target_sources(test_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf/sgemm/${part}.cpp")
  endforeach()
  target_include_directories(test_kernels PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/perf" "${PROJECT_SOURCE_DIR}/perf/include")
endif()
