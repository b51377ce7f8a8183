# Copy to .github/workflows/gpu.yml, and fill in OWNER and COMMIT. See kernelgate's docs/runner.md.
on:
  pull_request:
  push: {branches: [main]}
  schedule: [{cron: "17 3 * * 0"}]
jobs:
  kernelgate:
    uses: OWNER/kernelgate/.github/workflows/gate.yml@COMMIT
    permissions: {contents: read, pull-requests: write}
    with: {cmake-options: "-DKERNELGATE_URL=https://github.com/OWNER/kernelgate"}
