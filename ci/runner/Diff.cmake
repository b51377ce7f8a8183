# Fails where a pull request loosens a baseline without a reason. BASE is its base's commit.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Job.cmake")

find_kernelgate(program)
execute_process(COMMAND "${program}" diff --against "$ENV{BASE}" --json "${reports}/diff.json"
  COMMAND_ERROR_IS_FATAL ANY)
