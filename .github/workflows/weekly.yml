# The GPU tests that are too slow for every pull request.
name: Weekly

on:
  schedule:
    - cron: 17 3 * * 0
  workflow_dispatch:

permissions: {}

jobs:
  weekly:
    uses: ./.github/workflows/gate.yml
    permissions:
      contents: read
      pull-requests: write # unused, but a caller must grant all that gate.yml asks for
    with:
      linux-setup: ci/setup
      cmake-options: --preset default
      labels: faults sanitizer counters
      timeout-minutes: 180
      runner-optional: true
