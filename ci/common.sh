# shellcheck shell=bash
# Sourced by the scripts beside it, which then run in the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# conda_prefix FOLDER LIST [OPTION]...: makes FOLDER hold the conda-forge packages in LIST.
# Fails where there is neither micromamba nor conda, or no network.
conda_prefix() {
  local prefix=$PWD/$1 list=$2 verb=create conda packages
  shift 2
  if cmp -s "$list" "$prefix/packages.txt"; then return 0; fi
  conda=$(command -v micromamba || command -v conda) || return 1
  if [[ -d $prefix/conda-meta ]]; then verb=install; fi
  mapfile -t packages <"$list"
  echo "Installing $list into $prefix" >&2
  "$conda" "$verb" --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$@" "${packages[@]}" >&2 || return 1
  cp "$list" "$prefix/packages.txt"
}

# run_workflow PRESET: sets up, then runs a workflow of CMakePresets.json on every core.
run_workflow() {
  if ! command -v cmake >/dev/null; then
    echo "kernelgate needs CMake 3.25 or newer, and there is no cmake on PATH." >&2
    exit 2
  fi
  ci/setup
  export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
  if [[ -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
    export CMAKE_GENERATOR=Ninja
  fi
  cmake --workflow --preset "$1"
}
