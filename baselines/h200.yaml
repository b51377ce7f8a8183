# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H200, arch: sm_90}
recorded: {date: 2027-01-02, card: id-f10c1ff47252, method: paired-events-cold-2, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
reason: "recorded whole on one card, so that every line has its work and clocks"
controls:
  compute/long: {us: 2843, clock_mhz: 1980}
  compute/short: {us: 145.7, clock_mhz: 1978}
  memory/long: {us: 1037, clock_mhz: 1978}
  memory/short: {us: 69.77, clock_mhz: 1977}
cases:
  copy/rows/packed/40000x1001: {gbps: 3967, percent_of_device_copy: 97.68, reference_us: 78.87, work: 320320000, clock_mhz: 1971, beside_mhz: 1975, tolerance: 2.0%}

  copy/rows/pitched/40000x1001: {gbps: 4097, percent_of_device_copy: 100.8, reference_us: 78.81, work: 320320000, clock_mhz: 1973, beside_mhz: 1975, tolerance: 2.0%}

  copy/stride_1/33554432: {gbps: 4198, percent_of_device_copy: 99.53, reference_us: 63.65, work: 268435456, clock_mhz: 1974, beside_mhz: 1977, tolerance: 2.0%}

  copy/stride_32/33554432: {gbps: 154.6, percent_of_device_copy: 3.659, reference_us: 63.52, work: 268435456, clock_mhz: 1979, beside_mhz: 1975, tolerance: 2.0%}

  copy/stride_8/33554432: {gbps: 362.5, percent_of_device_copy: 8.573, reference_us: 63.47, work: 268435456, clock_mhz: 1979, beside_mhz: 1976, tolerance: 2.0%}

  launches/graph/256x1024: {us: 409.4, percent_of_cublas: 230.6, reference_us: 944.0, tolerance: 25.0%}

  launches/separate/256x1024: {us: 924.6, percent_of_cublas: 98.93, reference_us: 914.8, tolerance: 25.0%}

  saxpy/bf16/134217728: {gbps: 4386, percent_of_cublas: 223.7, reference_us: 410.7, work: 805306368, clock_mhz: 1977, beside_mhz: 1978, tolerance: 2.0%}

  saxpy/grid_stride/134217728: {gbps: 3692, percent_of_cublas: 110.1, reference_us: 480.3, work: 1610612736, clock_mhz: 1979, beside_mhz: 1979, tolerance: 2.0%}

  saxpy/scalar/134217728: {gbps: 3497, percent_of_cublas: 104.2, reference_us: 479.9, work: 1610612736, clock_mhz: 1979, beside_mhz: 1979, tolerance: 2.0%}

  saxpy/vectorized/134217728: {gbps: 4387, percent_of_cublas: 130.8, reference_us: 480.1, work: 1610612736, clock_mhz: 1978, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/auto/1000x1000x1000: {gflops: 86710, percent_of_cublas: 268.4, reference_us: 61.90, work: 2000000000, clock_mhz: 1857, beside_mhz: 1959, noise: 2.7%, tolerance: 2.7%}

  sgemm/auto/1024x1024x1024: {gflops: 92980, percent_of_cublas: 272.5, reference_us: 62.94, work: 2147483648, clock_mhz: 1852, beside_mhz: 1958, noise: 2.6%, tolerance: 2.6%}

  sgemm/auto/128x128x65536: {gflops: 39950, percent_of_cublas: 129.7, reference_us: 69.72, work: 2147483648, clock_mhz: 1945, beside_mhz: 1952, tolerance: 2.0%}

  sgemm/auto/16x4096x4096: {gflops: 24680, percent_of_cublas: 368.5, reference_us: 80.17, work: 536870912, clock_mhz: 1924, beside_mhz: 1952, noise: 2.7%, tolerance: 2.7%}

  sgemm/auto/1x4096x4096: {gflops: 1656, percent_of_cublas: 100.8, reference_us: 20.43, reference_noise: 5.5%, work: 33554432, clock_mhz: 1970, beside_mhz: 1965, noise: 2.8%, tolerance: 2.8%}

  sgemm/auto/2048x2048x2048: {gflops: 175800, percent_of_cublas: 359.6, reference_us: 351.3, work: 17179869184, clock_mhz: 1729, beside_mhz: 1974, tolerance: 2.0%}

  sgemm/auto/256x256x256: {gflops: 5547, percent_of_cublas: 190.2, reference_us: 11.51, reference_noise: 7.4%, work: 33554432, clock_mhz: 1964, beside_mhz: 1966, noise: 5.8%, tolerance: 5.8%}

  sgemm/auto/4095x4095x4095: {gflops: 196900, percent_of_cublas: 411.7, reference_us: 2871, work: 137338314750, clock_mhz: 1640, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/auto/4096x11008x4096: {gflops: 222400, percent_of_cublas: 444.0, reference_us: 7375, work: 369367187456, clock_mhz: 1531, beside_mhz: 1970, tolerance: 2.0%}

  sgemm/auto/4096x4096x4096: {gflops: 218800, percent_of_cublas: 426.0, reference_us: 2677, work: 137438953472, clock_mhz: 1615, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/auto/512x512x512: {gflops: 21120, percent_of_cublas: 135.3, reference_us: 17.19, reference_noise: 6.0%, work: 268435456, clock_mhz: 1951, beside_mhz: 1954, noise: 3.6%, tolerance: 3.6%}

  sgemm/auto/8192x1x4096: {gflops: 1985, percent_of_cublas: 140.6, reference_us: 47.54, work: 67108864, clock_mhz: 1973, beside_mhz: 1973, noise: 2.3%, tolerance: 2.3%}

  sgemm/auto/8192x8192x8192: {gflops: 231100, percent_of_cublas: 455.9, reference_us: 21690, work: 1099511627776, clock_mhz: 1520, beside_mhz: 1951, tolerance: 2.0%}

  sgemm/blocked_1d/1000x1111x777: {gflops: 8581, percent_of_cublas: 30.01, reference_us: 60.39, work: 1726494000, clock_mhz: 1968, beside_mhz: 1941, tolerance: 2.0%}

  sgemm/blocked_1d/1024x1024x1024: {gflops: 14890, percent_of_cublas: 43.36, reference_us: 62.54, work: 2147483648, clock_mhz: 1972, beside_mhz: 1956, tolerance: 2.0%}

  sgemm/blocked_1d/2048x2048x2048: {gflops: 15920, percent_of_cublas: 32.60, reference_us: 351.9, work: 17179869184, clock_mhz: 1978, beside_mhz: 1971, tolerance: 2.0%}

  sgemm/blocked_1d/4096x4096x4096: {gflops: 15120, percent_of_cublas: 29.39, reference_us: 2672, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/blocked_1d/512x512x512: {gflops: 4200, percent_of_cublas: 26.35, reference_us: 16.84, reference_noise: 6.1%, work: 268435456, clock_mhz: 1977, beside_mhz: 1954, tolerance: 2.0%}

  sgemm/blocked_2d/1000x1111x777: {gflops: 12620, percent_of_cublas: 44.20, reference_us: 60.45, work: 1726494000, clock_mhz: 1972, beside_mhz: 1943, tolerance: 2.0%}

  sgemm/blocked_2d/1024x1024x1024: {gflops: 12520, percent_of_cublas: 36.63, reference_us: 62.83, work: 2147483648, clock_mhz: 1977, beside_mhz: 1957, tolerance: 2.0%}

  sgemm/blocked_2d/2048x2048x2048: {gflops: 26090, percent_of_cublas: 53.39, reference_us: 351.6, work: 17179869184, clock_mhz: 1975, beside_mhz: 1973, tolerance: 2.0%}

  sgemm/blocked_2d/4096x4096x4096: {gflops: 26610, percent_of_cublas: 51.85, reference_us: 2678, work: 137438953472, clock_mhz: 1974, beside_mhz: 1975, tolerance: 2.0%}

  sgemm/blocked_2d/512x512x512: {gflops: 2883, percent_of_cublas: 18.21, reference_us: 16.96, reference_noise: 6.1%, work: 268435456, clock_mhz: 1980, beside_mhz: 1952, tolerance: 2.0%}

  sgemm/coalesced/1000x1111x777: {gflops: 5268, percent_of_cublas: 18.37, reference_us: 60.20, work: 1726494000, clock_mhz: 1973, beside_mhz: 1947, tolerance: 2.0%}

  sgemm/coalesced/1024x1024x1024: {gflops: 5635, percent_of_cublas: 16.34, reference_us: 62.26, work: 2147483648, clock_mhz: 1977, beside_mhz: 1962, tolerance: 2.0%}

  sgemm/coalesced/2048x2048x2048: {gflops: 6132, percent_of_cublas: 12.57, reference_us: 352.1, work: 17179869184, clock_mhz: 1979, beside_mhz: 1970, tolerance: 2.0%}

  sgemm/coalesced/512x512x512: {gflops: 4493, percent_of_cublas: 27.94, reference_us: 16.69, reference_noise: 6.1%, work: 268435456, clock_mhz: 1962, beside_mhz: 1953, tolerance: 2.0%}

  sgemm/double_buffered/2048x2048x2048: {gflops: 44830, percent_of_cublas: 91.52, reference_us: 350.7, work: 17179869184, clock_mhz: 1974, beside_mhz: 1975, tolerance: 2.0%}

  sgemm/hopper_split/1000x1111x777: {gflops: 50600, percent_of_cublas: 177.8, reference_us: 60.67, work: 1726494000, clock_mhz: 1870, beside_mhz: 1934, noise: 2.3%, tolerance: 2.3%}

  sgemm/hopper_split/1024x1024x1024: {gflops: 92820, percent_of_cublas: 272.4, reference_us: 63.03, work: 2147483648, clock_mhz: 1849, beside_mhz: 1954, noise: 2.6%, tolerance: 2.6%}

  sgemm/hopper_split/2048x2048x2048: {gflops: 176100, percent_of_cublas: 360.4, reference_us: 351.5, work: 17179869184, clock_mhz: 1728, beside_mhz: 1973, tolerance: 2.0%}

  sgemm/hopper_split/4096x4096x4096: {gflops: 218700, percent_of_cublas: 425.9, reference_us: 2677, work: 137438953472, clock_mhz: 1614, beside_mhz: 1978, tolerance: 2.0%}

  sgemm/hopper_split/512x512x512: {gflops: 17190, percent_of_cublas: 112.6, reference_us: 17.59, reference_noise: 8.0%, work: 268435456, clock_mhz: 1918, beside_mhz: 1955, noise: 3.2%, tolerance: 3.2%}

  sgemm/hopper_split/8192x8192x8192: {gflops: 231200, percent_of_cublas: 455.0, reference_us: 21640, work: 1099511627776, clock_mhz: 1521, beside_mhz: 1955, tolerance: 2.0%}

  sgemm/naive/1000x1111x777: {gflops: 1331, percent_of_cublas: 4.627, reference_us: 60.02, work: 1726494000, clock_mhz: 1978, beside_mhz: 1952, tolerance: 2.0%}

  sgemm/naive/1024x1024x1024: {gflops: 484.4, percent_of_cublas: 1.409, reference_us: 62.46, work: 2147483648, clock_mhz: 1979, beside_mhz: 1959, tolerance: 2.0%}

  sgemm/naive/512x512x512: {gflops: 480.2, percent_of_cublas: 2.997, reference_us: 16.75, reference_noise: 6.1%, work: 268435456, clock_mhz: 1979, beside_mhz: 1956, tolerance: 2.0%}

  sgemm/pipelined/1000x1111x777: {gflops: 22380, percent_of_cublas: 78.08, reference_us: 60.25, work: 1726494000, clock_mhz: 1970, beside_mhz: 1948, tolerance: 2.0%}

  sgemm/pipelined/1024x1024x1024: {gflops: 23590, percent_of_cublas: 69.15, reference_us: 62.94, work: 2147483648, clock_mhz: 1976, beside_mhz: 1958, tolerance: 2.0%}

  sgemm/pipelined/2048x2048x2048: {gflops: 51950, percent_of_cublas: 106.2, reference_us: 351.1, work: 17179869184, clock_mhz: 1970, beside_mhz: 1974, tolerance: 2.0%}

  sgemm/pipelined/4096x4096x4096: {gflops: 53180, percent_of_cublas: 103.5, reference_us: 2676, work: 137438953472, clock_mhz: 1978, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/pipelined/512x512x512: {gflops: 5504, percent_of_cublas: 34.93, reference_us: 17.04, reference_noise: 6.1%, work: 268435456, clock_mhz: 1980, beside_mhz: 1954, tolerance: 2.0%}

  sgemm/pipelined/8192x8192x8192: {gflops: 53540, percent_of_cublas: 104.2, reference_us: 21390, work: 1099511627776, clock_mhz: 1979, beside_mhz: 1979, tolerance: 2.0%}

  sgemm/tensor_split/1000x1111x777: {gflops: 35650, percent_of_cublas: 124.3, reference_us: 60.18, work: 1726494000, clock_mhz: 1867, beside_mhz: 1950, tolerance: 2.0%}

  sgemm/tensor_split/1024x1024x1024: {gflops: 45610, percent_of_cublas: 133.9, reference_us: 63.03, work: 2147483648, clock_mhz: 1847, beside_mhz: 1958, tolerance: 2.0%}

  sgemm/tensor_split/2048x2048x2048: {gflops: 102800, percent_of_cublas: 210.4, reference_us: 351.6, work: 17179869184, clock_mhz: 1806, beside_mhz: 1973, tolerance: 2.0%}

  sgemm/tensor_split/4096x4096x4096: {gflops: 118900, percent_of_cublas: 231.6, reference_us: 2678, work: 137438953472, clock_mhz: 1808, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/tensor_split/512x512x512: {gflops: 9626, percent_of_cublas: 62.69, reference_us: 17.48, reference_noise: 7.6%, work: 268435456, clock_mhz: 1880, beside_mhz: 1955, noise: 2.5%, tolerance: 2.5%}

  sgemm/tiled/1000x1111x777: {gflops: 7258, percent_of_cublas: 25.32, reference_us: 60.23, work: 1726494000, clock_mhz: 1972, beside_mhz: 1945, tolerance: 2.0%}

  sgemm/tiled/1024x1024x1024: {gflops: 7906, percent_of_cublas: 22.97, reference_us: 62.39, work: 2147483648, clock_mhz: 1975, beside_mhz: 1955, tolerance: 2.0%}

  sgemm/tiled/2048x2048x2048: {gflops: 8382, percent_of_cublas: 17.18, reference_us: 352.2, work: 17179869184, clock_mhz: 1978, beside_mhz: 1969, tolerance: 2.0%}

  sgemm/tiled/4096x4096x4096: {gflops: 8168, percent_of_cublas: 15.88, reference_us: 2672, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976, tolerance: 2.0%}

  sgemm/tiled/512x512x512: {gflops: 6564, percent_of_cublas: 41.20, reference_us: 16.85, reference_noise: 6.1%, work: 268435456, clock_mhz: 1965, beside_mhz: 1952, tolerance: 2.0%}

  sgemm/vectorized/1000x1111x777: {gflops: 13690, percent_of_cublas: 47.79, reference_us: 60.28, work: 1726494000, clock_mhz: 1975, beside_mhz: 1948, tolerance: 2.0%}

  sgemm/vectorized/1024x1024x1024: {gflops: 15120, percent_of_cublas: 44.18, reference_us: 62.74, work: 2147483648, clock_mhz: 1978, beside_mhz: 1960, tolerance: 2.0%}

  sgemm/vectorized/2048x2048x2048: {gflops: 38080, percent_of_cublas: 77.99, reference_us: 351.9, work: 17179869184, clock_mhz: 1975, beside_mhz: 1971, tolerance: 2.0%}

  sgemm/vectorized/4096x4096x4096: {gflops: 37990, percent_of_cublas: 73.99, reference_us: 2676, work: 137438953472, clock_mhz: 1977, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/vectorized/512x512x512: {gflops: 3640, percent_of_cublas: 22.92, reference_us: 16.90, reference_noise: 6.1%, work: 268435456, clock_mhz: 1979, beside_mhz: 1952, tolerance: 2.0%}

  sgemm/warp_tiled/1000x1111x777: {gflops: 15000, percent_of_cublas: 52.38, reference_us: 60.30, work: 1726494000, clock_mhz: 1973, beside_mhz: 1947, tolerance: 2.0%}

  sgemm/warp_tiled/1024x1024x1024: {gflops: 16140, percent_of_cublas: 47.14, reference_us: 62.71, work: 2147483648, clock_mhz: 1978, beside_mhz: 1959, tolerance: 2.0%}

  sgemm/warp_tiled/2048x2048x2048: {gflops: 42500, percent_of_cublas: 86.93, reference_us: 351.4, work: 17179869184, clock_mhz: 1975, beside_mhz: 1974, tolerance: 2.0%}

  sgemm/warp_tiled/4096x4096x4096: {gflops: 42370, percent_of_cublas: 82.51, reference_us: 2676, work: 137438953472, clock_mhz: 1978, beside_mhz: 1977, tolerance: 2.0%}

  sgemm/warp_tiled/512x512x512: {gflops: 3898, percent_of_cublas: 24.45, reference_us: 16.84, reference_noise: 6.1%, work: 268435456, clock_mhz: 1980, beside_mhz: 1952, tolerance: 2.0%}

  sgemm_fallback/gaussian_kernel/2048x2048x2048: {gflops: 48030, percent_of_cublas: 97.93, reference_us: 350.3, work: 17179869184, clock_mhz: 1977, beside_mhz: 1978, tolerance: 2.0%}

  sgemm_fallback/heavy_tailed/2048x2048x2048: {gflops: 47780, percent_of_cublas: 97.62, reference_us: 351.0, work: 17179869184, clock_mhz: 1969, beside_mhz: 1975, tolerance: 2.0%}

  sgemm_fallback/infinite/2048x2048x2048: {gflops: 176700, percent_of_cublas: 361.4, reference_us: 351.5, work: 17179869184, clock_mhz: 1826, beside_mhz: 1973, tolerance: 2.0%}

  sgemm_fallback/peaked/2048x2048x2048: {gflops: 185900, percent_of_cublas: 380.3, reference_us: 351.5, work: 17179869184, clock_mhz: 1829, beside_mhz: 1973, tolerance: 2.0%}

  sgemm_fallback/scaled_along_k/2048x2048x2048: {gflops: 47800, percent_of_cublas: 97.65, reference_us: 351.0, work: 17179869184, clock_mhz: 1970, beside_mhz: 1975, tolerance: 2.0%}

  sgemm_tile/shared/16x16/1024x1024x1024: {gflops: 7569, percent_of_cublas: 21.99, reference_us: 62.38, work: 2147483648, clock_mhz: 1975, beside_mhz: 1959, tolerance: 2.0%}

  sgemm_tile/shared/32x32/1024x1024x1024: {gflops: 7904, percent_of_cublas: 22.98, reference_us: 62.43, work: 2147483648, clock_mhz: 1975, beside_mhz: 1956, tolerance: 2.0%}

  sgemm_tile/shared/8x32/1024x1024x1024: {gflops: 7778, percent_of_cublas: 22.57, reference_us: 62.32, work: 2147483648, clock_mhz: 1974, beside_mhz: 1958, tolerance: 2.0%}

  sgemm_tile/shared/8x8/1024x1024x1024: {gflops: 4920, percent_of_cublas: 14.30, reference_us: 62.43, work: 2147483648, clock_mhz: 1976, beside_mhz: 1958, tolerance: 2.0%}

  sgemm_tile/shared/by_column/1024x1024x1024: {gflops: 480.9, percent_of_cublas: 1.399, reference_us: 62.49, work: 2147483648, clock_mhz: 1979, beside_mhz: 1956, tolerance: 2.0%}

  sgemm_tile/shared/by_column_padded/1024x1024x1024: {gflops: 7926, percent_of_cublas: 23.03, reference_us: 62.40, work: 2147483648, clock_mhz: 1975, beside_mhz: 1958, tolerance: 2.0%}

  transfer/overlapped/4194304: {gbps: 67.63, percent_of_copies: 124.6, reference_us: 927.0, work: 50331648, tolerance: 25.0%}

  transfer/pageable/4194304: {gbps: 9.651, percent_of_copies: 99.63, reference_us: 5196, work: 50331648, tolerance: 25.0%}

  transfer/pinned/4194304: {gbps: 53.37, percent_of_copies: 98.03, reference_us: 924.5, work: 50331648, tolerance: 25.0%}

  transpose/naive/8192x8192: {gbps: 558.1, percent_of_cublas: 14.67, reference_us: 141.1, work: 536870912, clock_mhz: 1977, beside_mhz: 1944, tolerance: 2.0%}

  transpose/naive/in_l2/2048x1024: {gbps: 446.4, percent_of_cublas: 14.93, reference_us: 44.87, work: 134217728, clock_mhz: 1979, beside_mhz: 1967, tolerance: 2.0%}

  transpose/padded/8192x8192: {gbps: 3515, percent_of_cublas: 92.62, reference_us: 141.5, work: 536870912, clock_mhz: 1960, beside_mhz: 1958, tolerance: 2.0%}

  transpose/padded/in_l2/2048x1024: {gbps: 2645, percent_of_cublas: 88.23, reference_us: 44.77, work: 134217728, clock_mhz: 1967, beside_mhz: 1967, tolerance: 2.0%}

  transpose/tiled/8192x8192: {gbps: 1757, percent_of_cublas: 46.41, reference_us: 141.8, work: 536870912, clock_mhz: 1973, beside_mhz: 1947, tolerance: 2.0%}

  transpose/tiled/in_l2/2048x1024: {gbps: 1351, percent_of_cublas: 45.25, reference_us: 44.95, work: 134217728, clock_mhz: 1977, beside_mhz: 1967, tolerance: 2.0%}

  transpose/vectorized/8192x8192: {gbps: 4065, percent_of_cublas: 107.1, reference_us: 141.5, work: 536870912, clock_mhz: 1971, beside_mhz: 1957, tolerance: 2.0%}

  transpose/vectorized/against_copy/8192x8192: {gbps: 4062, percent_of_device_copy: 94.92, reference_us: 125.5, work: 536870912, clock_mhz: 1972, beside_mhz: 1974, tolerance: 2.0%}
