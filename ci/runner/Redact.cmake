# Takes this machine's folders, name and card out of the reports, before they are uploaded.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Job.cmake")

function(escape_regex out literal)
  string(REGEX REPLACE "[][().*+?^$|]" "\\\\\\0" escaped "${literal}")
  set(${out} "${escaped}" PARENT_SCOPE)
endfunction()

# With either slash, and as JSON and XML escape it. The drive is optional, since a Windows command
# has a quote after it: C:"\My Files\kernelgate.exe".
function(hide_folder folder stand_in)
  string(REPLACE "\\" "/" folder "${folder}")
  string(REGEX REPLACE "^[A-Za-z]:|/+$" "" folder "${folder}")
  if(NOT folder MATCHES "./.")
    return()  # /root names nobody, and could be part of a case's name
  endif()
  escape_regex(pattern "${folder}")
  string(REPLACE "/" "[/\\]+" pattern "${pattern}")
  string(REPLACE "&" "&a?m?p?;?" pattern "${pattern}")
  string(REGEX REPLACE "([A-Za-z]:)?${pattern}" "${stand_in}" text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

# Only in a JUnit file's attribute and its tests' output. kernelgate writes it nowhere, and a host
# called h100 must not change a command that names baselines/h100.yaml.
function(hide_host)
  string(REGEX REPLACE "[ \t\r\n]hostname=\"[^\"]*\"" "" text "${text}")
  cmake_host_system_information(RESULT host QUERY HOSTNAME)
  string(REGEX REPLACE "\\..*" "" host "${host}")
  foreach(name IN ITEMS ${host} $ENV{COMPUTERNAME})
    escape_regex(name "${name}")
    set(in_output "(>|>[^<]*[^<A-Za-z0-9])${name}(\\.[A-Za-z0-9-]+)*([^A-Za-z0-9])")
    while(text MATCHES "${in_output}")
      string(REGEX REPLACE "${in_output}" "\\1***\\3" text "${text}")
    endwhile()
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()

file(REAL_PATH "${CMAKE_SOURCE_DIR}" real_checkout)
string(REPEAT "[0-9a-fA-F]" 4 hex)
file(GLOB_RECURSE files "${reports}/*")
foreach(file IN LISTS files)
  if(file MATCHES "\\.(patch|yaml)$")
    continue()  # a baseline is public already, and its patch must apply
  elseif(NOT file MATCHES "\\.(json|xml|md|csv)$")
    file(REMOVE "${file}")  # such as Nsight's .ncu-rep, which is binary and holds all three
    continue()
  endif()
  file(READ "${file}" text)
  hide_folder("${real_checkout}" .)
  hide_folder("${CMAKE_SOURCE_DIR}" .)
  hide_folder("$ENV{TEMP}" %TEMP%)  # Windows shortens the user's name there
  hide_folder("$ENV{USERPROFILE}" ~)
  hide_folder("$ENV{HOME}" ~)
  string(REGEX REPLACE "${hex}${hex}-${hex}-${hex}-${hex}-${hex}${hex}${hex}" "***" text "${text}")
  if(file MATCHES "\\.xml$")
    hide_host()
  endif()
  file(WRITE "${file}" "${text}")
endforeach()
