name: Hosted

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: hosted-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - name: Install the pinned nvcc
        run: ci/install-nvcc >> "$GITHUB_PATH"
      - name: Build, test and lint
        run: .ci/run
      # ci/test skips this under another compiler. The pinned one must match the baselines.
      - name: Check the kernels' resources
        run: build/kernelgate check --resources
      - name: Review the baselines against the base branch
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: build/kernelgate diff --against "$BASE"
      - name: Replay recorded runs
        run: cmake --build build --target gate
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always()
        with:
          name: hosted-reports
          path: build/reports
          overwrite: true

  # Hosted Windows has no CUDA toolkit, so this is the CUDA-free half under MSVC.
  windows:
    runs-on: windows-2022
    timeout-minutes: 30
    defaults:
      run:
        shell: cmd # zizmor: ignore[misfeature] The default is a .ps1 file, as gate.yml explains.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: cmake --workflow --preset test
      - run: cmake --workflow --preset gate
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always()
        with:
          name: windows-reports
          path: build/reports
          overwrite: true
