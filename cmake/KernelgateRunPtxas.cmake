# Run by the build: assembles the file PTX for ARCH, and leaves OUTPUT.ptx and OUTPUT.log.
# OPTIONS_FILE holds nvcc's options, since `nvcc -ptx` drops those that are meant for ptxas.
cmake_minimum_required(VERSION 3.25)

file(READ "${OPTIONS_FILE}" nvcc_options)
string(REGEX REPLACE "SHELL:|[\"']" "" nvcc_options "${nvcc_options}")
string(REPLACE ";" " " nvcc_options "${nvcc_options}")
string(REGEX MATCHALL "-(maxrregcount|Xptxas|-ptxas-options)[= ]+[^ ]+" wanted "${nvcc_options}")
list(TRANSFORM wanted REPLACE "^-(Xptxas|-ptxas-options)[= ]+" "")
list(TRANSFORM wanted REPLACE " +" "=")
string(REPLACE "," ";" options "${wanted}")

cmake_path(GET OUTPUT PARENT_PATH folder)
file(MAKE_DIRECTORY "${folder}")
file(REMOVE "${OUTPUT}.log")
execute_process(COMMAND "${PTXAS}" -v "-arch=${ARCH}" ${options} "${PTX}" -o "${OUTPUT}.cubin"
                RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(failed)
  message(FATAL_ERROR "ptxas failed on ${PTX}: ${failed}\n${log}")
endif()

# MSVC's library cannot demangle CUDA's names, so the toolchain's own program does it here.
if(CMAKE_HOST_WIN32)
  string(APPEND log "kernelgate host: windows\n")
else()
  set(long_names --no-recurse-limit)
endif()
string(REGEX MATCHALL "entry function '[^']+'" kernels "${log}")
list(TRANSFORM kernels REPLACE "entry function '([^']+)'" "\\1")
foreach(kernel IN LISTS kernels)
  # Separable compilation puts a hash of the file's path before the name of a file-local kernel.
  string(REGEX REPLACE "^__nv_static_.*__Z" "_Z" symbol "${kernel}")
  execute_process(COMMAND "${DEMANGLER}" ${long_names} "${symbol}" OUTPUT_VARIABLE name
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND log "kernelgate name: ${kernel} ${name}\n")
endforeach()

file(COPY_FILE "${PTX}" "${OUTPUT}.ptx")
file(WRITE "${OUTPUT}.log" "${log}")
