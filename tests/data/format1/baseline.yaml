# Every key of format 1, with made-up figures. Never edit this file: later releases must read it.
format: 1
device: {name: Example GPU, arch: sm_89}
recorded: {date: 2027-01-04, commit: abc1234, method: example-1, blas: 1.2.3, copy: "", cuda: "13.0", runs: 5}
reason: a reason for the whole file
controls:
  compute/long: {us: 2000}
  compute/short: {us: 20.00, noise: 5.0%}
  memory/long: {us: 2000}
cases:
  compute: {gflops: 2000, percent_of_blas: 80.00, reference_us: 400.0, tolerance: 2.0%}
  host: {us: 4000, tolerance: 25.0%}
  memory: {gbps: 200.0, percent_of_copy: 90.00, reference_us: 450.0, tolerance: 3.0%, reason: "set by hand: it is noisy"}
  short: {us: 5.000, percent_of_blas: 100.0, reference_us: 5.000, reference_noise: 20.0%, noise: 10.0%, tolerance: 10.0%}
