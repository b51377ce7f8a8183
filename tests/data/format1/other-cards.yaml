# The keys for other cards, with made-up figures. Never edit this file: later releases must read it.
format: 1
device: {name: Example GPU, arch: sm_89}
recorded: {card: GPU-example, method: example-1}
cases:
  hot: {gflops: 2000, clock_mhz: 1534, tolerance: 2.0%, card: GPU-other}
