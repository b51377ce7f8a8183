# The targets behind ci/gate and ci/test. Their logic is CMake, so that Windows needs no bash.

function(_kernelgate_command target script)
  add_custom_target(${target} USES_TERMINAL VERBATIM WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
      "-DPROGRAM=$<TARGET_FILE:kernelgate_cli>" "-DHAS_CUDA=${KERNELGATE_HAS_CUDA}"
      "-DNO_GPU=${KERNELGATE_NO_GPU}" "-DOTHER_COMPILER=${kernelgate_other_compiler}"
      -P "${PROJECT_SOURCE_DIR}/cmake/scripts/${script}")
endfunction()

# Without a card the gate needs no suite, which is most of the build.
add_custom_target(gate_programs)
add_dependencies(gate_programs kernelgate_cli)
if(TARGET kernelgate-suite)
  add_dependencies(gate_programs kernelgate-suite_resources)
  if(NOT KERNELGATE_NO_GPU)
    add_dependencies(gate_programs kernelgate-suite)
  endif()
endif()

_kernelgate_command(gate Gate.cmake)
add_dependencies(gate gate_programs)
_kernelgate_command(all_tests Test.cmake)
