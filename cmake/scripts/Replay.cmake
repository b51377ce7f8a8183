# Judges three recorded runs, each of which must give its verdict. PROGRAM is kernelgate, after an
# emulator if it needs one. It runs in the root of the checkout.
cmake_minimum_required(VERSION 3.25)

function(replay run expected story)
  message("\n== Replay: ${story}")
  execute_process(COMMAND ${PROGRAM} check --run tests/data/replay/${run}.json
    --baseline tests/data/replay/baseline.yaml RESULT_VARIABLE status)
  message("Exit ${status}; this replay must give ${expected}.")
  if(NOT status EQUAL ${expected})
    message(FATAL_ERROR "The replay of ${run}.json failed.")
  endif()
endfunction()

# An expected regression must not annotate a pull request or fill its summary.
unset(ENV{GITHUB_ACTIONS})
unset(ENV{GITHUB_STEP_SUMMARY})
replay(unchanged 0 "an unchanged build passes")
replay(slowed 1 "a slowed kernel is caught")
replay(disturbed 4 "a busy neighbour is not blamed on a kernel")
