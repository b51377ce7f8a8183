# The body of the project that `kernelgate try` writes into its cache folder.
include_guard(GLOBAL)

function(_kernelgate_try)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;FLAGS;LIBRARIES")
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
  set(folders ${arg_LIBRARIES})
  list(FILTER folders INCLUDE REGEX "^-L")
  list(TRANSFORM folders REPLACE "^-L(.*)" "\\1")
  list(FILTER arg_LIBRARIES EXCLUDE REGEX "^-L")
  list(TRANSFORM arg_LIBRARIES REPLACE "^-l(.*)" "\\1")
  kernelgate_add_suite(suite NO_TESTS SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES})
  target_link_directories(suite PRIVATE ${folders} "${CUDAToolkit_LIBRARY_DIR}")
  target_compile_definitions(suite PRIVATE KERNELGATE_TRY)
  if(MSVC)
    # The wrappers include each source by its path, in UTF-8, and MSVC assumes the ANSI code page.
    target_compile_options(suite PRIVATE -Xcompiler=/utf-8)
  endif()

  # As one SHELL: group, since CMake would drop the second -Xptxas of two.
  set(flags "")
  foreach(flag IN LISTS arg_FLAGS)
    if(flag MATCHES "^(-rdc|--relocatable-device-code)=true$")
      set_target_properties(suite PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    else()
      string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" flag "${flag}")
      string(APPEND flags " \"${flag}\"")
    endif()
  endforeach()
  target_compile_options(suite PRIVATE "SHELL:${flags}")

  # Every file that a source includes, which no generator tells in the same way.
  set(host_compiler "")
  if(CMAKE_CUDA_HOST_COMPILER)
    set(host_compiler -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  string(REGEX MATCH "^[0-9]+a?" arch "${CMAKE_CUDA_ARCHITECTURES}")
  foreach(source IN LISTS arg_SOURCES)
    add_custom_command(OUTPUT ${source}.rules DEPENDS ${source} VERBATIM COMMAND_EXPAND_LISTS
      COMMAND "${CMAKE_CUDA_COMPILER}" -M -w -std=c++20 -arch=sm_${arch} ${host_compiler}
        -forward-unknown-to-host-compiler -DNDEBUG -DKERNELGATE_TRY ${arg_FLAGS}
        "-I$<JOIN:$<TARGET_PROPERTY:suite,INCLUDE_DIRECTORIES>,;-I>"
        "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o ${source}.rules)
  endforeach()
  list(TRANSFORM arg_SOURCES APPEND .rules OUTPUT_VARIABLE rules)
  add_custom_target(includes ALL DEPENDS ${rules})

  kernelgate_add_resources(suite NO_TESTS SOURCES ${arg_SOURCES} LIKE suite BASELINES .
    ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
  # Each warning once.
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "^suite_ptx")
  foreach(target IN LISTS targets)
    target_compile_options(${target} PRIVATE -w)
  endforeach()
endfunction()
