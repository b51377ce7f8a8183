# Writes the history of each check's baseline for the HTML report, which is drawn where there is no
# kernelgate. No verdict depends on it.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Job.cmake")

file(GLOB_RECURSE checks "${reports}/report.json")
if(checks)
  find_kernelgate(program)
endif()
foreach(check IN LISTS checks)
  file(READ "${check}" text)
  string(JSON baseline ERROR_VARIABLE unreadable GET "${text}" baseline)
  cmake_path(ABSOLUTE_PATH baseline)
  cmake_path(GET check PARENT_PATH folder)
  if(EXISTS "${baseline}" AND NOT IS_DIRECTORY "${baseline}")
    execute_process(OUTPUT_QUIET COMMAND "${program}" history "${baseline}"
      --json "${folder}/history.json" --csv "${folder}/history.csv")
  endif()
endforeach()
