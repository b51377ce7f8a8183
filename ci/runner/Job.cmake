# What the steps of a GPU job share. They run in the root of the project's checkout.
set(reports "${CMAKE_SOURCE_DIR}/build/reports")
set(ctest "${CMAKE_CTEST_COMMAND}" --test-dir build -C Release)

# What the hosted jobs learn of this one. RUNNER_LABEL has passed ci/plan-gpu-jobs, so it needs no
# escaping.
function(write_job built)
  file(WRITE "${reports}/job.json"
    "{\"format\": 1, \"runner\": \"$ENV{RUNNER_LABEL}\", \"built\": ${built}}\n")
endfunction()

# A project may fetch kernelgate or have it installed. Either way its tests know the program.
function(find_kernelgate out)
  execute_process(COMMAND ${ctest} --show-only=json-v1 OUTPUT_VARIABLE listing)
  if(NOT listing MATCHES "\"command\"[ :\r\n]*\\[[ \r\n]*(\"[^\"\n]*/kernelgate(\\.exe)?\")")
    message(FATAL_ERROR "The program kernelgate was not found, because no test in build/ runs it. "
      "Call kernelgate_add_suite, and let the workflow's `target` build that suite.")
  endif()
  string(JSON program GET "[${CMAKE_MATCH_1}]" 0)  # an accent is \u00e9 there
  set(${out} "${program}" PARENT_SCOPE)
endfunction()
