# The gate, on every runner named in the repository variable KERNELGATE_RUNNERS.
# Require the check "kernelgate / GPU gate". See docs/runner.md.
name: GPU

on:
  # Not on `labeled`: the run of any label would cancel this one, or replace its verdict.
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

jobs:
  kernelgate:
    uses: ./.github/workflows/gate.yml
    permissions:
      contents: read
      pull-requests: write # the comment
    with:
      linux-setup: ci/setup
      cmake-options: --preset default
      target: gate_programs
      labels: correctness perf
      runner-optional: true
      baselines-reviewed-elsewhere: true # in hosted.yml
