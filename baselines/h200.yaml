# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H200, arch: sm_90}
recorded: {date: 2026-12-29, commit: "8c60da7", card: id-5d0c2c2801bf, method: paired-events-cold-2, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
reason: "a new method, which times each case in several placements"
controls:
  compute/long: {us: 2845}
  compute/short: {us: 145.6}
  memory/long: {us: 1038}
  memory/short: {us: 69.84}
cases:
  copy/rows/packed/40000x1001: {gbps: 3984, percent_of_device_copy: 97.26, reference_us: 78.20, tolerance: 2.0%}
  copy/rows/pitched/40000x1001: {gbps: 4110, percent_of_device_copy: 100.1, reference_us: 78.03, tolerance: 2.0%}
  copy/stride_1/33554432: {gbps: 4218, percent_of_device_copy: 99.23, reference_us: 63.16, tolerance: 2.0%}
  copy/stride_32/33554432: {gbps: 153.6, percent_of_device_copy: 3.618, reference_us: 63.22, tolerance: 2.0%}
  copy/stride_8/33554432: {gbps: 362.5, percent_of_device_copy: 8.574, reference_us: 63.50, tolerance: 2.0%}
  launches/graph/256x1024: {us: 318.0, percent_of_cublas: 452.2, reference_us: 1438, tolerance: 25.0%}
  launches/separate/256x1024: {us: 1475, percent_of_cublas: 98.29, reference_us: 1449, tolerance: 25.0%}
  saxpy/bf16/134217728: {gbps: 4396, percent_of_cublas: 223.6, reference_us: 409.6, tolerance: 2.0%}
  saxpy/grid_stride/134217728: {gbps: 3696, percent_of_cublas: 110.0, reference_us: 479.4, tolerance: 2.0%}
  saxpy/scalar/134217728: {gbps: 3500, percent_of_cublas: 104.2, reference_us: 479.3, tolerance: 2.0%}
  saxpy/vectorized/134217728: {gbps: 4389, percent_of_cublas: 130.6, reference_us: 479.2, tolerance: 2.0%}
  sgemm/auto/1000x1000x1000: {gflops: 83450, percent_of_cublas: 260.4, reference_us: 62.42, work: 2000000000, clock_mhz: 1874, beside_mhz: 1972, noise: 2.6%, tolerance: 2.6%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/1024x1024x1024: {gflops: 93530, percent_of_cublas: 275.8, reference_us: 63.33, work: 2147483648, clock_mhz: 1862, beside_mhz: 1968, noise: 2.7%, tolerance: 2.7%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/128x128x65536: {gflops: 40260, percent_of_cublas: 129.8, reference_us: 69.25, work: 2147483648, clock_mhz: 1959, beside_mhz: 1966, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/16x4096x4096: {gflops: 24880, percent_of_cublas: 375.2, reference_us: 80.96, work: 536870912, clock_mhz: 1944, beside_mhz: 1972, noise: 2.7%, tolerance: 2.7%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/1x4096x4096: {gflops: 1699, percent_of_cublas: 101.1, reference_us: 19.97, reference_noise: 5.6%, work: 33554432, clock_mhz: 1979, beside_mhz: 1973, noise: 2.8%, tolerance: 2.8%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/2048x2048x2048: {gflops: 176700, percent_of_cublas: 359.1, reference_us: 349.1, work: 17179869184, clock_mhz: 1743, beside_mhz: 1985, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/256x256x256: {gflops: 5584, percent_of_cublas: 191.2, reference_us: 11.49, reference_noise: 7.5%, work: 33554432, clock_mhz: 1981, beside_mhz: 1983, noise: 5.8%, tolerance: 5.8%, card: id-c01cd6923514, reason: "a fifth less time, so the same noise is a larger share of it"}
  sgemm/auto/4095x4095x4095: {gflops: 202100, percent_of_cublas: 422.5, reference_us: 2871, work: 137338314750, clock_mhz: 1682, beside_mhz: 1986, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/4096x11008x4096: {gflops: 231500, percent_of_cublas: 460.3, reference_us: 7343, work: 369367187456, clock_mhz: 1578, beside_mhz: 1986, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/4096x4096x4096: {gflops: 223200, percent_of_cublas: 434.4, reference_us: 2674, work: 137438953472, clock_mhz: 1650, beside_mhz: 1988, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/512x512x512: {gflops: 21230, percent_of_cublas: 134.2, reference_us: 16.96, reference_noise: 6.1%, work: 268435456, clock_mhz: 1961, beside_mhz: 1965, noise: 3.6%, tolerance: 3.6%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/8192x1x4096: {gflops: 2022, percent_of_cublas: 143.6, reference_us: 47.64, work: 67108864, clock_mhz: 1980, beside_mhz: 1980, noise: 2.3%, tolerance: 2.3%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/8192x8192x8192: {gflops: 236900, percent_of_cublas: 460.5, reference_us: 21380, work: 1099511627776, clock_mhz: 1571, beside_mhz: 1986, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/blocked_1d/1000x1111x777: {gflops: 8666, percent_of_cublas: 30.07, reference_us: 59.90, tolerance: 2.0%}
  sgemm/blocked_1d/1024x1024x1024: {gflops: 14900, percent_of_cublas: 43.14, reference_us: 62.19, tolerance: 2.0%}
  sgemm/blocked_1d/2048x2048x2048: {gflops: 15960, percent_of_cublas: 32.66, reference_us: 351.6, tolerance: 2.0%}
  sgemm/blocked_1d/4096x4096x4096: {gflops: 15130, percent_of_cublas: 29.41, reference_us: 2672, tolerance: 2.0%}
  sgemm/blocked_1d/512x512x512: {gflops: 4201, percent_of_cublas: 26.44, reference_us: 16.89, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/blocked_2d/1000x1111x777: {gflops: 12520, percent_of_cublas: 43.50, reference_us: 59.99, tolerance: 2.0%}
  sgemm/blocked_2d/1024x1024x1024: {gflops: 12450, percent_of_cublas: 36.21, reference_us: 62.44, tolerance: 2.0%}
  sgemm/blocked_2d/2048x2048x2048: {gflops: 26120, percent_of_cublas: 53.47, reference_us: 351.8, tolerance: 2.0%}
  sgemm/blocked_2d/4096x4096x4096: {gflops: 26650, percent_of_cublas: 51.93, reference_us: 2678, tolerance: 2.0%}
  sgemm/blocked_2d/512x512x512: {gflops: 2869, percent_of_cublas: 17.79, reference_us: 16.64, reference_noise: 6.1%, tolerance: 2.0%}
  sgemm/coalesced/1000x1111x777: {gflops: 5270, percent_of_cublas: 18.23, reference_us: 59.71, tolerance: 2.0%}
  sgemm/coalesced/1024x1024x1024: {gflops: 5630, percent_of_cublas: 16.32, reference_us: 62.25, tolerance: 2.0%}
  sgemm/coalesced/2048x2048x2048: {gflops: 6148, percent_of_cublas: 12.61, reference_us: 352.4, tolerance: 2.0%}
  sgemm/coalesced/512x512x512: {gflops: 4499, percent_of_cublas: 28.22, reference_us: 16.84, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/double_buffered/2048x2048x2048: {gflops: 45030, percent_of_cublas: 91.54, reference_us: 349.2, work: 17179869184, clock_mhz: 1982, beside_mhz: 1983, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/1000x1111x777: {gflops: 49230, percent_of_cublas: 171.8, reference_us: 60.24, work: 1726494000, clock_mhz: 1894, beside_mhz: 1957, noise: 2.3%, tolerance: 2.3%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/1024x1024x1024: {gflops: 93740, percent_of_cublas: 276.5, reference_us: 63.34, work: 2147483648, clock_mhz: 1862, beside_mhz: 1969, noise: 2.6%, tolerance: 2.6%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/2048x2048x2048: {gflops: 176800, percent_of_cublas: 359.5, reference_us: 349.3, work: 17179869184, clock_mhz: 1741, beside_mhz: 1982, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/4096x4096x4096: {gflops: 223200, percent_of_cublas: 434.5, reference_us: 2675, work: 137438953472, clock_mhz: 1649, beside_mhz: 1987, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/512x512x512: {gflops: 16670, percent_of_cublas: 107.2, reference_us: 17.25, reference_noise: 6.5%, work: 268435456, clock_mhz: 1930, beside_mhz: 1967, noise: 3.1%, tolerance: 3.1%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/8192x8192x8192: {gflops: 236500, percent_of_cublas: 461.7, reference_us: 21460, work: 1099511627776, clock_mhz: 1569, beside_mhz: 1980, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/naive/1000x1111x777: {gflops: 1330, percent_of_cublas: 4.613, reference_us: 59.85, tolerance: 2.0%}
  sgemm/naive/1024x1024x1024: {gflops: 484.3, percent_of_cublas: 1.402, reference_us: 62.15, tolerance: 2.0%}
  sgemm/naive/512x512x512: {gflops: 480.7, percent_of_cublas: 3.021, reference_us: 16.87, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/pipelined/1000x1111x777: {gflops: 22350, percent_of_cublas: 78.18, reference_us: 60.38, work: 1726494000, clock_mhz: 1973, beside_mhz: 1952, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/1024x1024x1024: {gflops: 23760, percent_of_cublas: 69.73, reference_us: 63.01, work: 2147483648, clock_mhz: 1986, beside_mhz: 1973, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/2048x2048x2048: {gflops: 52260, percent_of_cublas: 106.2, reference_us: 349.2, work: 17179869184, clock_mhz: 1979, beside_mhz: 1983, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/4096x4096x4096: {gflops: 53440, percent_of_cublas: 104.1, reference_us: 2676, work: 137438953472, clock_mhz: 1987, beside_mhz: 1986, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/512x512x512: {gflops: 5540, percent_of_cublas: 34.75, reference_us: 16.84, reference_noise: 6.1%, work: 268435456, clock_mhz: 1988, beside_mhz: 1965, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/8192x8192x8192: {gflops: 53720, percent_of_cublas: 104.4, reference_us: 21370, work: 1099511627776, clock_mhz: 1987, beside_mhz: 1986, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/1000x1111x777: {gflops: 35860, percent_of_cublas: 124.9, reference_us: 60.12, work: 1726494000, clock_mhz: 1874, beside_mhz: 1960, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/1024x1024x1024: {gflops: 47370, percent_of_cublas: 139.8, reference_us: 63.36, work: 2147483648, clock_mhz: 1862, beside_mhz: 1970, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/2048x2048x2048: {gflops: 104300, percent_of_cublas: 212.7, reference_us: 350.4, work: 17179869184, clock_mhz: 1811, beside_mhz: 1978, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/4096x4096x4096: {gflops: 121300, percent_of_cublas: 236.2, reference_us: 2676, work: 137438953472, clock_mhz: 1824, beside_mhz: 1986, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/512x512x512: {gflops: 9861, percent_of_cublas: 62.97, reference_us: 17.14, reference_noise: 10.8%, work: 268435456, clock_mhz: 1885, beside_mhz: 1966, noise: 2.5%, tolerance: 2.5%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tiled/1000x1111x777: {gflops: 7270, percent_of_cublas: 25.20, reference_us: 59.84, tolerance: 2.0%}
  sgemm/tiled/1024x1024x1024: {gflops: 7908, percent_of_cublas: 22.88, reference_us: 62.13, tolerance: 2.0%}
  sgemm/tiled/2048x2048x2048: {gflops: 8385, percent_of_cublas: 17.18, reference_us: 352.0, tolerance: 2.0%}
  sgemm/tiled/4096x4096x4096: {gflops: 8171, percent_of_cublas: 15.88, reference_us: 2671, tolerance: 2.0%}
  sgemm/tiled/512x512x512: {gflops: 6598, percent_of_cublas: 41.29, reference_us: 16.80, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/vectorized/1000x1111x777: {gflops: 13540, percent_of_cublas: 47.08, reference_us: 60.02, tolerance: 2.0%}
  sgemm/vectorized/1024x1024x1024: {gflops: 15080, percent_of_cublas: 43.97, reference_us: 62.60, tolerance: 2.0%}
  sgemm/vectorized/2048x2048x2048: {gflops: 38200, percent_of_cublas: 78.30, reference_us: 352.1, tolerance: 2.0%}
  sgemm/vectorized/4096x4096x4096: {gflops: 38030, percent_of_cublas: 74.04, reference_us: 2676, tolerance: 2.0%}
  sgemm/vectorized/512x512x512: {gflops: 3635, percent_of_cublas: 22.90, reference_us: 16.91, reference_noise: 6.0%, tolerance: 2.0%}
  sgemm/warp_tiled/1000x1111x777: {gflops: 14920, percent_of_cublas: 51.89, reference_us: 60.03, tolerance: 2.0%}
  sgemm/warp_tiled/1024x1024x1024: {gflops: 16130, percent_of_cublas: 46.93, reference_us: 62.50, tolerance: 2.0%}
  sgemm/warp_tiled/2048x2048x2048: {gflops: 42440, percent_of_cublas: 86.90, reference_us: 351.8, tolerance: 2.0%}
  sgemm/warp_tiled/4096x4096x4096: {gflops: 42370, percent_of_cublas: 82.46, reference_us: 2675, tolerance: 2.0%}
  sgemm/warp_tiled/512x512x512: {gflops: 3894, percent_of_cublas: 24.62, reference_us: 16.97, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm_fallback/gaussian_kernel/2048x2048x2048: {gflops: 48280, percent_of_cublas: 98.05, reference_us: 348.9, work: 17179869184, clock_mhz: 1985, beside_mhz: 1986, tolerance: 2.0%, card: id-c01cd6923514}
  sgemm_fallback/heavy_tailed/2048x2048x2048: {gflops: 47950, percent_of_cublas: 97.58, reference_us: 349.6, work: 17179869184, clock_mhz: 1978, beside_mhz: 1982, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm_fallback/infinite/2048x2048x2048: {gflops: 178900, percent_of_cublas: 363.1, reference_us: 348.7, work: 17179869184, clock_mhz: 1845, beside_mhz: 1985, tolerance: 2.0%, card: id-c01cd6923514, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm_fallback/peaked/2048x2048x2048: {gflops: 177600, percent_of_cublas: 362.1, reference_us: 350.3, work: 17179869184, clock_mhz: 1838, beside_mhz: 1981, tolerance: 2.0%, card: id-f95ee7fd45e3, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm_fallback/scaled_along_k/2048x2048x2048: {gflops: 48080, percent_of_cublas: 97.71, reference_us: 349.1, work: 17179869184, clock_mhz: 1978, beside_mhz: 1983, tolerance: 2.0%, card: id-c01cd6923514}
  sgemm_tile/shared/16x16/1024x1024x1024: {gflops: 7576, percent_of_cublas: 21.91, reference_us: 62.10, tolerance: 2.0%}
  sgemm_tile/shared/32x32/1024x1024x1024: {gflops: 7903, percent_of_cublas: 22.87, reference_us: 62.15, tolerance: 2.0%}
  sgemm_tile/shared/8x32/1024x1024x1024: {gflops: 7786, percent_of_cublas: 22.53, reference_us: 62.13, tolerance: 2.0%}
  sgemm_tile/shared/8x8/1024x1024x1024: {gflops: 4923, percent_of_cublas: 14.26, reference_us: 62.19, tolerance: 2.0%}
  sgemm_tile/shared/by_column/1024x1024x1024: {gflops: 480.8, percent_of_cublas: 1.389, reference_us: 62.02, tolerance: 2.0%}
  sgemm_tile/shared/by_column_padded/1024x1024x1024: {gflops: 7921, percent_of_cublas: 22.99, reference_us: 62.32, tolerance: 2.0%}
  transfer/overlapped/4194304: {gbps: 61.42, percent_of_copies: 120.6, reference_us: 988.0, tolerance: 25.0%}
  transfer/pageable/4194304: {gbps: 5.415, percent_of_copies: 101.1, reference_us: 9397, tolerance: 25.0%}
  transfer/pinned/4194304: {gbps: 49.61, percent_of_copies: 97.93, reference_us: 993.5, tolerance: 25.0%}
  transpose/naive/8192x8192: {gbps: 559.7, percent_of_cublas: 14.47, reference_us: 138.8, tolerance: 2.0%}
  transpose/naive/in_l2/2048x1024: {gbps: 451.5, percent_of_cublas: 14.79, reference_us: 43.97, tolerance: 2.0%}
  transpose/padded/8192x8192: {gbps: 3514, percent_of_cublas: 90.95, reference_us: 138.9, tolerance: 2.0%}
  transpose/padded/in_l2/2048x1024: {gbps: 2662, percent_of_cublas: 87.22, reference_us: 43.98, noise: 2.6%, tolerance: 2.6%}
  transpose/tiled/8192x8192: {gbps: 1761, percent_of_cublas: 45.52, reference_us: 138.8, tolerance: 2.0%}
  transpose/tiled/in_l2/2048x1024: {gbps: 1355, percent_of_cublas: 44.40, reference_us: 43.98, tolerance: 2.0%}
  transpose/vectorized/8192x8192: {gbps: 4065, percent_of_cublas: 105.2, reference_us: 139.0, tolerance: 2.0%}
  transpose/vectorized/against_copy/8192x8192: {gbps: 4065, percent_of_device_copy: 94.84, reference_us: 125.3, tolerance: 2.0%}
