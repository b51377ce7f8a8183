file(GLOB sources CONFIGURE_DEPENDS gemm/*.cu gemm/*.cpp memory/*.cu memory/*.cpp)
add_library(kernelgate_kernels STATIC ${sources})
add_library(kernelgate::kernels ALIAS kernelgate_kernels)
kernelgate_own_target(kernelgate_kernels)
target_compile_features(kernelgate_kernels PUBLIC cxx_std_20)
target_include_directories(kernelgate_kernels
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(kernelgate_kernels PUBLIC CUDA::cudart_static)

# wgmma exists only in sm_90a, whose code runs on every sm_90 card.
list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^90(-real)?$" 90a-real OUTPUT_VARIABLE cards)
set_target_properties(kernelgate_kernels PROPERTIES CUDA_ARCHITECTURES "${cards}")
