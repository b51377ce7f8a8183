# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-29, commit: b6460aa, card: id-5b91566a1843, method: paired-events-cold-2, cuda: "13.0", cupy: 14.2.0+cublas130100, device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
reason: the shared worker now times the peers
controls:
  compute/long: {us: 2821, clock_mhz: 1995}
  compute/short: {us: 144.6, clock_mhz: 1994}
  memory/long: {us: 1106, clock_mhz: 1995}
  memory/short: {us: 74.40, clock_mhz: 1995}
cases:
  copy/numba_stride_1/33554432: {gbps: 3093, percent_of_device_copy: 99.83, reference_us: 86.64, work: 268435456, clock_mhz: 1986, beside_mhz: 1993, tolerance: 2.0%}
  copy/numba_stride_16/33554432: {gbps: 181.5, percent_of_device_copy: 5.855, reference_us: 86.61, work: 268435456, clock_mhz: 1995, beside_mhz: 1994, tolerance: 2.0%}
  copy/numba_stride_2/33554432: {gbps: 1044, percent_of_device_copy: 33.74, reference_us: 86.76, work: 268435456, clock_mhz: 1995, beside_mhz: 1995, tolerance: 2.0%}
  copy/numba_stride_32/33554432: {gbps: 120.7, percent_of_device_copy: 3.896, reference_us: 86.66, work: 268435456, clock_mhz: 1995, beside_mhz: 1994, tolerance: 2.0%}
  copy/numba_stride_4/33554432: {gbps: 519.4, percent_of_device_copy: 16.76, reference_us: 86.61, work: 268435456, clock_mhz: 1995, beside_mhz: 1993, tolerance: 2.0%}
  copy/numba_stride_8/33554432: {gbps: 257.3, percent_of_device_copy: 8.298, reference_us: 86.56, work: 268435456, clock_mhz: 1995, beside_mhz: 1994, tolerance: 2.0%}
  sgemm/cupy/1024x1024x1024: {gflops: 35070, work: 2147483648, clock_mhz: 1975, beside_mhz: 1995, tolerance: 2.0%}
  sgemm/cupy/2048x2048x2048: {gflops: 49370, work: 17179869184, clock_mhz: 1989, beside_mhz: 1995, tolerance: 2.0%}
  sgemm/cupy/512x512x512: {gflops: 15680, work: 268435456, clock_mhz: 1968, beside_mhz: 1995, noise: 3.0%, tolerance: 3.0%}
  sgemm/numba_naive/1024x1024x1024: {gflops: 487.3, percent_of_cupy: 1.389, reference_us: 61.23, work: 2147483648, clock_mhz: 1995, beside_mhz: 1978, tolerance: 2.0%}
  sgemm/numba_naive/2048x2048x2048: {gflops: 489.0, percent_of_cupy: 0.9920, reference_us: 348.5, work: 17179869184, clock_mhz: 1995, beside_mhz: 1987, tolerance: 2.0%}
  sgemm/numba_naive/512x512x512: {gflops: 485.2, percent_of_cupy: 3.062, reference_us: 16.94, reference_noise: 6.1%, work: 268435456, clock_mhz: 1995, beside_mhz: 1976, tolerance: 2.0%}
  sgemm/numba_tiled/1024x1024x1024: {gflops: 7565, percent_of_cupy: 21.65, reference_us: 61.46, work: 2147483648, clock_mhz: 1991, beside_mhz: 1979, tolerance: 2.0%}
  sgemm/numba_tiled/2048x2048x2048: {gflops: 8180, percent_of_cupy: 16.60, reference_us: 348.7, work: 17179869184, clock_mhz: 1993, beside_mhz: 1986, tolerance: 2.0%}
  sgemm/numba_tiled/512x512x512: {gflops: 6311, percent_of_cupy: 40.32, reference_us: 17.15, reference_noise: 6.1%, work: 268435456, clock_mhz: 1986, beside_mhz: 1972, tolerance: 2.0%}
