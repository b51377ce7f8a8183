if(TARGET kernelgate-suite)
  kernelgate_unit_test(kernels kernelgate_tune kernelgate_tools)
  # The worker's library brings a main of its own.
  foreach(part grid mismatch pattern registry trace/cubin trace/facts)
    target_sources(test_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf/worker/${part}.cpp")
  endforeach()
  foreach(part alternatives bound inputs launch_config promises shapes)
    target_sources(test_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf/sgemm/${part}.cpp")
  endforeach()
  target_include_directories(test_kernels PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/perf" "${PROJECT_SOURCE_DIR}/perf/include")

  set(cubin "${CMAKE_CURRENT_BINARY_DIR}/twins.cubin")
  add_custom_command(OUTPUT "${cubin}" DEPENDS twins.cu VERBATIM
    COMMAND "${CMAKE_CUDA_COMPILER}" -ccbin "${CMAKE_CXX_COMPILER}" -cubin -arch=sm_75 -o "${cubin}"
      "${CMAKE_CURRENT_SOURCE_DIR}/twins.cu")
  target_sources(test_kernels PRIVATE "${cubin}")
  target_compile_definitions(test_kernels PRIVATE KERNELGATE_TWINS_CUBIN="${cubin}")

  add_test(NAME unit/unfit_launcher
    COMMAND "${CMAKE_CUDA_COMPILER}" -ccbin "${CMAKE_CXX_COMPILER}" -std=c++20 -ptx
      "-I${PROJECT_SOURCE_DIR}/perf/include" "-I${PROJECT_SOURCE_DIR}/kernels/include"
      "${CMAKE_CURRENT_SOURCE_DIR}/unfit.cu")
  set_tests_properties(unit/unfit_launcher PROPERTIES LABELS unit
    PASS_REGULAR_EXPRESSION "A plain GEMM is.*[^0-9]1 error detected")

  # It links only if every kernel is position-independent.
  add_library(kernels_in_shared_library MODULE shared/user.cpp)
  kernelgate_own_target(kernels_in_shared_library)
  target_link_libraries(kernels_in_shared_library PRIVATE
    "$<LINK_LIBRARY:WHOLE_ARCHIVE,kernelgate::kernels>")
endif()

file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/tuned.inc" "{.card = \"Made-up GPU Ti\"},")
# add_advice_test(NAME CARD ARCH PROPERTY): the property says whether the advice must appear.
function(add_advice_test name card arch property)
  set(report "${CMAKE_CURRENT_BINARY_DIR}/${name}.json")
  file(WRITE "${report}" "{\"device\": {\"name\": \"${card}\", \"arch\": \"${arch}\"}}")
  add_test(NAME advice/${name} COMMAND "${CMAKE_COMMAND}" "-DREPORT=${report}" -DBUILD=build
    "-DTUNINGS=${CMAKE_CURRENT_BINARY_DIR}"
    -P "${PROJECT_SOURCE_DIR}/cmake/scripts/AdviseTuning.cmake")
  set_tests_properties(advice/${name} PROPERTIES LABELS unit ${property} "--target tune")
endfunction()
add_advice_test(untuned "Made-up GPU" sm_89 PASS_REGULAR_EXPRESSION)
add_advice_test(tuned "Made-up GPU Ti" sm_89 FAIL_REGULAR_EXPRESSION)
add_advice_test(too_old "Made-up GPU" sm_75 FAIL_REGULAR_EXPRESSION)
