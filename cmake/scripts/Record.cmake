# The recording workflow's step on a Linux or Windows runner: records with the environment's REASON,
# and leaves the change as a patch beside the runs. It runs in the root of the checkout.
cmake_minimum_required(VERSION 3.25)

set(reports build/reports/record)
set(reason "")
if(NOT "$ENV{REASON}" STREQUAL "")
  string(REPLACE ";" "\;" reason "--reason=$ENV{REASON}")
endif()
execute_process(COMMAND build/kernelgate record --reports ${reports} ${reason}
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND git add --intent-to-add baselines COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND git diff --output=${reports}/baseline.patch -- baselines
  COMMAND_ERROR_IS_FATAL ANY)
