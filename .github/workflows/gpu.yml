# The gate, on every runner named in the repository variable KERNELGATE_RUNNERS.
# Require the check "GPU gate". See docs/runner.md.
name: GPU

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled]
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: gpu-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      decision: ${{ steps.plan.outputs.decision }}
      runners: ${{ steps.plan.outputs.runners }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: plan
        env:
          RUNNERS: ${{ vars.KERNELGATE_RUNNERS }}
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
          # Adding the label approves that one commit, and no later push.
          UNAPPROVED: >-
            ${{ github.event_name == 'pull_request' &&
                github.event.pull_request.head.repo.full_name != github.repository &&
                github.event.label.name != 'run-on-gpu' }}
        run: ci/plan-gpu-jobs >> "$GITHUB_OUTPUT"

  gate:
    needs: plan
    # The fork test is repeated here because a fork can edit the script that plan runs.
    if: >-
      needs.plan.outputs.decision == 'run' &&
      (github.event_name != 'pull_request' ||
       github.event.pull_request.head.repo.full_name == github.repository ||
       github.event.label.name == 'run-on-gpu')
    strategy:
      fail-fast: false
      matrix:
        runner: ${{ fromJSON(needs.plan.outputs.runners) }}
    runs-on: [self-hosted, gpu, "${{ matrix.runner }}"]
    timeout-minutes: 45
    env:
      KERNELGATE_REQUIRE_GPU: 1
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: ci/setup
      - run: cmake --preset default
      - run: cmake --build --preset default --target gate_programs --parallel 8
      - run: ctest --test-dir build -C Release -L correctness --no-tests=error --output-on-failure
      - run: ctest --test-dir build -C Release -L perf --no-tests=error --output-on-failure
      - name: Draw the HTML report
        if: >-
          !cancelled() && runner.os == 'Linux' &&
          hashFiles('build/reports/kernelgate-suite/run-*.json') != ''
        continue-on-error: true # no verdict depends on Python
        working-directory: build/reports/kernelgate-suite
        env:
          PYTHONPATH: ${{ github.workspace }}/perf/python
        run: python3 -m kernelgate_report run-*.json --check report.json --out html
      - name: Upload the reports and the baseline patch
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always()
        with:
          name: gpu-${{ matrix.runner }}
          path: |
            build/reports
            build/Testing/Temporary/LastTest.log

  status:
    name: GPU gate
    needs: [plan, gate]
    if: always()
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: gpu-*
          path: reports
      - env:
          DECISION: ${{ needs.plan.outputs.decision }}
          RESULT: ${{ needs.gate.result }}
        run: ci/summarise-gpu-jobs "$DECISION" "$RESULT" reports | tee -a "$GITHUB_STEP_SUMMARY"
