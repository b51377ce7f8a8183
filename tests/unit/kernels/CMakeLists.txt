if(TARGET kernelgate-suite)
  kernelgate_unit_test(kernels kernelgate_tune kernelgate_tools)
  # The worker's library brings a main of its own.
  foreach(part grid mismatch pattern registry)
    target_sources(test_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf/worker/${part}.cpp")
  endforeach()
  foreach(part alternatives bound inputs promises shapes)
    target_sources(test_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf/sgemm/${part}.cpp")
  endforeach()
  target_include_directories(test_kernels PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/perf" "${PROJECT_SOURCE_DIR}/perf/include")

  # It links only if every kernel is position-independent.
  add_library(kernels_in_shared_library MODULE shared/user.cpp)
  kernelgate_own_target(kernels_in_shared_library)
  target_link_libraries(kernels_in_shared_library PRIVATE
    "$<LINK_LIBRARY:WHOLE_ARCHIVE,kernelgate::kernels>")
endif()
