# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-25, commit: "0617cf9", card: GPU-88d66a5d-0b6b-1551-04b3-a60e35d497af, method: paired-events-cold-2, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
reason: "a new method, which times each case in several placements"
controls:
  compute/long: {us: 2843}
  compute/short: {us: 145.8}
  memory/long: {us: 1106}
  memory/short: {us: 74.30}
cases:
  copy/rows/packed/40000x1001: {gbps: 2978, percent_of_device_copy: 98.91, reference_us: 106.4, tolerance: 2.0%}
  copy/rows/pitched/40000x1001: {gbps: 3031, percent_of_device_copy: 100.5, reference_us: 106.3, tolerance: 2.0%}
  copy/stride_1/33554432: {gbps: 3102, percent_of_device_copy: 99.96, reference_us: 86.50, tolerance: 2.0%}
  copy/stride_32/33554432: {gbps: 120.8, percent_of_device_copy: 3.894, reference_us: 86.54, tolerance: 2.0%}
  copy/stride_8/33554432: {gbps: 256.6, percent_of_device_copy: 8.247, reference_us: 86.28, tolerance: 2.0%}
  launches/graph/256x1024: {us: 334.9, percent_of_cublas: 289.7, reference_us: 970.2, tolerance: 25.0%}
  launches/separate/256x1024: {us: 945.6, percent_of_cublas: 99.56, reference_us: 941.4, tolerance: 25.0%}
  saxpy/bf16/134217728: {gbps: 3152, percent_of_cublas: 171.4, reference_us: 437.9, tolerance: 2.0%}
  saxpy/grid_stride/134217728: {gbps: 2854, percent_of_cublas: 103.0, reference_us: 581.1, tolerance: 2.0%}
  saxpy/scalar/134217728: {gbps: 2811, percent_of_cublas: 101.4, reference_us: 581.1, tolerance: 2.0%}
  saxpy/vectorized/134217728: {gbps: 3132, percent_of_cublas: 113.0, reference_us: 581.1, tolerance: 2.0%}
  sgemm/auto/1000x1000x1000: {gflops: 76380, percent_of_cublas: 232.9, reference_us: 60.99, clock_mhz: 1875, noise: 3.1%, tolerance: 3.1%}
  sgemm/auto/1024x1024x1024: {gflops: 84570, percent_of_cublas: 246.4, reference_us: 62.57, clock_mhz: 1870, noise: 3.2%, tolerance: 3.2%}
  sgemm/auto/128x128x65536: {gflops: 37810, percent_of_cublas: 124.0, reference_us: 70.42, tolerance: 2.0%}
  sgemm/auto/16x4096x4096: {gflops: 17260, percent_of_cublas: 257.3, reference_us: 80.03, noise: 2.6%, tolerance: 2.6%}
  sgemm/auto/2048x2048x2048: {gflops: 166900, percent_of_cublas: 339.9, reference_us: 349.8, clock_mhz: 1751, tolerance: 2.0%}
  sgemm/auto/256x256x256: {gflops: 3888, percent_of_cublas: 136.2, reference_us: 11.75, reference_noise: 8.6%, noise: 9.3%, tolerance: 9.3%}
  sgemm/auto/4095x4095x4095: {gflops: 184200, percent_of_cublas: 383.5, reference_us: 2860, clock_mhz: 1671, tolerance: 2.0%}
  sgemm/auto/4096x11008x4096: {gflops: 213400, percent_of_cublas: 424.1, reference_us: 7343, clock_mhz: 1573, tolerance: 2.0%}
  sgemm/auto/4096x4096x4096: {gflops: 203000, percent_of_cublas: 394.8, reference_us: 2673, clock_mhz: 1627, tolerance: 2.0%}
  sgemm/auto/512x512x512: {gflops: 20760, percent_of_cublas: 133.8, reference_us: 17.30, reference_noise: 5.8%, noise: 6.2%, tolerance: 6.2%}
  sgemm/auto/8192x8192x8192: {gflops: 218700, percent_of_cublas: 428.6, reference_us: 21540, clock_mhz: 1519, tolerance: 2.0%}
  sgemm/blocked_1d/1000x1111x777: {gflops: 8599, percent_of_cublas: 29.77, reference_us: 59.77, tolerance: 2.0%}
  sgemm/blocked_1d/1024x1024x1024: {gflops: 14910, percent_of_cublas: 42.82, reference_us: 61.66, tolerance: 2.0%}
  sgemm/blocked_1d/2048x2048x2048: {gflops: 15890, percent_of_cublas: 32.51, reference_us: 351.4, tolerance: 2.0%}
  sgemm/blocked_1d/4096x4096x4096: {gflops: 15120, percent_of_cublas: 29.35, reference_us: 2668, tolerance: 2.0%}
  sgemm/blocked_1d/512x512x512: {gflops: 4229, percent_of_cublas: 26.75, reference_us: 16.98, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/blocked_2d/1000x1111x777: {gflops: 12350, percent_of_cublas: 42.55, reference_us: 59.46, tolerance: 2.0%}
  sgemm/blocked_2d/1024x1024x1024: {gflops: 12170, percent_of_cublas: 35.40, reference_us: 62.48, tolerance: 2.0%}
  sgemm/blocked_2d/2048x2048x2048: {gflops: 25560, percent_of_cublas: 52.39, reference_us: 352.2, tolerance: 2.0%}
  sgemm/blocked_2d/4096x4096x4096: {gflops: 26750, percent_of_cublas: 52.05, reference_us: 2675, tolerance: 2.0%}
  sgemm/blocked_2d/512x512x512: {gflops: 2677, percent_of_cublas: 16.92, reference_us: 16.97, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/coalesced/1000x1111x777: {gflops: 5261, percent_of_cublas: 18.18, reference_us: 59.68, tolerance: 2.0%}
  sgemm/coalesced/1024x1024x1024: {gflops: 5633, percent_of_cublas: 16.13, reference_us: 61.51, tolerance: 2.0%}
  sgemm/coalesced/2048x2048x2048: {gflops: 6149, percent_of_cublas: 12.61, reference_us: 352.3, tolerance: 2.0%}
  sgemm/coalesced/512x512x512: {gflops: 4456, percent_of_cublas: 28.04, reference_us: 16.89, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/hopper_split/1000x1111x777: {gflops: 42670, percent_of_cublas: 149.0, reference_us: 60.31, clock_mhz: 1886, tolerance: 2.0%}
  sgemm/hopper_split/1024x1024x1024: {gflops: 84930, percent_of_cublas: 246.4, reference_us: 62.30, clock_mhz: 1873, noise: 3.2%, tolerance: 3.2%}
  sgemm/hopper_split/2048x2048x2048: {gflops: 167200, percent_of_cublas: 342.3, reference_us: 351.8, clock_mhz: 1750, tolerance: 2.0%}
  sgemm/hopper_split/4096x4096x4096: {gflops: 203100, percent_of_cublas: 394.9, reference_us: 2673, clock_mhz: 1626, tolerance: 2.0%}
  sgemm/hopper_split/512x512x512: {gflops: 15240, percent_of_cublas: 100.7, reference_us: 17.75, reference_noise: 5.7%, noise: 4.6%, tolerance: 4.6%}
  sgemm/hopper_split/8192x8192x8192: {gflops: 218600, percent_of_cublas: 427.8, reference_us: 21520, clock_mhz: 1517, tolerance: 2.0%}
  sgemm/naive/1000x1111x777: {gflops: 1331, percent_of_cublas: 4.597, reference_us: 59.62, tolerance: 2.0%}
  sgemm/naive/1024x1024x1024: {gflops: 484.4, percent_of_cublas: 1.388, reference_us: 61.54, tolerance: 2.0%}
  sgemm/naive/512x512x512: {gflops: 480.3, percent_of_cublas: 3.045, reference_us: 17.02, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/pipelined/1000x1111x777: {gflops: 20180, percent_of_cublas: 69.77, reference_us: 59.68, tolerance: 2.0%}
  sgemm/pipelined/1024x1024x1024: {gflops: 23200, percent_of_cublas: 67.15, reference_us: 62.16, tolerance: 2.0%}
  sgemm/pipelined/2048x2048x2048: {gflops: 51910, percent_of_cublas: 105.7, reference_us: 350.0, tolerance: 2.0%}
  sgemm/pipelined/4096x4096x4096: {gflops: 53260, percent_of_cublas: 103.0, reference_us: 2658, tolerance: 2.0%}
  sgemm/pipelined/512x512x512: {gflops: 5409, percent_of_cublas: 34.14, reference_us: 16.94, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/pipelined/8192x8192x8192: {gflops: 53280, percent_of_cublas: 102.7, reference_us: 21190, tolerance: 2.0%}
  sgemm/tensor_split/1000x1111x777: {gflops: 32360, percent_of_cublas: 111.4, reference_us: 59.42, clock_mhz: 1901, tolerance: 2.0%}
  sgemm/tensor_split/1024x1024x1024: {gflops: 44240, percent_of_cublas: 128.3, reference_us: 62.30, clock_mhz: 1877, tolerance: 2.0%}
  sgemm/tensor_split/2048x2048x2048: {gflops: 99620, percent_of_cublas: 201.9, reference_us: 348.1, clock_mhz: 1835, tolerance: 2.0%}
  sgemm/tensor_split/4096x4096x4096: {gflops: 115100, percent_of_cublas: 220.8, reference_us: 2637, clock_mhz: 1847, tolerance: 2.0%}
  sgemm/tensor_split/512x512x512: {gflops: 9262, percent_of_cublas: 60.11, reference_us: 17.42, reference_noise: 5.8%, clock_mhz: 1901, noise: 2.8%, tolerance: 2.8%}
  sgemm/tiled/1000x1111x777: {gflops: 7272, percent_of_cublas: 25.15, reference_us: 59.72, tolerance: 2.0%}
  sgemm/tiled/1024x1024x1024: {gflops: 7930, percent_of_cublas: 22.77, reference_us: 61.65, tolerance: 2.0%}
  sgemm/tiled/2048x2048x2048: {gflops: 8393, percent_of_cublas: 17.19, reference_us: 352.0, tolerance: 2.0%}
  sgemm/tiled/4096x4096x4096: {gflops: 8278, percent_of_cublas: 16.07, reference_us: 2667, tolerance: 2.0%}
  sgemm/tiled/512x512x512: {gflops: 6642, percent_of_cublas: 41.77, reference_us: 16.88, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/vectorized/1000x1111x777: {gflops: 13480, percent_of_cublas: 46.32, reference_us: 59.34, tolerance: 2.0%}
  sgemm/vectorized/1024x1024x1024: {gflops: 15190, percent_of_cublas: 43.86, reference_us: 62.01, tolerance: 2.0%}
  sgemm/vectorized/2048x2048x2048: {gflops: 38310, percent_of_cublas: 77.82, reference_us: 348.9, tolerance: 2.0%}
  sgemm/vectorized/4096x4096x4096: {gflops: 38340, percent_of_cublas: 74.04, reference_us: 2654, tolerance: 2.0%}
  sgemm/vectorized/512x512x512: {gflops: 3608, percent_of_cublas: 22.76, reference_us: 16.94, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/warp_tiled/1000x1111x777: {gflops: 14900, percent_of_cublas: 51.49, reference_us: 59.67, tolerance: 2.0%}
  sgemm/warp_tiled/1024x1024x1024: {gflops: 16250, percent_of_cublas: 47.07, reference_us: 62.18, tolerance: 2.0%}
  sgemm/warp_tiled/2048x2048x2048: {gflops: 42580, percent_of_cublas: 86.71, reference_us: 349.9, tolerance: 2.0%}
  sgemm/warp_tiled/4096x4096x4096: {gflops: 42760, percent_of_cublas: 82.74, reference_us: 2659, tolerance: 2.0%}
  sgemm/warp_tiled/512x512x512: {gflops: 3931, percent_of_cublas: 24.69, reference_us: 16.86, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm_tile/shared/16x16/1024x1024x1024: {gflops: 7579, percent_of_cublas: 21.74, reference_us: 61.61, tolerance: 2.0%}
  sgemm_tile/shared/32x32/1024x1024x1024: {gflops: 7927, percent_of_cublas: 22.73, reference_us: 61.59, tolerance: 2.0%}
  sgemm_tile/shared/8x32/1024x1024x1024: {gflops: 7787, percent_of_cublas: 22.34, reference_us: 61.62, tolerance: 2.0%}
  sgemm_tile/shared/8x8/1024x1024x1024: {gflops: 4923, percent_of_cublas: 14.12, reference_us: 61.60, tolerance: 2.0%}
  sgemm_tile/shared/by_column/1024x1024x1024: {gflops: 480.8, percent_of_cublas: 1.382, reference_us: 61.74, tolerance: 2.0%}
  sgemm_tile/shared/by_column_padded/1024x1024x1024: {gflops: 7950, percent_of_cublas: 22.83, reference_us: 61.68, tolerance: 2.0%}
  transfer/overlapped/4194304: {gbps: 67.46, percent_of_copies: 124.1, reference_us: 926.2, tolerance: 25.0%}
  transfer/pageable/4194304: {gbps: 10.29, percent_of_copies: 97.91, reference_us: 4788, tolerance: 25.0%}
  transfer/pinned/4194304: {gbps: 53.25, percent_of_copies: 97.96, reference_us: 925.8, tolerance: 25.0%}
  transpose/naive/8192x8192: {gbps: 476.4, percent_of_cublas: 16.02, reference_us: 180.5, tolerance: 2.0%}
  transpose/naive/in_l2/2048x1024: {gbps: 420.4, percent_of_cublas: 14.87, reference_us: 47.47, tolerance: 2.0%}
  transpose/padded/8192x8192: {gbps: 2849, percent_of_cublas: 95.84, reference_us: 180.6, tolerance: 2.0%}
  transpose/padded/in_l2/2048x1024: {gbps: 2609, percent_of_cublas: 92.31, reference_us: 47.49, tolerance: 2.0%}
  transpose/tiled/8192x8192: {gbps: 1716, percent_of_cublas: 57.75, reference_us: 180.6, tolerance: 2.0%}
  transpose/tiled/in_l2/2048x1024: {gbps: 1347, percent_of_cublas: 47.71, reference_us: 47.53, tolerance: 2.0%}
  transpose/vectorized/8192x8192: {gbps: 2977, percent_of_cublas: 100.2, reference_us: 180.6, tolerance: 2.0%}
  transpose/vectorized/against_copy/8192x8192: {gbps: 2975, percent_of_device_copy: 96.55, reference_us: 174.2, tolerance: 2.0%}
