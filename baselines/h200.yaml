# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H200, arch: sm_90}
recorded: {date: 2026-12-25, card: GPU-28f3ba09-f099-98a8-37cb-b2c5603efb5a, method: paired-events-cold-1, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
controls:
  compute/long: {us: 2845}
  compute/short: {us: 145.5}
  memory/long: {us: 1038}
  memory/short: {us: 69.89}
cases:
  copy/rows/packed/40000x1001: {gbps: 3977, percent_of_device_copy: 97.20, reference_us: 78.29, tolerance: 2.0%}
  copy/rows/pitched/40000x1001: {gbps: 4115, percent_of_device_copy: 100.5, reference_us: 78.21, tolerance: 2.0%}
  copy/stride_1/33554432: {gbps: 4206, percent_of_device_copy: 99.97, reference_us: 63.81, tolerance: 2.0%}
  copy/stride_32/33554432: {gbps: 153.6, percent_of_device_copy: 3.631, reference_us: 63.44, tolerance: 2.0%}
  copy/stride_8/33554432: {gbps: 362.3, percent_of_device_copy: 8.587, reference_us: 63.62, tolerance: 2.0%}
  launches/graph/256x1024: {us: 312.6, percent_of_cublas: 305.8, reference_us: 956.1, tolerance: 25.0%}
  launches/separate/256x1024: {us: 928.8, percent_of_cublas: 99.76, reference_us: 926.5, tolerance: 25.0%}
  saxpy/bf16/134217728: {gbps: 4392, percent_of_cublas: 223.8, reference_us: 410.4, tolerance: 2.0%}
  saxpy/grid_stride/134217728: {gbps: 3692, percent_of_cublas: 109.7, reference_us: 478.8, tolerance: 2.0%}
  saxpy/scalar/134217728: {gbps: 3502, percent_of_cublas: 104.1, reference_us: 478.8, tolerance: 2.0%}
  saxpy/vectorized/134217728: {gbps: 4385, percent_of_cublas: 130.8, reference_us: 480.4, tolerance: 2.0%}
  sgemm/auto/1000x1000x1000: {gflops: 78120, percent_of_cublas: 243.9, reference_us: 62.45, noise: 3.2%, tolerance: 3.2%}
  sgemm/auto/1024x1024x1024: {gflops: 88010, percent_of_cublas: 259.4, reference_us: 63.30, noise: 3.3%, tolerance: 3.3%}
  sgemm/auto/128x128x65536: {gflops: 38160, percent_of_cublas: 123.7, reference_us: 69.58, tolerance: 2.0%}
  sgemm/auto/16x4096x4096: {gflops: 21360, percent_of_cublas: 319.5, reference_us: 80.30, noise: 3.2%, tolerance: 3.2%}
  sgemm/auto/2048x2048x2048: {gflops: 174300, percent_of_cublas: 357.0, reference_us: 351.8, tolerance: 2.0%}
  sgemm/auto/256x256x256: {gflops: 3913, percent_of_cublas: 134.0, reference_us: 11.49, reference_noise: 8.8%, noise: 9.4%, tolerance: 9.4%}
  sgemm/auto/4095x4095x4095: {gflops: 191700, percent_of_cublas: 400.5, reference_us: 2870, tolerance: 2.0%}
  sgemm/auto/4096x11008x4096: {gflops: 220600, percent_of_cublas: 439.0, reference_us: 7352, tolerance: 2.0%}
  sgemm/auto/4096x4096x4096: {gflops: 211800, percent_of_cublas: 412.7, reference_us: 2677, tolerance: 2.0%}
  sgemm/auto/512x512x512: {gflops: 20870, percent_of_cublas: 132.6, reference_us: 17.06, reference_noise: 5.9%, noise: 6.3%, tolerance: 6.3%}
  sgemm/auto/8192x8192x8192: {gflops: 229400, percent_of_cublas: 449.5, reference_us: 21540, tolerance: 2.0%}
  sgemm/blocked_1d/1000x1111x777: {gflops: 8718, percent_of_cublas: 30.46, reference_us: 60.32, tolerance: 2.0%}
  sgemm/blocked_1d/1024x1024x1024: {gflops: 14940, percent_of_cublas: 43.55, reference_us: 62.61, tolerance: 2.0%}
  sgemm/blocked_1d/2048x2048x2048: {gflops: 15980, percent_of_cublas: 32.69, reference_us: 351.4, tolerance: 2.0%}
  sgemm/blocked_1d/4096x4096x4096: {gflops: 15130, percent_of_cublas: 29.41, reference_us: 2672, tolerance: 2.0%}
  sgemm/blocked_1d/512x512x512: {gflops: 4215, percent_of_cublas: 26.48, reference_us: 16.86, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/blocked_2d/1000x1111x777: {gflops: 12520, percent_of_cublas: 43.77, reference_us: 60.34, tolerance: 2.0%}
  sgemm/blocked_2d/1024x1024x1024: {gflops: 12430, percent_of_cublas: 36.34, reference_us: 62.78, tolerance: 2.0%}
  sgemm/blocked_2d/2048x2048x2048: {gflops: 26190, percent_of_cublas: 53.54, reference_us: 351.2, tolerance: 2.0%}
  sgemm/blocked_2d/4096x4096x4096: {gflops: 26600, percent_of_cublas: 51.86, reference_us: 2679, tolerance: 2.0%}
  sgemm/blocked_2d/512x512x512: {gflops: 2881, percent_of_cublas: 17.82, reference_us: 16.61, reference_noise: 6.1%, tolerance: 2.0%}
  sgemm/coalesced/1000x1111x777: {gflops: 5266, percent_of_cublas: 18.30, reference_us: 59.98, tolerance: 2.0%}
  sgemm/coalesced/1024x1024x1024: {gflops: 5635, percent_of_cublas: 16.35, reference_us: 62.30, tolerance: 2.0%}
  sgemm/coalesced/2048x2048x2048: {gflops: 6149, percent_of_cublas: 12.59, reference_us: 351.9, tolerance: 2.0%}
  sgemm/coalesced/512x512x512: {gflops: 4523, percent_of_cublas: 27.99, reference_us: 16.61, reference_noise: 6.1%, tolerance: 2.0%}
  sgemm/hopper_split/1000x1111x777: {gflops: 44720, percent_of_cublas: 157.3, reference_us: 60.72, noise: 2.1%, tolerance: 2.1%}
  sgemm/hopper_split/1024x1024x1024: {gflops: 88130, percent_of_cublas: 259.9, reference_us: 63.33, noise: 3.3%, tolerance: 3.3%}
  sgemm/hopper_split/2048x2048x2048: {gflops: 174500, percent_of_cublas: 357.6, reference_us: 352.1, tolerance: 2.0%}
  sgemm/hopper_split/4096x4096x4096: {gflops: 212000, percent_of_cublas: 413.2, reference_us: 2679, tolerance: 2.0%}
  sgemm/hopper_split/512x512x512: {gflops: 15250, percent_of_cublas: 98.18, reference_us: 17.28, reference_noise: 5.8%, noise: 4.6%, tolerance: 4.6%}
  sgemm/hopper_split/8192x8192x8192: {gflops: 229100, percent_of_cublas: 448.8, reference_us: 21530, tolerance: 2.0%}
  sgemm/naive/1000x1111x777: {gflops: 1331, percent_of_cublas: 4.615, reference_us: 59.89, tolerance: 2.0%}
  sgemm/naive/1024x1024x1024: {gflops: 484.2, percent_of_cublas: 1.405, reference_us: 62.34, tolerance: 2.0%}
  sgemm/naive/512x512x512: {gflops: 480.6, percent_of_cublas: 2.979, reference_us: 16.64, reference_noise: 6.1%, tolerance: 2.0%}
  sgemm/pipelined/1000x1111x777: {gflops: 20620, percent_of_cublas: 71.96, reference_us: 60.24, tolerance: 2.0%}
  sgemm/pipelined/1024x1024x1024: {gflops: 23020, percent_of_cublas: 67.50, reference_us: 62.96, tolerance: 2.0%}
  sgemm/pipelined/2048x2048x2048: {gflops: 51760, percent_of_cublas: 106.0, reference_us: 351.7, tolerance: 2.0%}
  sgemm/pipelined/4096x4096x4096: {gflops: 52970, percent_of_cublas: 103.1, reference_us: 2677, tolerance: 2.0%}
  sgemm/pipelined/512x512x512: {gflops: 5381, percent_of_cublas: 33.74, reference_us: 16.83, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/pipelined/8192x8192x8192: {gflops: 53160, percent_of_cublas: 103.5, reference_us: 21400, tolerance: 2.0%}
  sgemm/tensor_split/1000x1111x777: {gflops: 32940, percent_of_cublas: 115.0, reference_us: 60.29, tolerance: 2.0%}
  sgemm/tensor_split/1024x1024x1024: {gflops: 44830, percent_of_cublas: 132.0, reference_us: 63.22, tolerance: 2.0%}
  sgemm/tensor_split/2048x2048x2048: {gflops: 100600, percent_of_cublas: 206.4, reference_us: 352.4, tolerance: 2.0%}
  sgemm/tensor_split/4096x4096x4096: {gflops: 115800, percent_of_cublas: 225.5, reference_us: 2677, tolerance: 2.0%}
  sgemm/tensor_split/512x512x512: {gflops: 9285, percent_of_cublas: 59.32, reference_us: 17.15, reference_noise: 5.9%, noise: 2.8%, tolerance: 2.8%}
  sgemm/tiled/1000x1111x777: {gflops: 7261, percent_of_cublas: 25.26, reference_us: 60.06, tolerance: 2.0%}
  sgemm/tiled/1024x1024x1024: {gflops: 7901, percent_of_cublas: 23.01, reference_us: 62.53, tolerance: 2.0%}
  sgemm/tiled/2048x2048x2048: {gflops: 8387, percent_of_cublas: 17.16, reference_us: 351.6, tolerance: 2.0%}
  sgemm/tiled/4096x4096x4096: {gflops: 8171, percent_of_cublas: 15.89, reference_us: 2673, tolerance: 2.0%}
  sgemm/tiled/512x512x512: {gflops: 6600, percent_of_cublas: 41.23, reference_us: 16.77, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/vectorized/1000x1111x777: {gflops: 13580, percent_of_cublas: 47.43, reference_us: 60.30, tolerance: 2.0%}
  sgemm/vectorized/1024x1024x1024: {gflops: 15100, percent_of_cublas: 44.36, reference_us: 63.09, tolerance: 2.0%}
  sgemm/vectorized/2048x2048x2048: {gflops: 38210, percent_of_cublas: 78.29, reference_us: 352.0, tolerance: 2.0%}
  sgemm/vectorized/4096x4096x4096: {gflops: 38000, percent_of_cublas: 73.97, reference_us: 2675, tolerance: 2.0%}
  sgemm/vectorized/512x512x512: {gflops: 3647, percent_of_cublas: 22.61, reference_us: 16.64, reference_noise: 6.1%, tolerance: 2.0%}
  sgemm/warp_tiled/1000x1111x777: {gflops: 14960, percent_of_cublas: 52.17, reference_us: 60.19, tolerance: 2.0%}
  sgemm/warp_tiled/1024x1024x1024: {gflops: 16130, percent_of_cublas: 47.10, reference_us: 62.70, tolerance: 2.0%}
  sgemm/warp_tiled/2048x2048x2048: {gflops: 42480, percent_of_cublas: 86.85, reference_us: 351.2, tolerance: 2.0%}
  sgemm/warp_tiled/4096x4096x4096: {gflops: 42350, percent_of_cublas: 82.45, reference_us: 2676, tolerance: 2.0%}
  sgemm/warp_tiled/512x512x512: {gflops: 3916, percent_of_cublas: 24.23, reference_us: 16.61, reference_noise: 6.1%, tolerance: 2.0%}
  sgemm_tile/shared/16x16/1024x1024x1024: {gflops: 7569, percent_of_cublas: 21.99, reference_us: 62.38, tolerance: 2.0%}
  sgemm_tile/shared/32x32/1024x1024x1024: {gflops: 7903, percent_of_cublas: 22.98, reference_us: 62.43, tolerance: 2.0%}
  sgemm_tile/shared/8x32/1024x1024x1024: {gflops: 7783, percent_of_cublas: 22.53, reference_us: 62.16, tolerance: 2.0%}
  sgemm_tile/shared/8x8/1024x1024x1024: {gflops: 4920, percent_of_cublas: 14.32, reference_us: 62.48, tolerance: 2.0%}
  sgemm_tile/shared/by_column/1024x1024x1024: {gflops: 480.8, percent_of_cublas: 1.398, reference_us: 62.43, tolerance: 2.0%}
  sgemm_tile/shared/by_column_padded/1024x1024x1024: {gflops: 7922, percent_of_cublas: 23.03, reference_us: 62.43, tolerance: 2.0%}
  transfer/overlapped/4194304: {gbps: 56.75, percent_of_copies: 118.7, reference_us: 1053, tolerance: 25.0%}
  transfer/pageable/4194304: {gbps: 4.568, percent_of_copies: 98.07, reference_us: 10810, tolerance: 25.0%}
  transfer/pinned/4194304: {gbps: 47.31, percent_of_copies: 98.72, reference_us: 1050, tolerance: 25.0%}
  transpose/naive/8192x8192: {gbps: 559.3, percent_of_cublas: 14.46, reference_us: 138.8, tolerance: 2.0%}
  transpose/naive/in_l2/2048x1024: {gbps: 446.7, percent_of_cublas: 14.61, reference_us: 43.90, tolerance: 2.0%}
  transpose/padded/8192x8192: {gbps: 3511, percent_of_cublas: 90.90, reference_us: 139.0, tolerance: 2.0%}
  transpose/padded/in_l2/2048x1024: {gbps: 2660, percent_of_cublas: 87.54, reference_us: 44.18, noise: 2.9%, tolerance: 2.9%}
  transpose/tiled/8192x8192: {gbps: 1759, percent_of_cublas: 45.58, reference_us: 139.1, tolerance: 2.0%}
  transpose/tiled/in_l2/2048x1024: {gbps: 1351, percent_of_cublas: 44.19, reference_us: 43.90, tolerance: 2.0%}
  transpose/vectorized/8192x8192: {gbps: 4062, percent_of_cublas: 105.2, reference_us: 139.0, tolerance: 2.0%}
  transpose/vectorized/against_copy/8192x8192: {gbps: 4065, percent_of_device_copy: 95.01, reference_us: 125.5, tolerance: 2.0%}
