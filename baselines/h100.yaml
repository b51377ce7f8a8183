# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-25, commit: "50161b2", card: GPU-c2b06ca9-749d-c5cf-c55d-cf065d38c9a6, method: paired-events-cold-1, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
controls:
  compute/long: {us: 2843}
  compute/short: {us: 145.7}
  memory/long: {us: 1106}
  memory/short: {us: 74.46}
cases:
  copy/rows/packed/40000x1001: {gbps: 2973, percent_of_device_copy: 98.31, reference_us: 105.9, tolerance: 2.0%}
  copy/rows/pitched/40000x1001: {gbps: 3025, percent_of_device_copy: 100.6, reference_us: 106.5, tolerance: 2.0%}
  copy/stride_1/33554432: {gbps: 3110, percent_of_device_copy: 100.3, reference_us: 86.56, tolerance: 2.0%}
  copy/stride_32/33554432: {gbps: 120.6, percent_of_device_copy: 3.892, reference_us: 86.59, tolerance: 2.0%}
  copy/stride_8/33554432: {gbps: 256.6, percent_of_device_copy: 8.263, reference_us: 86.43, tolerance: 2.0%}
  launches/graph/256x1024: {us: 325.0, percent_of_cublas: 325.4, reference_us: 1058, tolerance: 25.0%}
  launches/separate/256x1024: {us: 1069, percent_of_cublas: 98.92, reference_us: 1057, tolerance: 25.0%}
  saxpy/bf16/134217728: {gbps: 3147, percent_of_cublas: 171.8, reference_us: 439.5, tolerance: 2.0%}
  saxpy/grid_stride/134217728: {gbps: 2853, percent_of_cublas: 102.9, reference_us: 580.9, tolerance: 2.0%}
  saxpy/scalar/134217728: {gbps: 2808, percent_of_cublas: 101.5, reference_us: 582.0, tolerance: 2.0%}
  saxpy/vectorized/134217728: {gbps: 3129, percent_of_cublas: 113.1, reference_us: 581.9, tolerance: 2.0%}
  sgemm/auto/1000x1000x1000: {gflops: 76080, percent_of_cublas: 234.0, reference_us: 61.52, noise: 3.1%, tolerance: 3.1%}
  sgemm/auto/1024x1024x1024: {gflops: 84840, percent_of_cublas: 247.9, reference_us: 62.75, noise: 3.2%, tolerance: 3.2%}
  sgemm/auto/128x128x65536: {gflops: 38000, percent_of_cublas: 124.4, reference_us: 70.32, tolerance: 2.0%}
  sgemm/auto/16x4096x4096: {gflops: 17170, percent_of_cublas: 255.9, reference_us: 80.00, noise: 2.6%, tolerance: 2.6%}
  sgemm/auto/2048x2048x2048: {gflops: 168200, percent_of_cublas: 341.0, reference_us: 348.2, tolerance: 2.0%}
  sgemm/auto/256x256x256: {gflops: 3876, percent_of_cublas: 133.8, reference_us: 11.58, reference_noise: 8.7%, noise: 9.3%, tolerance: 9.3%}
  sgemm/auto/4095x4095x4095: {gflops: 185900, percent_of_cublas: 386.7, reference_us: 2857, tolerance: 2.0%}
  sgemm/auto/4096x11008x4096: {gflops: 216900, percent_of_cublas: 433.3, reference_us: 7379, tolerance: 2.0%}
  sgemm/auto/4096x4096x4096: {gflops: 205600, percent_of_cublas: 399.8, reference_us: 2672, tolerance: 2.0%}
  sgemm/auto/512x512x512: {gflops: 20920, percent_of_cublas: 134.2, reference_us: 17.22, reference_noise: 5.9%, noise: 6.3%, tolerance: 6.3%}
  sgemm/auto/8192x8192x8192: {gflops: 223300, percent_of_cublas: 433.9, reference_us: 21370, tolerance: 2.0%}
  sgemm/blocked_1d/1000x1111x777: {gflops: 8762, percent_of_cublas: 30.34, reference_us: 59.78, tolerance: 2.0%}
  sgemm/blocked_1d/1024x1024x1024: {gflops: 14870, percent_of_cublas: 42.81, reference_us: 61.84, tolerance: 2.0%}
  sgemm/blocked_1d/2048x2048x2048: {gflops: 15810, percent_of_cublas: 32.32, reference_us: 351.3, tolerance: 2.0%}
  sgemm/blocked_1d/4096x4096x4096: {gflops: 15120, percent_of_cublas: 29.32, reference_us: 2666, tolerance: 2.0%}
  sgemm/blocked_1d/512x512x512: {gflops: 4223, percent_of_cublas: 26.81, reference_us: 17.04, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/blocked_2d/1000x1111x777: {gflops: 12300, percent_of_cublas: 42.64, reference_us: 59.86, tolerance: 2.0%}
  sgemm/blocked_2d/1024x1024x1024: {gflops: 12220, percent_of_cublas: 35.46, reference_us: 62.34, tolerance: 2.0%}
  sgemm/blocked_2d/2048x2048x2048: {gflops: 25610, percent_of_cublas: 52.49, reference_us: 352.1, tolerance: 2.0%}
  sgemm/blocked_2d/4096x4096x4096: {gflops: 26740, percent_of_cublas: 52.00, reference_us: 2673, tolerance: 2.0%}
  sgemm/blocked_2d/512x512x512: {gflops: 2676, percent_of_cublas: 16.97, reference_us: 17.02, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/coalesced/1000x1111x777: {gflops: 5262, percent_of_cublas: 18.17, reference_us: 59.60, tolerance: 2.0%}
  sgemm/coalesced/1024x1024x1024: {gflops: 5635, percent_of_cublas: 16.15, reference_us: 61.54, tolerance: 2.0%}
  sgemm/coalesced/2048x2048x2048: {gflops: 6151, percent_of_cublas: 12.57, reference_us: 351.2, tolerance: 2.0%}
  sgemm/coalesced/512x512x512: {gflops: 4463, percent_of_cublas: 28.31, reference_us: 17.02, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/hopper_split/1000x1111x777: {gflops: 42450, percent_of_cublas: 148.6, reference_us: 60.45, tolerance: 2.0%}
  sgemm/hopper_split/1024x1024x1024: {gflops: 84360, percent_of_cublas: 245.3, reference_us: 62.43, noise: 3.2%, tolerance: 3.2%}
  sgemm/hopper_split/2048x2048x2048: {gflops: 167700, percent_of_cublas: 342.6, reference_us: 351.0, tolerance: 2.0%}
  sgemm/hopper_split/4096x4096x4096: {gflops: 205700, percent_of_cublas: 399.9, reference_us: 2672, tolerance: 2.0%}
  sgemm/hopper_split/512x512x512: {gflops: 15170, percent_of_cublas: 99.64, reference_us: 17.63, reference_noise: 5.7%, noise: 4.6%, tolerance: 4.6%}
  sgemm/hopper_split/8192x8192x8192: {gflops: 222800, percent_of_cublas: 433.2, reference_us: 21380, tolerance: 2.0%}
  sgemm/naive/1000x1111x777: {gflops: 1331, percent_of_cublas: 4.593, reference_us: 59.55, tolerance: 2.0%}
  sgemm/naive/1024x1024x1024: {gflops: 484.5, percent_of_cublas: 1.390, reference_us: 61.60, tolerance: 2.0%}
  sgemm/naive/512x512x512: {gflops: 480.6, percent_of_cublas: 3.042, reference_us: 16.99, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/pipelined/1000x1111x777: {gflops: 20330, percent_of_cublas: 70.57, reference_us: 59.94, tolerance: 2.0%}
  sgemm/pipelined/1024x1024x1024: {gflops: 23080, percent_of_cublas: 67.06, reference_us: 62.40, tolerance: 2.0%}
  sgemm/pipelined/2048x2048x2048: {gflops: 51840, percent_of_cublas: 105.7, reference_us: 350.4, tolerance: 2.0%}
  sgemm/pipelined/4096x4096x4096: {gflops: 52960, percent_of_cublas: 103.0, reference_us: 2672, tolerance: 2.0%}
  sgemm/pipelined/512x512x512: {gflops: 5370, percent_of_cublas: 34.06, reference_us: 17.02, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/pipelined/8192x8192x8192: {gflops: 53270, percent_of_cublas: 102.8, reference_us: 21220, tolerance: 2.0%}
  sgemm/tensor_split/1000x1111x777: {gflops: 32410, percent_of_cublas: 111.8, reference_us: 59.55, noise: 2.5%, tolerance: 2.5%}
  sgemm/tensor_split/1024x1024x1024: {gflops: 43910, percent_of_cublas: 128.0, reference_us: 62.61, tolerance: 2.0%}
  sgemm/tensor_split/2048x2048x2048: {gflops: 99300, percent_of_cublas: 203.5, reference_us: 352.1, tolerance: 2.0%}
  sgemm/tensor_split/4096x4096x4096: {gflops: 114300, percent_of_cublas: 222.2, reference_us: 2671, tolerance: 2.0%}
  sgemm/tensor_split/512x512x512: {gflops: 9223, percent_of_cublas: 59.98, reference_us: 17.46, reference_noise: 5.8%, noise: 2.8%, tolerance: 2.8%}
  sgemm/tiled/1000x1111x777: {gflops: 7261, percent_of_cublas: 25.13, reference_us: 59.76, tolerance: 2.0%}
  sgemm/tiled/1024x1024x1024: {gflops: 7933, percent_of_cublas: 22.74, reference_us: 61.57, tolerance: 2.0%}
  sgemm/tiled/2048x2048x2048: {gflops: 8392, percent_of_cublas: 17.14, reference_us: 350.8, tolerance: 2.0%}
  sgemm/tiled/4096x4096x4096: {gflops: 8281, percent_of_cublas: 16.07, reference_us: 2668, tolerance: 2.0%}
  sgemm/tiled/512x512x512: {gflops: 6626, percent_of_cublas: 41.55, reference_us: 16.83, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/vectorized/1000x1111x777: {gflops: 13390, percent_of_cublas: 46.47, reference_us: 59.90, tolerance: 2.0%}
  sgemm/vectorized/1024x1024x1024: {gflops: 15100, percent_of_cublas: 43.82, reference_us: 62.30, tolerance: 2.0%}
  sgemm/vectorized/2048x2048x2048: {gflops: 38140, percent_of_cublas: 77.81, reference_us: 350.5, tolerance: 2.0%}
  sgemm/vectorized/4096x4096x4096: {gflops: 38060, percent_of_cublas: 73.93, reference_us: 2670, tolerance: 2.0%}
  sgemm/vectorized/512x512x512: {gflops: 3585, percent_of_cublas: 22.52, reference_us: 16.86, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/warp_tiled/1000x1111x777: {gflops: 14810, percent_of_cublas: 51.42, reference_us: 59.95, tolerance: 2.0%}
  sgemm/warp_tiled/1024x1024x1024: {gflops: 16260, percent_of_cublas: 47.14, reference_us: 62.27, tolerance: 2.0%}
  sgemm/warp_tiled/2048x2048x2048: {gflops: 42540, percent_of_cublas: 86.68, reference_us: 350.1, tolerance: 2.0%}
  sgemm/warp_tiled/4096x4096x4096: {gflops: 42490, percent_of_cublas: 82.56, reference_us: 2670, tolerance: 2.0%}
  sgemm/warp_tiled/512x512x512: {gflops: 3914, percent_of_cublas: 24.59, reference_us: 16.86, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm_tile/shared/16x16/1024x1024x1024: {gflops: 7567, percent_of_cublas: 21.76, reference_us: 61.74, tolerance: 2.0%}
  sgemm_tile/shared/32x32/1024x1024x1024: {gflops: 7926, percent_of_cublas: 22.71, reference_us: 61.54, tolerance: 2.0%}
  sgemm_tile/shared/8x32/1024x1024x1024: {gflops: 7783, percent_of_cublas: 22.32, reference_us: 61.60, tolerance: 2.0%}
  sgemm_tile/shared/8x8/1024x1024x1024: {gflops: 4923, percent_of_cublas: 14.11, reference_us: 61.55, tolerance: 2.0%}
  sgemm_tile/shared/by_column/1024x1024x1024: {gflops: 480.9, percent_of_cublas: 1.381, reference_us: 61.66, tolerance: 2.0%}
  sgemm_tile/shared/by_column_padded/1024x1024x1024: {gflops: 7952, percent_of_cublas: 22.80, reference_us: 61.58, tolerance: 2.0%}
  transfer/overlapped/4194304: {gbps: 64.39, percent_of_copies: 123.6, reference_us: 966.0, tolerance: 25.0%}
  transfer/pageable/4194304: {gbps: 7.904, percent_of_copies: 99.97, reference_us: 6366, tolerance: 25.0%}
  transfer/pinned/4194304: {gbps: 51.24, percent_of_copies: 97.96, reference_us: 962.2, tolerance: 25.0%}
  transpose/naive/8192x8192: {gbps: 473.6, percent_of_cublas: 15.99, reference_us: 181.3, tolerance: 2.0%}
  transpose/naive/in_l2/2048x1024: {gbps: 423.5, percent_of_cublas: 14.94, reference_us: 47.36, tolerance: 2.0%}
  transpose/padded/8192x8192: {gbps: 2850, percent_of_cublas: 96.14, reference_us: 181.1, tolerance: 2.0%}
  transpose/padded/in_l2/2048x1024: {gbps: 2613, percent_of_cublas: 92.24, reference_us: 47.38, reference_noise: 5.2%, noise: 2.8%, tolerance: 2.8%}
  transpose/tiled/8192x8192: {gbps: 1717, percent_of_cublas: 57.99, reference_us: 181.3, tolerance: 2.0%}
  transpose/tiled/in_l2/2048x1024: {gbps: 1347, percent_of_cublas: 47.55, reference_us: 47.38, reference_noise: 5.0%, tolerance: 2.0%}
  transpose/vectorized/8192x8192: {gbps: 2973, percent_of_cublas: 100.4, reference_us: 181.3, tolerance: 2.0%}
  transpose/vectorized/against_copy/8192x8192: {gbps: 2972, percent_of_device_copy: 96.73, reference_us: 174.8, tolerance: 2.0%}
