file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The suite and tests/correctness both link these.
add_library(kernelgate_registrations OBJECT ${sources})
kernelgate_own_target(kernelgate_registrations)
target_link_libraries(kernelgate_registrations PUBLIC kernelgate::kernels kernelgate::sgemm)

if(KERNELGATE_TESTS)
  set(through_catch2 VERIFY_WITH test_correctness)
endif()
kernelgate_add_suite(kernelgate-suite
  SOURCES $<TARGET_OBJECTS:kernelgate_registrations>
  BASELINES "${PROJECT_SOURCE_DIR}/baselines"
  LIBRARIES kernelgate::kernels
  RESOURCES_FROM kernelgate_kernels
  ${through_catch2})
kernelgate_own_target(kernelgate-suite)
set_tests_properties(kernelgate-suite/resources PROPERTIES
  SKIP_REGULAR_EXPRESSION "${kernelgate_other_compiler}")
