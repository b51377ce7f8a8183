file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(KERNELGATE_TESTS)
  set(through_catch2 VERIFY_WITH test_correctness)
endif()
kernelgate_add_suite(kernelgate-suite
  SOURCES ${sources}
  BASELINES "${PROJECT_SOURCE_DIR}/baselines"
  LIBRARIES kernelgate::kernels
  RESOURCES_FROM kernelgate_kernels
  ${through_catch2})
kernelgate_own_target(kernelgate-suite)
set_tests_properties(kernelgate-suite/resources PROPERTIES
  SKIP_REGULAR_EXPRESSION "${kernelgate_other_compiler}")
