if(NOT TARGET kernelgate-suite)
  return()
endif()

add_library(correctness_cases STATIC cases.cpp)
target_include_directories(correctness_cases PUBLIC "${PROJECT_SOURCE_DIR}/kernels")
target_link_libraries(correctness_cases
  PUBLIC kernelgate_test_main kernelgate_tools kernelgate::sgemm kernelgate::kernels)

# kernelgate_add_suite runs it once for each kernel. Whatever brings the suite up to date builds it.
add_executable(test_correctness sgemm.cpp others.cpp)
target_link_libraries(test_correctness PRIVATE correctness_cases kernelgate_registrations)

add_executable(test_foundations foundations.cpp promises.cpp plans.cpp accuracy.cpp)
target_link_libraries(test_foundations PRIVATE correctness_cases)
add_dependencies(kernelgate-suite test_correctness test_foundations)

foreach(target correctness_cases test_correctness test_foundations)
  kernelgate_own_target(${target})
  kernelgate_unity(${target})
  kernelgate_optimise_lightly(${target} -O1)
endforeach()

foreach(tag foundations promises plans accuracy)
  add_test(NAME ${tag} COMMAND test_foundations "[${tag}]")
  set_tests_properties(${tag} PROPERTIES LABELS correctness SKIP_RETURN_CODE 77)
endforeach()
