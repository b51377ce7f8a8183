# Measures on one runner and opens a pull request that updates its baseline.
name: Record a baseline

on:
  workflow_dispatch:
    inputs:
      runner:
        description: The runner's label, one of KERNELGATE_RUNNERS
        default: gpu
        required: true
      reason:
        description: Why a lower figure is acceptable

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - name: Refuse a label that would queue for ever
        env:
          RUNNERS: ${{ vars.KERNELGATE_RUNNERS }}
          RUNNER: ${{ inputs.runner }}
        run: |
          tr -s ', \r' '\n' <<< "$RUNNERS" | grep -qxF -e "$RUNNER" && exit 0
          echo "::error::That runner is not in the variable KERNELGATE_RUNNERS. See docs/runner.md."
          exit 1

  record:
    needs: plan
    runs-on: [self-hosted, gpu, "${{ inputs.runner }}"]
    timeout-minutes: 45
    defaults:
      run:
        shell: cmake -P "{0}" # as in gate.yml
    env:
      KERNELGATE_REQUIRE_GPU: 1
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: include(ci/runner/Build.cmake)
        env:
          LINUX_SETUP: ci/setup
          CMAKE_OPTIONS: --preset default
          BUILD_TARGET: kernelgate-suite
      - run: include(cmake/scripts/Record.cmake)
        env:
          REASON: ${{ inputs.reason }}
      - run: include(ci/runner/Redact.cmake)
        id: redact
        if: always()
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always() && steps.redact.outcome == 'success'
        with:
          name: recording
          path: build/reports/record
          overwrite: true

  # On a hosted machine, so that the runner never holds a token that can write.
  propose:
    needs: record
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write # pushes the branch
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: recording
          path: ${{ runner.temp }}/recording
      - env:
          GH_TOKEN: ${{ github.token }}
          REASON: ${{ inputs.reason }}
        run: >-
          ci/propose-baseline "$RUNNER_TEMP/recording/baseline.patch"
          "baseline-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
