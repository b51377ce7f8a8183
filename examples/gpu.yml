# Copy to .github/workflows/gpu.yml. It needs a self-hosted runner with the label "gpu", and the
# repository variable KERNELGATE_RUNNERS set to "gpu". Read kernelgate's docs/runner.md first.
name: GPU

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    # No queue without a runner, and no fork's code on it.
    if: >-
      vars.KERNELGATE_RUNNERS != '' &&
      (github.event_name != 'pull_request' ||
       github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: [self-hosted, gpu]
    timeout-minutes: 30
    env:
      KERNELGATE_REQUIRE_GPU: 1
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: cmake -B build -DCMAKE_BUILD_TYPE=Release
      - run: cmake --build build --config Release --parallel 8
      - run: ctest --test-dir build -C Release -L correctness --no-tests=error --output-on-failure
      - run: ctest --test-dir build -C Release -L perf --no-tests=error --output-on-failure
      - run: ctest --test-dir build -C Release -L resources --no-tests=error --output-on-failure
      - name: Upload the reports and the baseline patch
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always()
        with:
          name: reports
          path: build/reports

  # Require this check. GitHub counts a skipped job as passed, so "gate" alone would not do.
  status:
    name: GPU gate
    needs: gate
    if: always()
    runs-on: ubuntu-24.04
    steps:
      - if: needs.gate.result == 'skipped'
        run: echo "::error::No kernel ran. KERNELGATE_RUNNERS is not set, or this is a fork's code."
      - if: needs.gate.result != 'success'
        run: exit 1
