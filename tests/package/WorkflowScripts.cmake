# The scripts that decide a workflow's status, in a small repository of their own.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

file(COPY "${source}/ci" DESTINATION "${project}")
file(MAKE_DIRECTORY "${built}")
file(CREATE_LINK "${BUILD}/kernelgate" "${built}/kernelgate" SYMBOLIC)
file(WRITE "${project}/baselines/card.yaml" [[
format: 1
device: {name: Card, arch: sm_89}
recorded: {date: 2027-01-04, commit: 1a2b3c4, method: paired-events-1, cuda: "13.0", runs: 5}
cases:
  copy/small: {gbps: 100, tolerance: 2.0%}
]])
expect(0 ".*" git init --quiet "${project}")
commit_all("${project}")

function(expect_plan code pattern)
  expect(${code} "${pattern}" "${CMAKE_COMMAND}" -E env BASE=HEAD~ ${ARGN} ci/plan-gpu-jobs)
endfunction()

file(WRITE "${project}/docs/picture.svg" "")
file(WRITE "${project}/README.md" "")
commit_all("${project}")
expect_plan(0 "^decision=docs-only\n$" RUNNERS=gpu)
expect_plan(0 "^decision=run\n" RUNNERS=gpu BASE=0000000000000000000000000000000000000000)
expect(0 "No existing baseline changed" ci/diff-baselines HEAD~)

edit(baselines/card.yaml "gbps: 100" "gbps: 80")
commit_all("${project}")
expect_plan(0 "^decision=no-runner\n$" RUNNERS=)
expect_plan(0 "^decision=unapproved\n$" RUNNERS=gpu UNAPPROVED=true)
expect_plan(0 "^decision=run\nrunners=.\"h100\",\"rtx4060\".\n$" "RUNNERS=rtx4060, h100")
expect_plan(2 "holds runner labels" "RUNNERS=\"gpu\"")

expect(1 "copy/small" ci/diff-baselines HEAD~)
edit(baselines/card.yaml "2.0%" "2.0%, reason: now checks its bounds")
expect(0 "now checks its bounds" ci/diff-baselines HEAD~)
file(REMOVE "${project}/baselines/card.yaml")
expect(1 "Deleted" ci/diff-baselines HEAD~)

file(WRITE "${project}/reports/gpu-a/suite/report.md" "first card")
file(WRITE "${project}/reports/gpu-b/suite/report.md" "second card")
expect(0 "first card.*second card" ci/summarise-gpu-jobs run success reports)
foreach(result failure cancelled skipped)
  expect(1 "GPU gate: ${result}" ci/summarise-gpu-jobs run ${result} reports)
endforeach()
expect(0 "No kernel ran" ci/summarise-gpu-jobs no-runner skipped reports)
expect(0 "Only documentation" ci/summarise-gpu-jobs docs-only skipped reports)
expect(1 "run-on-gpu" ci/summarise-gpu-jobs unapproved skipped reports)
file(REMOVE_RECURSE "${scratch}")
