# What the hosted jobs learn of a GPU job, beside its reports.
set(reports "${CMAKE_SOURCE_DIR}/build/reports")

# RUNNER_LABEL has passed ci/plan-gpu-jobs, and CMake's paths hold no backslash: neither needs
# escaping.
function(write_job built)
  file(WRITE "${reports}/job.json" "{\"format\": 1, \"runner\": \"$ENV{RUNNER_LABEL}\", "
    "\"checkout\": \"${CMAKE_SOURCE_DIR}\", \"built\": ${built}}\n")
endfunction()
