file(GLOB_RECURSE sources CONFIGURE_DEPENDS gemm/*.cu gemm/*.cpp memory/*.cu memory/*.cpp)
add_library(kernelgate_kernels STATIC ${sources})
add_library(kernelgate::kernels ALIAS kernelgate_kernels)
kernelgate_own_target(kernelgate_kernels)
target_compile_features(kernelgate_kernels PUBLIC cxx_std_20)
target_include_directories(kernelgate_kernels
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(kernelgate_kernels PUBLIC CUDA::cudart_static)
# For compute-sanitizer to name a file and line. The machine code stays the same.
target_compile_options(kernelgate_kernels PRIVATE
  "$<$<AND:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>,$<NOT:$<CONFIG:Debug>>>:-lineinfo>")

set_target_properties(kernelgate_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON)

# What the `tune` target measured, a file for each model of card.
file(GLOB tunings CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" tuning/*.inc)
list(TRANSFORM tunings REPLACE "^.+$" "#include \"\\0\"\n")
string(JOIN "" tunings ${tunings})
file(CONFIGURE OUTPUT measured_tunings.inc CONTENT "@tunings@" @ONLY)
set_source_files_properties(gemm/detail/tuning.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR};${CMAKE_CURRENT_SOURCE_DIR}")

# wgmma exists only in sm_90a, whose code runs on every sm_90 card.
set(cards ${CMAKE_CUDA_ARCHITECTURES})
string(MAKE_C_IDENTIFIER "${cards}" group)
string(TOUPPER "CMAKE_CUDA_ARCHITECTURES_${group}" group)  # of native, all or all-major
if("${${group}}" MATCHES "^[0-9]")
  set(cards ${${group}})
endif()
list(TRANSFORM cards REPLACE "^90(-real)?$" 90a-real)
set_target_properties(kernelgate_kernels PROPERTIES CUDA_ARCHITECTURES "${cards}")
