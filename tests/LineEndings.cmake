# Checks files out as git does for a Windows user, and looks for a carriage return in the scripts.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${COPY}")
execute_process(COMMAND git -c core.autocrlf=true checkout-index --all "--prefix=${COPY}/"
  RESULT_VARIABLE status)
if(NOT status EQUAL 0 OR NOT EXISTS "${COPY}/ci/gate")
  message("skipped: this is no git checkout")
  return()
endif()
file(GLOB_RECURSE scripts "${COPY}/ci/*" "${COPY}/.ci/*" "${COPY}/tests/*.sh")
foreach(script IN LISTS scripts)
  file(READ "${script}" bytes HEX)
  if(bytes MATCHES "0d0a")
    message(FATAL_ERROR "${script} is checked out with CRLF, which bash cannot run.")
  endif()
endforeach()
file(REMOVE_RECURSE "${COPY}")
