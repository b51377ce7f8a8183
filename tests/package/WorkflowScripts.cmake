# The scripts that decide a workflow's status, in a small repository of their own.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

file(COPY "${source}/ci" DESTINATION "${project}")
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
  expect(${code} "${pattern}" "${CMAKE_COMMAND}" -E env BASE=HEAD~ LABELS=perf
    GITHUB_EVENT_NAME=pull_request ${ARGN} ci/plan-gpu-jobs)
endfunction()

file(WRITE "${project}/docs/picture.svg" "")
file(WRITE "${project}/README.md" "")
commit_all("${project}")
expect_plan(0 "decision=docs-only\n$" RUNNERS=gpu)
expect_plan(0 "decision=run\n$" RUNNERS=gpu BASE=0000000000000000000000000000000000000000)

foreach(file docs/k.cu docs/CMakeLists.txt notes.md/k.cu tests/input.png)
  file(WRITE "${project}/${file}" "${file}")
  file(APPEND "${project}/README.md" "${file}")
  commit_all("${project}")
  expect_plan(0 "decision=run\n$" RUNNERS=gpu)
endforeach()
file(RENAME "${project}/docs/k.cu" "${project}/docs/k.md")
commit_all("${project}")
expect_plan(0 "decision=run\n$" RUNNERS=gpu)

expect_plan(0 "^runners=.\"h100\",\"rtx4060\".\n" "RUNNERS=rtx4060, h100")
expect_plan(2 "holds runner labels.*runners=.\"none\"" "RUNNERS=\"gpu\"")
expect_plan(0 "\nperf=true\nother-labels=a.b c\n" RUNNERS=gpu "LABELS=a|b perf c")
expect_plan(2 "names no CTest label" RUNNERS=gpu "LABELS= ")

# With no runner, nothing would review a baseline.
set(optional RUNNERS= RUNNER_OPTIONAL=true)
file(WRITE "${project}/mkdocs.yml" "site_name: mine")
commit_all("${project}")
expect_plan(1 "^runners=.\"none\".\n.*decision=no-runner\n" RUNNERS=)
expect_plan(0 "decision=no-runner\n::warning::" ${optional})
expect_plan(1 "decision=unreviewed" ${optional} BASE=0000000000000000000000000000000000000000)
edit(baselines/card.yaml "gbps: 100" "gbps: 80")
commit_all("${project}")
expect_plan(1 "decision=unreviewed" ${optional})
expect_plan(0 "decision=no-runner" ${optional} REVIEWED_ELSEWHERE=true)
expect_plan(0 "decision=no-runner" ${optional} GITHUB_EVENT_NAME=push)
file(RENAME "${project}/baselines/card.yaml" "${project}/baselines/card.md")
commit_all("${project}")
expect_plan(1 "decision=unreviewed" ${optional})

# A fork pushed at noon. The stand-in for the GitHub CLI prints the events of the label run-on-gpu.
function(expect_fork code decision script)
  file(WRITE "${scratch}/bin/gh" "#!/bin/sh\n${script}\n")
  file(CHMOD "${scratch}/bin/gh" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  expect_plan(${code} "decision=${decision}\n$" "PATH=${scratch}/bin:$ENV{PATH}" RUNNERS=gpu
    GITHUB_REPOSITORY=owner/project FORK_PULL=7 PUSHED_AT=2027-01-04T12:00:00Z)
endfunction()
expect_fork(1 unapproved "true")
expect_fork(1 unapproved "echo 2027-01-04T11:00:00Z labeled")
expect_fork(0 run "echo 2027-01-04T11:00:00Z unlabeled\necho 2027-01-04T13:00:00Z labeled")
expect_fork(1 unapproved "echo 2027-01-04T13:00:00Z labeled\necho 2027-01-04T14:00:00Z unlabeled")
expect_fork(1 unapproved "echo 2027-01-04T13:00:00Z labeled\nexit 1")

file(REMOVE_RECURSE "${scratch}")
