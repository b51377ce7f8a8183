# A GPU job's build, on Linux or Windows. It runs in the root of the project's checkout.
#   LINUX_SETUP    a program to run first on Linux, if any
#   CMAKE_OPTIONS  for the configure step, in quotes where they hold a space
#   BUILD_TARGET   empty for all
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Job.cmake")
write_job(false)

if(NOT CMAKE_HOST_WIN32)
  if(NOT "$ENV{LINUX_SETUP}" STREQUAL "")
    execute_process(COMMAND "$ENV{LINUX_SETUP}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  # Its cache is in the home of the runner's user, so it outlives the cleaning of the checkout.
  find_program(ccache ccache)
  if(ccache)
    foreach(language C CXX CUDA)
      set(ENV{CMAKE_${language}_COMPILER_LAUNCHER} "${ccache}")
    endforeach()
  else()
    message("::notice::Install ccache on this runner, or every job compiles everything.")
  endif()
endif()

string(REPLACE "\\" "\\\\" options "$ENV{CMAKE_OPTIONS}")  # as in C:\Tools
separate_arguments(options UNIX_COMMAND "${options}")
set(target "")
if(NOT "$ENV{BUILD_TARGET}" STREQUAL "")
  set(target --target "$ENV{BUILD_TARGET}")
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND "${CMAKE_COMMAND}" -B build -DCMAKE_BUILD_TYPE=Release ${options}
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(
  COMMAND "${CMAKE_COMMAND}" --build build --config Release --parallel ${cores} ${target}
  COMMAND_ERROR_IS_FATAL ANY)
write_job(true)
