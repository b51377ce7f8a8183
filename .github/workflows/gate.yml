# The reusable workflow: builds and tests the caller's project on its GPU runners, and reports.
# examples/gpu.yml calls it, and docs/runner.md explains it.
name: kernelgate

on:
  workflow_call:
    inputs:
      cmake-options:
        description: More options for `cmake -B build`
        type: string
      target:
        description: The target to build; by default all
        type: string
      labels:
        description: >-
          CTest labels to run. By default `correctness perf resources`, and on a schedule
          `sanitizer|counters`
        type: string
      linux-setup:
        description: A program of the project's, run before the build on a Linux runner
        type: string
      timeout-minutes:
        description: Of each GPU job
        type: number
        default: 45
      runner-optional:
        description: Pass with a warning while KERNELGATE_RUNNERS is empty, unless a baseline changed
        type: boolean
        default: false
      baselines-reviewed-elsewhere:
        description: Another required check runs `kernelgate diff`, so runner-optional covers baselines too
        type: boolean
        default: false

permissions: {}

concurrency:
  group: kernelgate-${{ github.workflow }}-${{ github.event_name }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
      pull-requests: read # a fork's label
    outputs:
      decision: ${{ steps.plan.outputs.decision }}
      runners: ${{ steps.plan.outputs.runners }}
      correctness: ${{ steps.plan.outputs.correctness }}
      perf: ${{ steps.plan.outputs.perf }}
      other-labels: ${{ steps.plan.outputs.other-labels }}
    steps:
      - &project
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      # In kernelgate's own repository a pull request could edit them, so they are its base branch's.
      - &trusted-scripts
        name: Check out this workflow's scripts
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ job.workflow_repository }}
          ref: ${{ job.workflow_repository == github.repository && github.event.pull_request.base.sha || job.workflow_sha }}
          path: .kernelgate
          sparse-checkout: |
            ci
            perf/python
          persist-credentials: false
      - id: plan
        env:
          RUNNERS: ${{ vars.KERNELGATE_RUNNERS }}
          LABELS: ${{ inputs.labels || github.event_name == 'schedule' && 'sanitizer|counters' || 'correctness perf resources' }}
          RUNNER_OPTIONAL: ${{ inputs.runner-optional }}
          REVIEWED_ELSEWHERE: ${{ inputs.baselines-reviewed-elsewhere }}
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
          FORK_PULL: ${{ github.event.pull_request.head.repo.full_name != github.repository && github.event.pull_request.number || '' }}
          PUSHED_AT: ${{ github.event.pull_request.updated_at }}
          GH_TOKEN: ${{ github.token }}
        run: .kernelgate/ci/plan-gpu-jobs >> "$GITHUB_OUTPUT"

  gpu:
    needs: plan
    if: needs.plan.outputs.decision == 'run'
    strategy:
      fail-fast: false
      matrix:
        runner: ${{ fromJSON(needs.plan.outputs.runners || '["none"]') }}
    runs-on: [self-hosted, gpu, "${{ matrix.runner }}"]
    timeout-minutes: ${{ inputs.timeout-minutes }}
    permissions:
      contents: read
    defaults:
      run:
        # The one shell that every runner has. Windows' default is a .ps1 file, which it forbids.
        shell: cmake -P "{0}"
    env:
      KERNELGATE_REQUIRE_GPU: 1
      RUNNER_LABEL: ${{ matrix.runner }}
      # Git for Windows checks out CRLF, and a patch of such a baseline applies in no other clone.
      GIT_CONFIG_COUNT: 2
      GIT_CONFIG_KEY_0: core.autocrlf
      GIT_CONFIG_VALUE_0: "false"
      GIT_CONFIG_KEY_1: core.eol
      GIT_CONFIG_VALUE_1: lf
    steps:
      - *project
      - &scripts
        name: Check out this workflow's scripts
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ job.workflow_repository }}
          ref: ${{ job.workflow_sha }}
          path: .kernelgate
          sparse-checkout: |
            ci
            perf/python
          persist-credentials: false
      - name: Build
        id: build
        env:
          LINUX_SETUP: ${{ inputs.linux-setup }}
          CMAKE_OPTIONS: ${{ inputs.cmake-options }}
          BUILD_TARGET: ${{ inputs.target }}
        run: include(.kernelgate/ci/runner/Build.cmake)
      - name: Compare the baselines with the base branch
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: include(.kernelgate/ci/runner/Diff.cmake)
      - name: ctest -L correctness
        id: correctness
        if: ${{ !cancelled() && steps.build.outcome == 'success' && needs.plan.outputs.correctness }}
        env:
          LABELS: correctness
        run: include(.kernelgate/ci/runner/Test.cmake)
      # The speed of a wrong kernel is no figure to accept.
      - name: ctest -L perf
        if: ${{ !cancelled() && steps.build.outcome == 'success' && needs.plan.outputs.perf && steps.correctness.outcome != 'failure' }}
        env:
          LABELS: perf
        run: include(.kernelgate/ci/runner/Test.cmake)
      - name: ctest, other labels
        if: ${{ !cancelled() && steps.build.outcome == 'success' && needs.plan.outputs.other-labels }}
        env:
          LABELS: ${{ needs.plan.outputs.other-labels }}
        run: include(.kernelgate/ci/runner/Test.cmake)
      - name: Write the baselines' histories
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: include(.kernelgate/ci/runner/History.cmake)
      - name: Take what is private out of the reports
        id: redact
        if: always()
        run: include(.kernelgate/ci/runner/Redact.cmake)
      - name: Upload the reports and the baseline patch
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always() && steps.redact.outcome == 'success'
        with:
          name: gpu-${{ matrix.runner }}
          path: build/reports
          if-no-files-found: error
          overwrite: true # on a second attempt

  # The check to require. GitHub counts a skipped job as passed, so `gpu` would not do.
  status:
    name: GPU gate
    needs: [plan, gpu]
    if: always()
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - *trusted-scripts
      - &reports
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: gpu-*
          path: reports
      - name: Sum up the GPU jobs
        working-directory: .kernelgate/perf/python
        env:
          DECISION: ${{ needs.plan.outputs.decision }}
          PLAN_RESULT: ${{ needs.plan.result }}
          GPU_RESULT: ${{ needs.gpu.result }}
        run: python3 -m kernelgate_summary status "$GITHUB_WORKSPACE/reports" >> "$GITHUB_STEP_SUMMARY"

  # The only job whose token can write. It checks out nothing of the pull request's.
  comment:
    needs: [plan, gpu]
    if: >-
      !cancelled() && github.event_name == 'pull_request' &&
      github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write # the comment
    steps:
      - *trusted-scripts
      - *reports
      - name: Write the one comment
        working-directory: .kernelgate/perf/python
        env:
          DECISION: ${{ needs.plan.outputs.decision }}
          PLAN_RESULT: ${{ needs.plan.result }}
          GPU_RESULT: ${{ needs.gpu.result }}
          PULL: ${{ github.event.pull_request.number }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
          GH_TOKEN: ${{ github.token }}
        run: python3 -m kernelgate_summary comment "$GITHUB_WORKSPACE/reports"

  html:
    needs: gpu
    if: ${{ !cancelled() && needs.gpu.result != 'skipped' && github.event_name != 'schedule' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - *scripts
      - *reports
      - run: sudo apt-get update -qq && sudo apt-get install -qq --yes --no-install-recommends python3-matplotlib
      - run: .kernelgate/ci/draw-reports reports html
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: ${{ !cancelled() }}
        with:
          name: html-report
          path: html
          if-no-files-found: ignore
          overwrite: true
