# find_package, from a CPack archive that is unpacked somewhere else.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

expect(0 ".*" "${CMAKE_CPACK_COMMAND}" --config "${BUILD}/CPackConfig.cmake" -C ${CONFIG}
  -B "${scratch}/cpack")
file(GLOB archive "${scratch}/cpack/kernelgate-*")
file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${scratch}/unpacked")
file(GLOB prefix "${scratch}/unpacked/*")
set(program "${prefix}/bin/kernelgate${exe}")
expect(0 "[0-9]+\\.[0-9]+" "${program}" --version)

# Nothing in it may lead back to the checkout, which another machine does not have.
file(GLOB_RECURSE modules "${prefix}/*.cmake")
set(references "")
if(CMAKE_HOST_LINUX)
  expect(0 "libc\\." ldd "${program}")
  set(references "${output}")
endif()
foreach(module IN LISTS modules)
  file(READ "${module}" text)
  string(APPEND references "${text}")
endforeach()
string(FIND "${references}" "${source}/" at)
if(NOT at EQUAL -1)
  string(SUBSTRING "${references}" ${at} 200 reference)
  message(FATAL_ERROR "The archive refers to ${reference}")
endif()

if(has_cuda)
  copy_examples()
  file(COPY "${CMAKE_CURRENT_LIST_DIR}/kernels_only.cpp" DESTINATION "${project}")
  file(APPEND "${project}/CMakeLists.txt" [[
add_executable(kernels_only kernels_only.cpp)
target_link_libraries(kernels_only PRIVATE kernelgate::kernels)
]])
  configure_project("-DCMAKE_PREFIX_PATH=${prefix}" -DCMAKE_CUDA_ARCHITECTURES=89-virtual)
  include("${CMAKE_CURRENT_LIST_DIR}/Adoption.cmake")
  expect(0 ".*" "${built}/kernels_only${exe}")
  # The suite that --exec uses answers, and holds only its controls.
  expect(2 "has no cases" "${program}" list --suite "${prefix}/bin/kernelgate-controls${exe}")
endif()
file(REMOVE_RECURSE "${scratch}")
