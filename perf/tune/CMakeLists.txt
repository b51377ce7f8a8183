# The `tune` target: times and checks the plans of `auto`, and fits its costs to them.
add_library(kernelgate_tune STATIC fit.cpp measurements.cpp trials.cpp tuning_file.cpp)
target_include_directories(kernelgate_tune PUBLIC "${PROJECT_SOURCE_DIR}/kernels")
target_link_libraries(kernelgate_tune PUBLIC kernelgate::kernels kernelgate_judging)
kernelgate_unity(kernelgate_tune)

add_executable(kernelgate-fit main.cpp)
target_link_libraries(kernelgate-fit PRIVATE kernelgate_tune)
kernelgate_add_suite(kernelgate-tuning NO_TESTS SOURCES suite.cpp LIBRARIES kernelgate_tune)
foreach(target kernelgate_tune kernelgate-fit kernelgate-tuning)
  kernelgate_own_target(${target})
  kernelgate_optimise_lightly(${target} -O1)
endforeach()

# A step that fails or is interrupted stops the ones after it.
set(run "${CMAKE_CURRENT_BINARY_DIR}/run.json")
add_custom_target(tune USES_TERMINAL VERBATIM
  # This runs inside the build, so it must not start another.
  COMMAND "${CMAKE_COMMAND}" -E env KERNELGATE_NO_BUILD=1 "$<TARGET_FILE:kernelgate_cli>"
    run --suite "$<TARGET_FILE:kernelgate-tuning>" --out "${run}"
  COMMAND kernelgate-fit "${run}" "${PROJECT_SOURCE_DIR}/kernels/tuning")
add_dependencies(tune kernelgate_cli kernelgate-tuning)
