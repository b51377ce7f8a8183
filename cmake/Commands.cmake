# The targets behind ci/gate and ci/test. Their logic is CMake, so that Windows needs no bash.

# Every program and library below `folder`, but for the unit tests.
function(_kernelgate_gpu_targets out folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _kernelgate_gpu_targets(below "${child}")
    list(APPEND targets ${below})
  endforeach()
  list(REMOVE_ITEM targets ${kernelgate_unit_tests})
  set(${out} ${targets} PARENT_SCOPE)
endfunction()

function(_kernelgate_command target script)
  add_custom_target(${target} USES_TERMINAL VERBATIM WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
      "-DPROGRAM=$<TARGET_FILE:kernelgate_cli>" "-DHAS_CUDA=${KERNELGATE_HAS_CUDA}"
      "-DNO_GPU=${KERNELGATE_NO_GPU}" -P "${PROJECT_SOURCE_DIR}/cmake/scripts/${script}")
endfunction()

block()
  set(needed kernelgate_cli)
  if(NOT KERNELGATE_NO_GPU AND KERNELGATE_TESTS)
    get_property(kernelgate_unit_tests GLOBAL PROPERTY KERNELGATE_UNIT_TESTS)
    _kernelgate_gpu_targets(programs "${PROJECT_SOURCE_DIR}/perf")
    _kernelgate_gpu_targets(tests "${PROJECT_SOURCE_DIR}/tests")
    list(APPEND needed ${programs} ${tests})
  elseif(NOT KERNELGATE_NO_GPU AND TARGET kernelgate-suite)
    list(APPEND needed kernelgate-suite)
  endif()
  if(TARGET kernelgate-suite_resources)
    list(APPEND needed kernelgate-suite_resources)
  endif()
  add_custom_target(gate_programs)
  add_dependencies(gate_programs ${needed})
endblock()

_kernelgate_command(gate Gate.cmake)
add_dependencies(gate gate_programs)
_kernelgate_command(run_tests Test.cmake)
