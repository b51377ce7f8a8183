# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2027-01-02, card: id-09e22e27e481, method: paired-events-cold-2, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
reason: "recorded whole on one card, so that every line has its work and clocks"
controls:
  compute/long: {us: 2843, clock_mhz: 1980}
  compute/short: {us: 145.8, clock_mhz: 1978}
  memory/long: {us: 1156, clock_mhz: 1979}
  memory/short: {us: 77.04, clock_mhz: 1979}
cases:
  copy/rows/packed/40000x1001: {gbps: 2955, percent_of_device_copy: 98.91, reference_us: 107.2, work: 320320000, clock_mhz: 1977, beside_mhz: 1978, tolerance: 2.0%}

  copy/rows/pitched/40000x1001: {gbps: 3003, percent_of_device_copy: 100.6, reference_us: 107.3, work: 320320000, clock_mhz: 1976, beside_mhz: 1977, tolerance: 2.0%}

  copy/stride_1/33554432: {gbps: 3086, percent_of_device_copy: 100.1, reference_us: 87.07, work: 268435456, clock_mhz: 1977, beside_mhz: 1978, tolerance: 2.0%}

  copy/stride_32/33554432: {gbps: 121.1, percent_of_device_copy: 3.926, reference_us: 87.04, work: 268435456, clock_mhz: 1979, beside_mhz: 1977, tolerance: 2.0%}

  copy/stride_8/33554432: {gbps: 251.3, percent_of_device_copy: 8.153, reference_us: 87.09, work: 268435456, clock_mhz: 1978, beside_mhz: 1976, tolerance: 2.0%}

  launches/graph/256x1024: {us: 424.3, percent_of_cublas: 177.8, reference_us: 754.2, tolerance: 25.0%}

  launches/separate/256x1024: {us: 747.2, percent_of_cublas: 98.88, reference_us: 738.9, tolerance: 25.0%}

  saxpy/bf16/134217728: {gbps: 3113, percent_of_cublas: 169.6, reference_us: 438.8, work: 805306368, clock_mhz: 1978, beside_mhz: 1978, tolerance: 2.0%}

  saxpy/grid_stride/134217728: {gbps: 2783, percent_of_cublas: 101.6, reference_us: 588.0, work: 1610612736, clock_mhz: 1978, beside_mhz: 1978, tolerance: 2.0%}

  saxpy/scalar/134217728: {gbps: 2778, percent_of_cublas: 101.5, reference_us: 588.2, work: 1610612736, clock_mhz: 1979, beside_mhz: 1978, tolerance: 2.0%}

  saxpy/vectorized/134217728: {gbps: 3091, percent_of_cublas: 112.9, reference_us: 588.1, work: 1610612736, clock_mhz: 1978, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/auto/1000x1000x1000: {gflops: 82630, percent_of_cublas: 253.2, reference_us: 61.29, work: 2000000000, clock_mhz: 1864, beside_mhz: 1957, noise: 2.6%, tolerance: 2.6%}

  sgemm/auto/1024x1024x1024: {gflops: 89850, percent_of_cublas: 262.0, reference_us: 62.62, work: 2147483648, clock_mhz: 1860, beside_mhz: 1957, noise: 2.6%, tolerance: 2.6%}

  sgemm/auto/128x128x65536: {gflops: 39280, percent_of_cublas: 129.1, reference_us: 70.57, work: 2147483648, clock_mhz: 1945, beside_mhz: 1953, tolerance: 2.0%}

  sgemm/auto/16x4096x4096: {gflops: 17780, percent_of_cublas: 265.0, reference_us: 80.02, work: 536870912, clock_mhz: 1944, beside_mhz: 1958, noise: 2.4%, tolerance: 2.4%}

  sgemm/auto/1x4096x4096: {gflops: 1267, percent_of_cublas: 100.4, reference_us: 26.58, reference_noise: 4.9%, work: 33554432, clock_mhz: 1976, beside_mhz: 1973, noise: 2.5%, tolerance: 2.5%}

  sgemm/auto/2048x2048x2048: {gflops: 170200, percent_of_cublas: 347.7, reference_us: 350.9, work: 17179869184, clock_mhz: 1748, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/auto/256x256x256: {gflops: 5531, percent_of_cublas: 193.1, reference_us: 11.72, reference_noise: 7.4%, work: 33554432, clock_mhz: 1959, beside_mhz: 1961, noise: 5.7%, tolerance: 5.7%}

  sgemm/auto/4095x4095x4095: {gflops: 192600, percent_of_cublas: 401.0, reference_us: 2859, work: 137338314750, clock_mhz: 1654, beside_mhz: 1979, tolerance: 2.0%}

  sgemm/auto/4096x11008x4096: {gflops: 217300, percent_of_cublas: 432.0, reference_us: 7343, work: 369367187456, clock_mhz: 1544, beside_mhz: 1975, tolerance: 2.0%}

  sgemm/auto/4096x4096x4096: {gflops: 211700, percent_of_cublas: 411.6, reference_us: 2673, work: 137438953472, clock_mhz: 1630, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/auto/512x512x512: {gflops: 21190, percent_of_cublas: 137.7, reference_us: 17.45, reference_noise: 6.0%, work: 268435456, clock_mhz: 1948, beside_mhz: 1952, noise: 3.6%, tolerance: 3.6%}

  sgemm/auto/8192x1x4096: {gflops: 1416, percent_of_cublas: 124.8, reference_us: 59.15, work: 67108864, clock_mhz: 1977, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/auto/8192x8192x8192: {gflops: 222500, percent_of_cublas: 436.1, reference_us: 21550, work: 1099511627776, clock_mhz: 1520, beside_mhz: 1947, tolerance: 2.0%}

  sgemm/blocked_1d/1000x1111x777: {gflops: 8623, percent_of_cublas: 29.98, reference_us: 60.02, work: 1726494000, clock_mhz: 1971, beside_mhz: 1949, tolerance: 2.0%}

  sgemm/blocked_1d/1024x1024x1024: {gflops: 14880, percent_of_cublas: 42.87, reference_us: 61.88, work: 2147483648, clock_mhz: 1975, beside_mhz: 1961, tolerance: 2.0%}

  sgemm/blocked_1d/2048x2048x2048: {gflops: 15860, percent_of_cublas: 32.47, reference_us: 351.7, work: 17179869184, clock_mhz: 1977, beside_mhz: 1971, tolerance: 2.0%}

  sgemm/blocked_1d/4096x4096x4096: {gflops: 15110, percent_of_cublas: 29.33, reference_us: 2668, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/blocked_1d/512x512x512: {gflops: 4218, percent_of_cublas: 27.03, reference_us: 17.20, reference_noise: 6.0%, work: 268435456, clock_mhz: 1977, beside_mhz: 1956, tolerance: 2.0%}

  sgemm/blocked_2d/1000x1111x777: {gflops: 12290, percent_of_cublas: 42.78, reference_us: 60.12, work: 1726494000, clock_mhz: 1973, beside_mhz: 1950, tolerance: 2.0%}

  sgemm/blocked_2d/1024x1024x1024: {gflops: 12170, percent_of_cublas: 35.19, reference_us: 62.08, work: 2147483648, clock_mhz: 1977, beside_mhz: 1961, tolerance: 2.0%}

  sgemm/blocked_2d/2048x2048x2048: {gflops: 25570, percent_of_cublas: 52.40, reference_us: 352.0, work: 17179869184, clock_mhz: 1972, beside_mhz: 1970, tolerance: 2.0%}

  sgemm/blocked_2d/4096x4096x4096: {gflops: 26750, percent_of_cublas: 52.04, reference_us: 2674, work: 137438953472, clock_mhz: 1974, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/blocked_2d/512x512x512: {gflops: 2673, percent_of_cublas: 17.10, reference_us: 17.17, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1957, tolerance: 2.0%}

  sgemm/coalesced/1000x1111x777: {gflops: 5253, percent_of_cublas: 18.24, reference_us: 59.95, work: 1726494000, clock_mhz: 1972, beside_mhz: 1949, tolerance: 2.0%}

  sgemm/coalesced/1024x1024x1024: {gflops: 5632, percent_of_cublas: 16.23, reference_us: 61.90, work: 2147483648, clock_mhz: 1977, beside_mhz: 1959, tolerance: 2.0%}

  sgemm/coalesced/2048x2048x2048: {gflops: 6148, percent_of_cublas: 12.60, reference_us: 352.1, work: 17179869184, clock_mhz: 1979, beside_mhz: 1968, tolerance: 2.0%}

  sgemm/coalesced/512x512x512: {gflops: 4446, percent_of_cublas: 28.58, reference_us: 17.25, reference_noise: 6.0%, work: 268435456, clock_mhz: 1967, beside_mhz: 1956, tolerance: 2.0%}

  sgemm/double_buffered/2048x2048x2048: {gflops: 44920, percent_of_cublas: 91.59, reference_us: 350.3, work: 17179869184, clock_mhz: 1976, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/hopper_split/1000x1111x777: {gflops: 47530, percent_of_cublas: 166.0, reference_us: 60.31, work: 1726494000, clock_mhz: 1881, beside_mhz: 1938, noise: 2.2%, tolerance: 2.2%}

  sgemm/hopper_split/1024x1024x1024: {gflops: 90140, percent_of_cublas: 263.3, reference_us: 62.73, work: 2147483648, clock_mhz: 1861, beside_mhz: 1957, noise: 2.6%, tolerance: 2.6%}

  sgemm/hopper_split/2048x2048x2048: {gflops: 170500, percent_of_cublas: 349.2, reference_us: 351.8, work: 17179869184, clock_mhz: 1748, beside_mhz: 1969, tolerance: 2.0%}

  sgemm/hopper_split/4096x4096x4096: {gflops: 211500, percent_of_cublas: 411.7, reference_us: 2675, work: 137438953472, clock_mhz: 1628, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/hopper_split/512x512x512: {gflops: 16890, percent_of_cublas: 113.0, reference_us: 17.97, reference_noise: 5.9%, work: 268435456, clock_mhz: 1922, beside_mhz: 1957, noise: 3.1%, tolerance: 3.1%}

  sgemm/hopper_split/8192x8192x8192: {gflops: 222200, percent_of_cublas: 435.2, reference_us: 21530, work: 1099511627776, clock_mhz: 1520, beside_mhz: 1948, tolerance: 2.0%}

  sgemm/naive/1000x1111x777: {gflops: 1328, percent_of_cublas: 4.616, reference_us: 60.01, work: 1726494000, clock_mhz: 1973, beside_mhz: 1945, tolerance: 2.0%}

  sgemm/naive/1024x1024x1024: {gflops: 483.8, percent_of_cublas: 1.397, reference_us: 62.02, work: 2147483648, clock_mhz: 1977, beside_mhz: 1954, tolerance: 2.0%}

  sgemm/naive/512x512x512: {gflops: 479.7, percent_of_cublas: 3.064, reference_us: 17.14, reference_noise: 6.0%, work: 268435456, clock_mhz: 1976, beside_mhz: 1949, tolerance: 2.0%}

  sgemm/pipelined/1000x1111x777: {gflops: 22440, percent_of_cublas: 78.00, reference_us: 60.02, work: 1726494000, clock_mhz: 1974, beside_mhz: 1956, tolerance: 2.0%}

  sgemm/pipelined/1024x1024x1024: {gflops: 23630, percent_of_cublas: 68.80, reference_us: 62.51, work: 2147483648, clock_mhz: 1977, beside_mhz: 1962, tolerance: 2.0%}

  sgemm/pipelined/2048x2048x2048: {gflops: 51930, percent_of_cublas: 106.0, reference_us: 350.8, work: 17179869184, clock_mhz: 1971, beside_mhz: 1974, tolerance: 2.0%}

  sgemm/pipelined/4096x4096x4096: {gflops: 53190, percent_of_cublas: 103.4, reference_us: 2672, work: 137438953472, clock_mhz: 1979, beside_mhz: 1979, tolerance: 2.0%}

  sgemm/pipelined/512x512x512: {gflops: 5480, percent_of_cublas: 35.21, reference_us: 17.25, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1958, tolerance: 2.0%}

  sgemm/pipelined/8192x8192x8192: {gflops: 53540, percent_of_cublas: 103.2, reference_us: 21200, work: 1099511627776, clock_mhz: 1980, beside_mhz: 1980, tolerance: 2.0%}

  sgemm/tensor_split/1000x1111x777: {gflops: 34280, percent_of_cublas: 119.4, reference_us: 60.13, work: 1726494000, clock_mhz: 1871, beside_mhz: 1949, tolerance: 2.0%}

  sgemm/tensor_split/1024x1024x1024: {gflops: 45420, percent_of_cublas: 132.4, reference_us: 62.61, work: 2147483648, clock_mhz: 1861, beside_mhz: 1964, tolerance: 2.0%}

  sgemm/tensor_split/2048x2048x2048: {gflops: 101100, percent_of_cublas: 205.9, reference_us: 349.9, work: 17179869184, clock_mhz: 1827, beside_mhz: 1979, tolerance: 2.0%}

  sgemm/tensor_split/4096x4096x4096: {gflops: 117500, percent_of_cublas: 228.3, reference_us: 2671, work: 137438953472, clock_mhz: 1824, beside_mhz: 1979, tolerance: 2.0%}

  sgemm/tensor_split/512x512x512: {gflops: 9504, percent_of_cublas: 61.69, reference_us: 17.42, reference_noise: 6.0%, work: 268435456, clock_mhz: 1885, beside_mhz: 1960, noise: 2.4%, tolerance: 2.4%}

  sgemm/tiled/1000x1111x777: {gflops: 7265, percent_of_cublas: 25.27, reference_us: 60.07, work: 1726494000, clock_mhz: 1971, beside_mhz: 1948, tolerance: 2.0%}

  sgemm/tiled/1024x1024x1024: {gflops: 7925, percent_of_cublas: 22.82, reference_us: 61.85, work: 2147483648, clock_mhz: 1976, beside_mhz: 1961, tolerance: 2.0%}

  sgemm/tiled/2048x2048x2048: {gflops: 8386, percent_of_cublas: 17.18, reference_us: 352.1, work: 17179869184, clock_mhz: 1977, beside_mhz: 1969, tolerance: 2.0%}

  sgemm/tiled/4096x4096x4096: {gflops: 8276, percent_of_cublas: 16.07, reference_us: 2669, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/tiled/512x512x512: {gflops: 6613, percent_of_cublas: 42.54, reference_us: 17.27, reference_noise: 6.0%, work: 268435456, clock_mhz: 1967, beside_mhz: 1955, tolerance: 2.0%}

  sgemm/vectorized/1000x1111x777: {gflops: 13380, percent_of_cublas: 46.62, reference_us: 60.15, work: 1726494000, clock_mhz: 1974, beside_mhz: 1951, tolerance: 2.0%}

  sgemm/vectorized/1024x1024x1024: {gflops: 15090, percent_of_cublas: 43.69, reference_us: 62.18, work: 2147483648, clock_mhz: 1977, beside_mhz: 1961, tolerance: 2.0%}

  sgemm/vectorized/2048x2048x2048: {gflops: 37960, percent_of_cublas: 77.57, reference_us: 351.0, work: 17179869184, clock_mhz: 1977, beside_mhz: 1974, tolerance: 2.0%}

  sgemm/vectorized/4096x4096x4096: {gflops: 38080, percent_of_cublas: 73.97, reference_us: 2670, work: 137438953472, clock_mhz: 1978, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/vectorized/512x512x512: {gflops: 3587, percent_of_cublas: 23.04, reference_us: 17.24, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1957, tolerance: 2.0%}

  sgemm/warp_tiled/1000x1111x777: {gflops: 14840, percent_of_cublas: 51.51, reference_us: 59.94, work: 1726494000, clock_mhz: 1977, beside_mhz: 1954, tolerance: 2.0%}

  sgemm/warp_tiled/1024x1024x1024: {gflops: 16210, percent_of_cublas: 46.92, reference_us: 62.14, work: 2147483648, clock_mhz: 1978, beside_mhz: 1962, tolerance: 2.0%}

  sgemm/warp_tiled/2048x2048x2048: {gflops: 42500, percent_of_cublas: 86.81, reference_us: 350.9, work: 17179869184, clock_mhz: 1976, beside_mhz: 1974, tolerance: 2.0%}

  sgemm/warp_tiled/4096x4096x4096: {gflops: 42520, percent_of_cublas: 82.60, reference_us: 2670, work: 137438953472, clock_mhz: 1979, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/warp_tiled/512x512x512: {gflops: 3913, percent_of_cublas: 25.12, reference_us: 17.23, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1954, tolerance: 2.0%}

  sgemm_fallback/gaussian_kernel/2048x2048x2048: {gflops: 47620, percent_of_cublas: 97.04, reference_us: 350.1, work: 17179869184, clock_mhz: 1977, beside_mhz: 1978, tolerance: 2.0%}

  sgemm_fallback/heavy_tailed/2048x2048x2048: {gflops: 47270, percent_of_cublas: 96.89, reference_us: 352.1, work: 17179869184, clock_mhz: 1965, beside_mhz: 1970, tolerance: 2.0%}

  sgemm_fallback/infinite/2048x2048x2048: {gflops: 169700, percent_of_cublas: 348.5, reference_us: 352.9, work: 17179869184, clock_mhz: 1832, beside_mhz: 1968, tolerance: 2.0%}

  sgemm_fallback/peaked/2048x2048x2048: {gflops: 178600, percent_of_cublas: 366.4, reference_us: 352.5, work: 17179869184, clock_mhz: 1833, beside_mhz: 1967, tolerance: 2.0%}

  sgemm_fallback/scaled_along_k/2048x2048x2048: {gflops: 47240, percent_of_cublas: 96.78, reference_us: 352.0, work: 17179869184, clock_mhz: 1963, beside_mhz: 1968, tolerance: 2.0%}

  sgemm_tile/shared/16x16/1024x1024x1024: {gflops: 7565, percent_of_cublas: 21.76, reference_us: 61.77, work: 2147483648, clock_mhz: 1973, beside_mhz: 1959, tolerance: 2.0%}

  sgemm_tile/shared/32x32/1024x1024x1024: {gflops: 7917, percent_of_cublas: 22.80, reference_us: 61.84, work: 2147483648, clock_mhz: 1974, beside_mhz: 1958, tolerance: 2.0%}

  sgemm_tile/shared/8x32/1024x1024x1024: {gflops: 7777, percent_of_cublas: 22.43, reference_us: 61.94, work: 2147483648, clock_mhz: 1974, beside_mhz: 1960, tolerance: 2.0%}

  sgemm_tile/shared/8x8/1024x1024x1024: {gflops: 4919, percent_of_cublas: 14.19, reference_us: 61.96, work: 2147483648, clock_mhz: 1975, beside_mhz: 1959, tolerance: 2.0%}

  sgemm_tile/shared/by_column/1024x1024x1024: {gflops: 480.1, percent_of_cublas: 1.385, reference_us: 61.96, work: 2147483648, clock_mhz: 1977, beside_mhz: 1958, tolerance: 2.0%}

  sgemm_tile/shared/by_column_padded/1024x1024x1024: {gflops: 7938, percent_of_cublas: 22.87, reference_us: 61.87, work: 2147483648, clock_mhz: 1975, beside_mhz: 1959, tolerance: 2.0%}

  transfer/overlapped/4194304: {gbps: 65.47, percent_of_copies: 120.9, reference_us: 929.8, work: 50331648, tolerance: 25.0%}

  transfer/pageable/4194304: {gbps: 9.930, percent_of_copies: 99.66, reference_us: 5052, work: 50331648, tolerance: 25.0%}

  transfer/pinned/4194304: {gbps: 53.06, percent_of_copies: 97.82, reference_us: 927.9, work: 50331648, tolerance: 25.0%}

  transpose/naive/8192x8192: {gbps: 478.4, percent_of_cublas: 16.41, reference_us: 184.2, work: 536870912, clock_mhz: 1978, beside_mhz: 1969, tolerance: 2.0%}

  transpose/naive/in_l2/2048x1024: {gbps: 420.6, percent_of_cublas: 15.04, reference_us: 47.98, work: 134217728, clock_mhz: 1977, beside_mhz: 1963, tolerance: 2.0%}

  transpose/padded/8192x8192: {gbps: 2842, percent_of_cublas: 97.55, reference_us: 184.3, work: 536870912, clock_mhz: 1974, beside_mhz: 1975, tolerance: 2.0%}

  transpose/padded/in_l2/2048x1024: {gbps: 2578, percent_of_cublas: 92.07, reference_us: 47.94, work: 134217728, clock_mhz: 1962, beside_mhz: 1963, tolerance: 2.0%}

  transpose/tiled/8192x8192: {gbps: 1713, percent_of_cublas: 58.75, reference_us: 184.1, work: 536870912, clock_mhz: 1976, beside_mhz: 1972, tolerance: 2.0%}

  transpose/tiled/in_l2/2048x1024: {gbps: 1337, percent_of_cublas: 47.84, reference_us: 48.04, work: 134217728, clock_mhz: 1972, beside_mhz: 1962, tolerance: 2.0%}

  transpose/vectorized/8192x8192: {gbps: 2952, percent_of_cublas: 101.3, reference_us: 184.2, work: 536870912, clock_mhz: 1977, beside_mhz: 1974, tolerance: 2.0%}

  transpose/vectorized/against_copy/8192x8192: {gbps: 2948, percent_of_device_copy: 96.25, reference_us: 175.3, work: 536870912, clock_mhz: 1977, beside_mhz: 1977, tolerance: 2.0%}
