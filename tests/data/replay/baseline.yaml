# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-25, method: paired-events-cold-1, cublas: 13.1.0, cuda: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
controls:
  compute/long: {us: 2842}
  compute/short: {us: 145.4}
  memory/long: {us: 1106}
  memory/short: {us: 74.21}
cases:
  sgemm/auto/2048x2048x2048: {gflops: 169700, percent_of_cublas: 343.7, reference_us: 347.9, tolerance: 2.0%}
  sgemm/blocked_1d/2048x2048x2048: {gflops: 15940, percent_of_cublas: 32.52, reference_us: 350.5, tolerance: 2.0%}
  sgemm/blocked_2d/2048x2048x2048: {gflops: 25600, percent_of_cublas: 52.29, reference_us: 350.9, tolerance: 2.0%}
  sgemm/coalesced/1024x1024x1024: {gflops: 5637, percent_of_cublas: 16.12, reference_us: 61.41, tolerance: 2.0%}
  sgemm/coalesced/2048x2048x2048: {gflops: 6153, percent_of_cublas: 12.59, reference_us: 351.4, tolerance: 2.0%}
  sgemm/hopper_split/2048x2048x2048: {gflops: 169900, percent_of_cublas: 344.5, reference_us: 348.4, tolerance: 2.0%}
  sgemm/naive/1024x1024x1024: {gflops: 484.5, percent_of_cublas: 1.388, reference_us: 61.54, tolerance: 2.0%}
  sgemm/pipelined/2048x2048x2048: {gflops: 51900, percent_of_cublas: 105.8, reference_us: 350.1, tolerance: 2.0%}
  sgemm/tensor_split/2048x2048x2048: {gflops: 99460, percent_of_cublas: 202.5, reference_us: 349.9, tolerance: 2.0%}
  sgemm/tiled/2048x2048x2048: {gflops: 8393, percent_of_cublas: 17.17, reference_us: 351.5, tolerance: 2.0%}
  sgemm/vectorized/2048x2048x2048: {gflops: 38100, percent_of_cublas: 77.81, reference_us: 350.8, tolerance: 2.0%}
  sgemm/warp_tiled/2048x2048x2048: {gflops: 42550, percent_of_cublas: 86.75, reference_us: 350.2, tolerance: 2.0%}
