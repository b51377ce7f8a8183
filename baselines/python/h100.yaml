# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-25, method: python-events-cold-1, cuda: "13.2", cupy: 14.2.0+cublas130100, device_copy: "13.0", driver: "13.0", runs: 3}
cases:
  copy/numba_stride_1/33554432: {gbps: 3093, percent_of_device_copy: 100.6, reference_us: 87.30, noise: 2.4%, tolerance: 2.4%}
  copy/numba_stride_16/33554432: {gbps: 181.5, percent_of_device_copy: 5.882, reference_us: 86.99, noise: 2.4%, tolerance: 2.4%}
  copy/numba_stride_2/33554432: {gbps: 1043, percent_of_device_copy: 33.80, reference_us: 86.98, noise: 2.4%, tolerance: 2.4%}
  copy/numba_stride_32/33554432: {gbps: 120.7, percent_of_device_copy: 3.907, reference_us: 86.86, noise: 2.4%, tolerance: 2.4%}
  copy/numba_stride_4/33554432: {gbps: 519.4, percent_of_device_copy: 16.83, reference_us: 86.98, noise: 2.4%, tolerance: 2.4%}
  copy/numba_stride_8/33554432: {gbps: 257.5, percent_of_device_copy: 8.349, reference_us: 87.04, noise: 2.4%, tolerance: 2.4%}
  sgemm/cupy/1024x1024x1024: {gflops: 34690, tolerance: 2.0%}
  sgemm/cupy/2048x2048x2048: {gflops: 49990, tolerance: 2.0%}
  sgemm/cupy/512x512x512: {gflops: 16480, noise: 11.8%, tolerance: 11.8%}
  sgemm/numba_naive/1024x1024x1024: {gflops: 488.9, percent_of_cupy: 1.416, reference_us: 62.18, tolerance: 2.0%}
  sgemm/numba_naive/2048x2048x2048: {gflops: 490.2, percent_of_cupy: 0.9770, reference_us: 342.4, tolerance: 2.0%}
  sgemm/numba_naive/512x512x512: {gflops: 483.7, percent_of_cupy: 2.981, reference_us: 16.54, tolerance: 2.0%}
  sgemm/numba_tiled/1024x1024x1024: {gflops: 7568, percent_of_cupy: 22.01, reference_us: 62.45, tolerance: 2.0%}
  sgemm/numba_tiled/2048x2048x2048: {gflops: 8188, percent_of_cupy: 16.31, reference_us: 342.1, tolerance: 2.0%}
  sgemm/numba_tiled/512x512x512: {gflops: 6295, percent_of_cupy: 38.27, reference_us: 16.32, reference_noise: 5.2%, tolerance: 2.0%}
