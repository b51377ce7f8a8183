#!/usr/bin/env bash
# ci/compare in a project of its own, whose "build" copies the fake suite and its script.
set -euo pipefail
compare=$1 kernelgate=$2 fake_suite=$3
command -v git >/dev/null || exit 77

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/a project"
printf '#!/bin/sh\n' >"$scratch/bin/nvidia-smi"
chmod +x "$scratch/bin/nvidia-smi"
ln -s "$kernelgate" "$scratch/bin/kernelgate"
export PATH=$scratch/bin:$PATH KERNELGATE_LOCK_DIR=$scratch
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
unset GITHUB_ACTIONS
cd "$scratch/a project"

cat >CMakeLists.txt <<'TEXT'
cmake_minimum_required(VERSION 3.25)
project(mine NONE)
add_custom_target(mine VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E copy "${FAKE}" mine
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_SOURCE_DIR}/script.yaml" mine.yaml)
TEXT
git init --quiet

# commit TAG SCRIPT: without a script the build fails.
commit() {
  rm -f script.yaml
  if [[ -n $2 ]]; then echo "$2" >script.yaml; fi
  git add --all
  git -c user.name=test -c user.email=test@example.invalid commit --quiet --message "$1"
  git tag "$1"
}
commit good 'cases: {k/a: {us: 1000}}'
commit broken ''
commit fine 'cases: {k/a: {us: 1001}}'
commit slow 'cases: {k/a: {us: 1100}}'
commit last 'cases: {k/a: {us: 1101}}'

command=("$compare" --target mine "-DFAKE=$fake_suite")
expect() {
  local wanted=$1 status=0
  shift
  "${command[@]}" "$@" >"$scratch/log" 2>&1 || status=$?
  if ((status != wanted)); then
    cat "$scratch/log"
    echo "ci/compare $*: exit $status, expected $wanted"
    exit 1
  fi
}
expect 128 no-such-commit
expect 125 broken
expect 125 good --filter 'nothing/*'

git bisect start last good >/dev/null
git bisect run "${command[@]}" good
[[ $(git rev-parse refs/bisect/bad) == "$(git rev-parse slow)" ]]
[[ -z $(git status --porcelain) ]]

echo 'cases: {k/a: {us: 1000}}
no_gpu: true' >script.yaml
expect 125 good
