# A project of your own. Copy this folder anywhere, then:
#   cmake -B build -DCMAKE_PREFIX_PATH=<where kernelgate is installed>, or
#   cmake -B build -DKERNELGATE_URL=<kernelgate's git URL>
cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "The cards to build for")
project(my_kernels LANGUAGES CXX CUDA)
enable_testing()

if(KERNELGATE_URL)
  include(FetchContent)
  # In your own project, pin a commit.
  FetchContent_Declare(kernelgate GIT_REPOSITORY "${KERNELGATE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(kernelgate)
else()
  find_package(kernelgate 0.2 REQUIRED)
endif()

kernelgate_add_suite(sgemm SOURCES plain_sgemm.cu sgemm.cu BASELINES baselines/sgemm)
kernelgate_add_suite(softmax SOURCES softmax.cu BASELINES baselines/softmax)
kernelgate_add_suite(hgemm SOURCES hgemm.cu BASELINES baselines/hgemm)
