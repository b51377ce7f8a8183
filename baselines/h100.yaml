# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 1
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded: {date: 2026-12-29, commit: "44b27fa", card: id-962270ea7aee, method: paired-events-cold-2, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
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
  sgemm/auto/1000x1000x1000: {gflops: 79900, percent_of_cublas: 244.0, reference_us: 61.08, work: 2000000000, clock_mhz: 1866, beside_mhz: 1959, noise: 2.6%, tolerance: 2.6%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/1024x1024x1024: {gflops: 89030, percent_of_cublas: 259.3, reference_us: 62.55, work: 2147483648, clock_mhz: 1861, beside_mhz: 1964, noise: 2.6%, tolerance: 2.6%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/128x128x65536: {gflops: 39270, percent_of_cublas: 128.7, reference_us: 70.38, work: 2147483648, clock_mhz: 1938, beside_mhz: 1942, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/16x4096x4096: {gflops: 18350, percent_of_cublas: 270.4, reference_us: 79.11, work: 536870912, clock_mhz: 1949, beside_mhz: 1959, noise: 2.4%, tolerance: 2.4%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/1x4096x4096: {gflops: 1280, percent_of_cublas: 100.4, reference_us: 26.32, reference_noise: 5.0%, work: 33554432, clock_mhz: 1964, beside_mhz: 1963, noise: 2.5%, tolerance: 2.5%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/2048x2048x2048: {gflops: 167800, percent_of_cublas: 343.4, reference_us: 351.6, work: 17179869184, clock_mhz: 1722, beside_mhz: 1975, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/256x256x256: {gflops: 5571, percent_of_cublas: 195.2, reference_us: 11.76, reference_noise: 7.4%, work: 33554432, clock_mhz: 1961, beside_mhz: 1964, noise: 5.8%, tolerance: 5.8%, card: id-a8e1dd3c1553, reason: "a fifth less time, so the same noise is a larger share of it"}
  sgemm/auto/4095x4095x4095: {gflops: 189400, percent_of_cublas: 394.3, reference_us: 2859, work: 137338314750, clock_mhz: 1636, beside_mhz: 1979, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/4096x11008x4096: {gflops: 214400, percent_of_cublas: 428.1, reference_us: 7376, work: 369367187456, clock_mhz: 1517, beside_mhz: 1967, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/4096x4096x4096: {gflops: 207600, percent_of_cublas: 403.4, reference_us: 2670, work: 137438953472, clock_mhz: 1596, beside_mhz: 1981, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/512x512x512: {gflops: 21310, percent_of_cublas: 136.5, reference_us: 17.19, reference_noise: 6.0%, work: 268435456, clock_mhz: 1946, beside_mhz: 1953, noise: 3.6%, tolerance: 3.6%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/auto/8192x1x4096: {gflops: 1426, percent_of_cublas: 125.6, reference_us: 59.09, reference_noise: 4.2%, work: 67108864, clock_mhz: 1966, beside_mhz: 1965, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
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
  sgemm/double_buffered/2048x2048x2048: {gflops: 44950, percent_of_cublas: 91.62, reference_us: 350.1, work: 17179869184, clock_mhz: 1978, beside_mhz: 1979, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/1000x1111x777: {gflops: 46320, percent_of_cublas: 161.9, reference_us: 60.33, work: 1726494000, clock_mhz: 1878, beside_mhz: 1935, noise: 2.2%, tolerance: 2.2%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/1024x1024x1024: {gflops: 89360, percent_of_cublas: 260.0, reference_us: 62.49, work: 2147483648, clock_mhz: 1860, beside_mhz: 1961, noise: 2.6%, tolerance: 2.6%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/2048x2048x2048: {gflops: 167900, percent_of_cublas: 343.3, reference_us: 351.3, work: 17179869184, clock_mhz: 1723, beside_mhz: 1975, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/4096x4096x4096: {gflops: 207300, percent_of_cublas: 403.1, reference_us: 2673, work: 137438953472, clock_mhz: 1593, beside_mhz: 1978, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/512x512x512: {gflops: 16360, percent_of_cublas: 108.1, reference_us: 17.74, reference_noise: 5.9%, work: 268435456, clock_mhz: 1922, beside_mhz: 1956, noise: 3.1%, tolerance: 3.1%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/hopper_split/8192x8192x8192: {gflops: 218600, percent_of_cublas: 427.8, reference_us: 21520, clock_mhz: 1517, tolerance: 2.0%}
  sgemm/naive/1000x1111x777: {gflops: 1331, percent_of_cublas: 4.597, reference_us: 59.62, tolerance: 2.0%}
  sgemm/naive/1024x1024x1024: {gflops: 484.4, percent_of_cublas: 1.388, reference_us: 61.54, tolerance: 2.0%}
  sgemm/naive/512x512x512: {gflops: 480.3, percent_of_cublas: 3.045, reference_us: 17.02, reference_noise: 5.9%, tolerance: 2.0%}
  sgemm/pipelined/1000x1111x777: {gflops: 22450, percent_of_cublas: 77.64, reference_us: 59.71, work: 1726494000, clock_mhz: 1979, beside_mhz: 1964, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/1024x1024x1024: {gflops: 23620, percent_of_cublas: 68.62, reference_us: 62.39, work: 2147483648, clock_mhz: 1977, beside_mhz: 1965, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/2048x2048x2048: {gflops: 52080, percent_of_cublas: 106.1, reference_us: 350.0, work: 17179869184, clock_mhz: 1976, beside_mhz: 1979, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/4096x4096x4096: {gflops: 53260, percent_of_cublas: 103.0, reference_us: 2658, tolerance: 2.0%}
  sgemm/pipelined/512x512x512: {gflops: 5491, percent_of_cublas: 34.65, reference_us: 16.94, reference_noise: 6.0%, work: 268435456, clock_mhz: 1982, beside_mhz: 1965, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/pipelined/8192x8192x8192: {gflops: 53990, percent_of_cublas: 103.3, reference_us: 21030, work: 1099511627776, clock_mhz: 1997, beside_mhz: 1997, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/1000x1111x777: {gflops: 34750, percent_of_cublas: 120.4, reference_us: 59.82, work: 1726494000, clock_mhz: 1875, beside_mhz: 1955, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/1024x1024x1024: {gflops: 46100, percent_of_cublas: 133.9, reference_us: 62.39, work: 2147483648, clock_mhz: 1861, beside_mhz: 1967, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/2048x2048x2048: {gflops: 101700, percent_of_cublas: 206.7, reference_us: 349.0, work: 17179869184, clock_mhz: 1820, beside_mhz: 1985, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/4096x4096x4096: {gflops: 119100, percent_of_cublas: 231.1, reference_us: 2667, work: 137438953472, clock_mhz: 1829, beside_mhz: 1984, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm/tensor_split/512x512x512: {gflops: 9776, percent_of_cublas: 63.18, reference_us: 17.35, reference_noise: 6.1%, work: 268435456, clock_mhz: 1887, beside_mhz: 1962, noise: 2.5%, tolerance: 2.5%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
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
  sgemm_fallback/gaussian_kernel/2048x2048x2048: {gflops: 47630, percent_of_cublas: 97.17, reference_us: 350.5, work: 17179869184, clock_mhz: 1978, beside_mhz: 1979, tolerance: 2.0%, card: id-a8e1dd3c1553}
  sgemm_fallback/heavy_tailed/2048x2048x2048: {gflops: 47200, percent_of_cublas: 96.81, reference_us: 352.4, work: 17179869184, clock_mhz: 1965, beside_mhz: 1972, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm_fallback/infinite/2048x2048x2048: {gflops: 170400, percent_of_cublas: 347.7, reference_us: 350.4, work: 17179869184, clock_mhz: 1839, beside_mhz: 1979, tolerance: 2.0%, card: id-a8e1dd3c1553, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm_fallback/peaked/2048x2048x2048: {gflops: 169700, percent_of_cublas: 347.2, reference_us: 351.5, work: 17179869184, clock_mhz: 1831, beside_mhz: 1974, tolerance: 2.0%, card: id-8fe87e4ea651, reason: "faster kernels, measured on another card: each tolerance follows the noise there"}
  sgemm_fallback/scaled_along_k/2048x2048x2048: {gflops: 47380, percent_of_cublas: 96.85, reference_us: 351.2, work: 17179869184, clock_mhz: 1969, beside_mhz: 1975, tolerance: 2.0%, card: id-a8e1dd3c1553}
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
