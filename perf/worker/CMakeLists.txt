# PTX for the oldest card keeps an installed library usable beyond the cards it was built for.
function(kernelgate_run_on_any_card target)
  if(CMAKE_CUDA_ARCHITECTURES MATCHES "^[0-9]")
    set_property(TARGET ${target} APPEND PROPERTY CUDA_ARCHITECTURES 75-virtual)
  endif()
endfunction()

# Without `main` and the protocol, so that a project's own tests can link it.
set(protocol listing.cpp main.cpp replies.cpp requests.cpp serve.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp *.cu)
list(REMOVE_ITEM sources ${protocol})
add_library(kernelgate_verify STATIC ${sources} trace/facts.cpp)
add_library(kernelgate::verify ALIAS kernelgate_verify)
kernelgate_own_target(kernelgate_verify)
kernelgate_run_on_any_card(kernelgate_verify)
target_compile_features(kernelgate_verify PUBLIC cxx_std_20)
target_include_directories(kernelgate_verify
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/perf/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}/perf")
target_link_libraries(kernelgate_verify
  PUBLIC CUDA::cudart_static PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# A gated target may be a shared library.
set_target_properties(kernelgate_verify PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(MSVC)
  # From CUDA 13.2, CUB and cooperative groups refuse MSVC's traditional preprocessor.
  target_compile_options(kernelgate_verify INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:/Zc:preprocessor>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=/Zc:preprocessor>")
  # MSVC cannot link both of CUDA's runtimes.
  set_target_properties(kernelgate_verify PROPERTIES
    INTERFACE_LINK_LIBRARIES_DIRECT_EXCLUDE CUDA::cudart)
endif()

# CMake 3.25 finds the headers of a Windows toolkit's CUPTI, but not the library beside them.
if(CUDAToolkit_CUPTI_INCLUDE_DIR)
  find_library(CUDA_cupti_LIBRARY cupti HINTS "${CUDAToolkit_CUPTI_INCLUDE_DIR}/.."
    PATH_SUFFIXES lib64 lib/x64 lib NO_DEFAULT_PATH)
endif()
if(CUDAToolkit_CUPTI_INCLUDE_DIR AND CUDA_cupti_LIBRARY)
  target_sources(kernelgate_verify PRIVATE
    trace/cubin.cpp trace/cupti/calls.cpp trace/cupti/guards.cpp trace/cupti/kernels.cpp
    trace/cupti/library.cpp)
  target_include_directories(kernelgate_verify SYSTEM PRIVATE "${CUDAToolkit_CUPTI_INCLUDE_DIR}")
  cmake_path(GET CUDA_cupti_LIBRARY PARENT_PATH cupti_folder)
  set_property(SOURCE trace/cupti/library.cpp PROPERTY
    COMPILE_DEFINITIONS KERNELGATE_CUPTI_FOLDER="${cupti_folder}")
else()
  message(WARNING "This CUDA toolkit lacks CUPTI, so kernelgate will not trace launches. "
    "docs/method.md says what is lost.")
  target_sources(kernelgate_verify PRIVATE trace/without_cupti.cpp)
endif()

add_library(kernelgate_worker STATIC ${protocol})
add_library(kernelgate::worker ALIAS kernelgate_worker)
kernelgate_own_target(kernelgate_worker)
target_include_directories(kernelgate_worker PRIVATE "${PROJECT_SOURCE_DIR}/perf")
target_link_libraries(kernelgate_worker
  PUBLIC kernelgate_verify PRIVATE "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
target_compile_definitions(kernelgate_worker PRIVATE
  KERNELGATE_NVCC_VERSION="${CMAKE_CUDA_COMPILER_VERSION}")
