# The keys for work, clocks and sweeps, with made-up figures. Never edit this file: later releases must read it.
format: 1
device: {name: Example GPU, arch: sm_89}
recorded: {method: example-1}
controls:
  compute/long: {us: 2000, clock_mhz: 2700}
cases:
  long: {gflops: 2000, percent_of_blas: 80.00, reference_us: 8000, work: 20000000000, clock_mhz: 2700, beside_mhz: 2700, sweep: true, tolerance: 2.0%}
