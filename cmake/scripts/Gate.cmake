# What ci/gate does after the build. It runs in the root of the checkout.
cmake_minimum_required(VERSION 3.25)

set(reports "${BUILD}/reports/kernelgate-suite")
string(COMPARE EQUAL "$ENV{KERNELGATE_REQUIRE_GPU}" 1 in_ci)
set(failures "")
set(ENV{KERNELGATE_NO_BUILD} 1)  # this runs inside the build

macro(run_step step)
  message("\n== ${step}")
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    list(APPEND failures ${step})
  endif()
endmacro()

# On a card with no figures at all, `check` has measured a whole baseline as its proposal. One new
# case, or figures that are no longer comparable, are for a person to accept.
function(adopt_first_baseline)
  file(GLOB proposal "${reports}/proposed/*.yaml")
  if(NOT proposal)
    return()
  endif()
  cmake_path(GET proposal FILENAME name)
  file(READ "${reports}/report.json" report)
  string(JSON has_baseline GET "${report}" has_baseline)
  if(has_baseline)
    return()
  elseif(in_ci)
    message("\nThis card has no baseline. Review ${proposal}, and commit it in baselines/.")
  else()
    file(COPY_FILE "${proposal}" "baselines/${name}.new")
    file(RENAME "baselines/${name}.new" "baselines/${name}")
    set(status 0 PARENT_SCOPE)
    set(outcome "This card had no baseline, so baselines/${name} was recorded. Commit it."
      PARENT_SCOPE)
  endif()
endfunction()

# The command of `ctest -L perf`, called directly for its table and its exit code.
macro(run_perf)
  message("\n== perf")
  execute_process(COMMAND "${PROGRAM}" check --reports "${reports}" RESULT_VARIABLE status)
  if(status EQUAL 5)
    adopt_first_baseline()
  endif()
  set(REPORT "${reports}/report.json")
  # After a slower or wrong kernel, the advice would look like the cure.
  if(status MATCHES "^[045]$" AND EXISTS "${REPORT}")
    set(TUNINGS kernels/tuning)
    include("${CMAKE_CURRENT_LIST_DIR}/AdviseTuning.cmake")
  endif()
  if(NOT status EQUAL 0)
    list(APPEND failures "perf (exit ${status})")
  endif()
endmacro()

macro(run_resources)
  message("\n== resources")
  execute_process(RESULT_VARIABLE status OUTPUT_VARIABLE said
    COMMAND "${PROGRAM}" check --resources --baselines baselines --reports "${reports}/resources")
  if(said MATCHES "^${OTHER_COMPILER}([^\n]*)")
    message("skipped: the checkout's resource baselines are from another compiler${CMAKE_MATCH_1}.\n"
            "To gate your own edits with this one, run: kernelgate record --resources")
  else()
    message("${said}")
    if(NOT status EQUAL 0)
      list(APPEND failures resources)
    endif()
  endif()
endmacro()

if(NO_GPU AND in_ci)
  message(FATAL_ERROR "KERNELGATE_REQUIRE_GPU is set, but ${NO_GPU}.")
endif()

if(HAS_CUDA)
  run_resources()
else()
  message("\n== resources: skipped, because ${NO_GPU}")
endif()

if(NO_GPU)
  message("\nNO KERNEL RAN, because ${NO_GPU}.\n"
          "What follows judges runs that were recorded earlier on a GPU, not this checkout's code.")
  include("${CMAKE_CURRENT_LIST_DIR}/Replay.cmake")
  set(outcome "No kernel ran. The three replays gave the right verdicts.")
else()
  set(ENV{KERNELGATE_REQUIRE_GPU} 1)  # there is a card, so no test may skip for want of one
  set(outcome "The gate passed. Reports: ${reports}")
  run_step(correctness "${CMAKE_CTEST_COMMAND}" --test-dir "${BUILD}" -C "${CONFIG}"
    -L correctness --parallel 4 --no-tests=error --output-on-failure)
  if(NOT "correctness" IN_LIST failures)
    run_perf()
  endif()
endif()

if(failures)
  list(JOIN failures ", " failures)
  message(FATAL_ERROR "The gate failed: ${failures}.")
endif()
message("\n${outcome}")
