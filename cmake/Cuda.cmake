# Finds the toolkit and chooses the architectures. Sets KERNELGATE_HAS_CUDA, and KERNELGATE_NO_GPU
# to the reason why no kernel can run here, or to nothing.
set(KERNELGATE_HAS_CUDA OFF)
if(NOT KERNELGATE_CUDA)
  set(KERNELGATE_NO_GPU "KERNELGATE_CUDA is off")
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(kernelgate_nvcc nvcc NO_CACHE
    HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT
    PATHS ENV CUDA_PATH /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
  if(NOT kernelgate_nvcc)
    set(KERNELGATE_NO_GPU "no CUDA toolkit was found")
    message(STATUS "kernelgate: no nvcc on PATH or in CUDA_PATH; building the CUDA-free half")
    return()
  endif()
  set(CMAKE_CUDA_COMPILER "${kernelgate_nvcc}" CACHE FILEPATH "CUDA compiler" FORCE)
endif()

# A choice that the user or a parent project made stands. Ours stays out of the cache, so that it
# follows a change of card.
set(kernelgate_chooses_architectures OFF)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(kernelgate_chooses_architectures ON)
  set(CMAKE_CUDA_ARCHITECTURES 75)  # only for CMake's trial of the compiler
endif()

enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR
    "kernelgate needs CUDA 12 or newer, and ${CMAKE_CUDA_COMPILER} is "
    "${CMAKE_CUDA_COMPILER_VERSION}. Name another in CUDACXX, or pass -DKERNELGATE_CUDA=OFF.")
endif()
find_package(CUDAToolkit REQUIRED)
set(KERNELGATE_HAS_CUDA ON)

block(PROPAGATE CMAKE_CUDA_ARCHITECTURES KERNELGATE_NO_GPU)
  set(cards 89 90)
  set(KERNELGATE_NO_GPU "this is a cross build")
  if(NOT CMAKE_CROSSCOMPILING AND (PROJECT_IS_TOP_LEVEL OR kernelgate_chooses_architectures))
    try_run(status built SOURCES "${CMAKE_CURRENT_LIST_DIR}/cards.cpp" NO_CACHE CXX_STANDARD 17
      LINK_LIBRARIES CUDA::cudart_static COMPILE_OUTPUT_VARIABLE log RUN_OUTPUT_VARIABLE answer)
    if(NOT built)
      message(FATAL_ERROR "A program that uses the CUDA runtime does not build:\n${log}")
    elseif(status EQUAL 0)
      set(cards ${answer})
      set(KERNELGATE_NO_GPU "")
    else()
      string(STRIP "no GPU was found: ${answer}" KERNELGATE_NO_GPU)
    endif()
  endif()
  if(kernelgate_chooses_architectures)
    set(CMAKE_CUDA_ARCHITECTURES ${cards})
    execute_process(COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" --list-gpu-code OUTPUT_VARIABLE known)
    foreach(extra IN LISTS KERNELGATE_EXTRA_ARCHITECTURES)
      string(REGEX MATCH "^[0-9]+" number "${extra}")
      if(known MATCHES "sm_${number}[^0-9]")
        list(APPEND CMAKE_CUDA_ARCHITECTURES ${extra})
      else()
        message(STATUS "kernelgate: nvcc ${CMAKE_CUDA_COMPILER_VERSION} has no sm_${extra}")
      endif()
    endforeach()
    list(REMOVE_DUPLICATES CMAKE_CUDA_ARCHITECTURES)
  endif()
  message(STATUS "kernelgate: CUDA architectures ${CMAKE_CUDA_ARCHITECTURES}")
endblock()
