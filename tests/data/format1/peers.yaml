# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-25, commit: "50161b2", card: id-10dcfc702c3b, method: python-events-cold-1, cuda: "13.2", cupy: 14.2.0+cublas130100, device_copy: "13.0", driver: "13.0", runs: 5}
controls:
  compute/long: {us: 2844}
  compute/short: {us: 145.6}
  memory/long: {us: 1104}
  memory/short: {us: 74.13}
cases:
  copy/numba_stride_1/33554432: {gbps: 3092, percent_of_device_copy: 100.5, reference_us: 87.25, tolerance: 2.0%}
  copy/numba_stride_16/33554432: {gbps: 181.6, percent_of_device_copy: 5.880, reference_us: 86.94, tolerance: 2.0%}
  copy/numba_stride_2/33554432: {gbps: 1043, percent_of_device_copy: 33.80, reference_us: 87.01, tolerance: 2.0%}
  copy/numba_stride_32/33554432: {gbps: 120.7, percent_of_device_copy: 3.906, reference_us: 86.85, tolerance: 2.0%}
  copy/numba_stride_4/33554432: {gbps: 519.1, percent_of_device_copy: 16.79, reference_us: 86.85, tolerance: 2.0%}
  copy/numba_stride_8/33554432: {gbps: 257.5, percent_of_device_copy: 8.334, reference_us: 86.90, tolerance: 2.0%}
  sgemm/cupy/1024x1024x1024: {gflops: 34660, tolerance: 2.0%}
  sgemm/cupy/2048x2048x2048: {gflops: 49940, tolerance: 2.0%}
  sgemm/cupy/512x512x512: {gflops: 16290, noise: 5.4%, tolerance: 5.4%}
  sgemm/numba_naive/1024x1024x1024: {gflops: 484.5, percent_of_cupy: 1.410, reference_us: 62.48, tolerance: 2.0%}
  sgemm/numba_naive/2048x2048x2048: {gflops: 486.5, percent_of_cupy: 0.9747, reference_us: 344.2, tolerance: 2.0%}
  sgemm/numba_naive/512x512x512: {gflops: 480.0, percent_of_cupy: 2.987, reference_us: 16.70, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/numba_tiled/1024x1024x1024: {gflops: 7522, percent_of_cupy: 21.88, reference_us: 62.46, tolerance: 2.0%}
  sgemm/numba_tiled/2048x2048x2048: {gflops: 8125, percent_of_cupy: 16.30, reference_us: 344.6, tolerance: 2.0%}
  sgemm/numba_tiled/512x512x512: {gflops: 6265, percent_of_cupy: 38.69, reference_us: 16.58, reference_noise: 6.1%, tolerance: 2.0%}
