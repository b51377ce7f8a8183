kernelgate_layer(io PUBLIC fmt::fmt PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)
kernelgate_layer(model PUBLIC kernelgate_io)
kernelgate_layer(gate PUBLIC kernelgate_model)
kernelgate_layer(report PUBLIC kernelgate_gate PRIVATE nlohmann_json::nlohmann_json)
kernelgate_layer(import PUBLIC kernelgate_model PRIVATE nlohmann_json::nlohmann_json)
kernelgate_layer(supervise PUBLIC kernelgate_gate
  PRIVATE nlohmann_json::nlohmann_json reproc++ Threads::Threads ${CMAKE_DL_LIBS})
kernelgate_layer(resources PUBLIC kernelgate_report)
kernelgate_layer(counters PUBLIC kernelgate_report kernelgate_supervise)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(kernelgate_cli ${cli_sources})
add_executable(kernelgate::kernelgate ALIAS kernelgate_cli)
kernelgate_own_target(kernelgate_cli)
kernelgate_unity(kernelgate_cli)
kernelgate_optimise_lightly(kernelgate_cli)
set_target_properties(kernelgate_cli PROPERTIES OUTPUT_NAME kernelgate EXPORT_NAME kernelgate)
target_compile_definitions(kernelgate_cli PRIVATE KERNELGATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(kernelgate_cli PRIVATE
  kernelgate_counters kernelgate_import kernelgate_resources CLI11::CLI11
  nlohmann_json::nlohmann_json)

if(KERNELGATE_HAS_CUDA)
  add_subdirectory(worker)
  add_subdirectory(sgemm)
  kernelgate_unity(kernelgate_worker)
  kernelgate_unity(kernelgate_sgemm)
  # No cases, only the control kernels that `--exec` runs around another benchmark.
  kernelgate_add_suite(kernelgate-controls NO_TESTS)
  if(KERNELGATE_KERNELS)
    add_subdirectory(suites)
    kernelgate_unity(kernelgate-suite)
  endif()
endif()
