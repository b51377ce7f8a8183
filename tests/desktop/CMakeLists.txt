# What table.py needs. It takes minutes of a GPU, so it is no test:
#   cmake --build build --target desktop
if(NOT TARGET kernelgate-suite)
  return()
endif()

kernelgate_add_suite(kernelgate-desktop NO_TESTS SOURCES cases.cu LIBRARIES kernelgate::kernels)
kernelgate_own_target(kernelgate-desktop)

add_executable(beside-display beside_display.cpp display.cu)
kernelgate_own_target(beside-display)
target_link_libraries(beside-display PRIVATE CUDA::cudart_static reproc++ Threads::Threads)

add_custom_target(desktop)
add_dependencies(desktop kernelgate_cli kernelgate-desktop beside-display)
