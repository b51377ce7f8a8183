# Language level and warnings, set per target so that a parent project's flags stay its own.
function(kernelgate_own_target target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    CUDA_STANDARD 20 CUDA_STANDARD_REQUIRED ON
    COMPILE_WARNING_AS_ERROR ${KERNELGATE_WERROR})
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
    "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/W3;/utf-8;/permissive->")
endfunction()

# One layer of the CUDA-free half: every .cpp file in perf/<layer>, as kernelgate_<layer>.
function(kernelgate_layer layer)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/perf/${layer}/*.cpp")
  add_library(kernelgate_${layer} STATIC ${sources})
  kernelgate_own_target(kernelgate_${layer})
  target_include_directories(kernelgate_${layer} PUBLIC "${PROJECT_SOURCE_DIR}/perf")
  target_link_libraries(kernelgate_${layer} ${ARGN})
endfunction()
