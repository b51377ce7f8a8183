# PTX for the oldest card keeps an installed library usable beyond the cards it was built for.
function(kernelgate_run_on_any_card target)
  if(CMAKE_CUDA_ARCHITECTURES MATCHES "^[0-9]")
    set_property(TARGET ${target} APPEND PROPERTY CUDA_ARCHITECTURES 75-virtual)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.cu)
add_library(kernelgate_worker STATIC ${sources})
add_library(kernelgate::worker ALIAS kernelgate_worker)
kernelgate_own_target(kernelgate_worker)
kernelgate_run_on_any_card(kernelgate_worker)
target_compile_features(kernelgate_worker PUBLIC cxx_std_20)
target_include_directories(kernelgate_worker
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/perf/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}/perf")
target_link_libraries(kernelgate_worker
  PUBLIC CUDA::cudart_static
  PRIVATE "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>" Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(kernelgate_worker PRIVATE
  KERNELGATE_NVCC_VERSION="${CMAKE_CUDA_COMPILER_VERSION}")
