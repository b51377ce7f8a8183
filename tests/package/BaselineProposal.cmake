# The recording workflow from its first step to its last: stored runs stand in for the GPU, a bare
# repository for GitHub, and a script that logs its arguments for the GitHub CLI.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

function(write_program path body)
  file(WRITE "${path}" "#!/bin/sh\n${body}\n")
  file(CHMOD "${path}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

file(COPY "${source}/ci" "${source}/.gitignore" DESTINATION "${project}")
file(COPY "${source}/baselines/rtx4060.yaml" DESTINATION "${project}/baselines")
write_program("${built}/kernelgate"
  "exec '${BUILD}/kernelgate' \"$@\" --baselines baselines --run '${source}/tests/data/replay/unchanged.json'")
write_program("${scratch}/bin/gh" "echo \"$@\" >> '${scratch}/gh.log'")
set(ENV{PATH} "${scratch}/bin:$ENV{PATH}")
expect(0 ".*" git init --quiet --initial-branch trunk "${project}")
commit_all("${project}")
expect(0 ".*" git clone --quiet --bare "${project}" "${scratch}/origin")
expect(0 ".*" git clone --quiet "${scratch}/origin" "${scratch}/hosted")

set(ENV{REASON} "a new card; $(not a command)")
file(MAKE_DIRECTORY "${built}/reports/record")
expect(0 "h100.yaml" "${CMAKE_COMMAND}" -P "${source}/cmake/scripts/Record.cmake")
expect(0 ".*" "${CMAKE_COMMAND}" -P ci/runner/Redact.cmake)
set(patch "${built}/reports/record/baseline.patch")
file(APPEND "${patch}" "diff --git a/planted b/planted\nnew file mode 100644\n--- /dev/null\n"
                       "+++ b/planted\n@@ -0,0 +1 @@\n+no baseline\n")

expect(0 ".*" "${scratch}/hosted/ci/propose-baseline" "${patch}" proposal)
expect(0 "^baselines/h100.yaml\n$" git -C "${scratch}/origin" diff --name-only trunk proposal)
expect(0 "reason: .?a new card. .\\(not a command\\)"
  git -C "${scratch}/origin" show proposal:baselines/h100.yaml)
expect(0 "pr create --base trunk --head proposal --title Record baselines/h100.yaml"
  cat "${scratch}/gh.log")

file(WRITE "${patch}" "")
expect(0 "no pull request" "${scratch}/hosted/ci/propose-baseline" "${patch}" empty)
expect(128 "lost.patch" "${scratch}/hosted/ci/propose-baseline" lost.patch lost)
file(REMOVE_RECURSE "${scratch}")
