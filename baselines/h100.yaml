# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 2
device: {name: NVIDIA H100 80GB HBM3, arch: sm_90}
recorded:
  date: 2027-01-02
  card: id-09e22e27e481
  method: paired-events-cold-2
  copies: "13.0"
  cublas: 13.1.0
  cuda: "13.0"
  device_copy: "13.0"
  driver: "13.0"
  nvcc: 13.0.88
  runs: 5
reason: "recorded whole on one card, so that every line has its work and clocks"
controls:
  compute/long: {us: 2843, clock_mhz: 1980}
  compute/short: {us: 145.8, clock_mhz: 1978}
  memory/long: {us: 1156, clock_mhz: 1979}
  memory/short: {us: 77.04, clock_mhz: 1979}
cases:
  copy/rows/packed/40000x1001:
    speed: {gbps: 2955, percent_of_device_copy: 98.91, tolerance: 2.0%}
    warm: {us: 112, tolerance: 3.0%, clock_mhz: 1973, card: id-179c81c93568}
    launch: {host_us: 3.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 107.2, work: 320320000, clock_mhz: 1977, beside_mhz: 1978}

  copy/rows/pitched/40000x1001:
    speed: {gbps: 3003, percent_of_device_copy: 100.6, tolerance: 2.0%}
    warm: {us: 111.6, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 107.3, work: 320320000, clock_mhz: 1976, beside_mhz: 1977}

  copy/stride_1/33554432:
    speed: {gbps: 3086, percent_of_device_copy: 100.1, tolerance: 2.0%}
    warm: {us: 92.08, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 87.07, work: 268435456, clock_mhz: 1977, beside_mhz: 1978}

  copy/stride_32/33554432:
    speed: {gbps: 121.1, percent_of_device_copy: 3.926, tolerance: 2.0%}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 87.04, work: 268435456, clock_mhz: 1979, beside_mhz: 1977}

  copy/stride_8/33554432:
    speed: {gbps: 251.3, percent_of_device_copy: 8.153, tolerance: 2.0%}
    warm: {us: 1075, tolerance: 3.0%, clock_mhz: 1980, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 87.09, work: 268435456, clock_mhz: 1978, beside_mhz: 1976}

  launches/graph/256x1024:
    speed: {us: 424.3, percent_of_cublas: 177.8, tolerance: 25.0%}
    launch: {host_us: 59, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0.3141, repeatable: true, capturable: false}
    basis: {reference_us: 754.2}

  launches/separate/256x1024:
    speed: {us: 747.2, percent_of_cublas: 98.88, tolerance: 25.0%}
    launch: {host_us: 1107, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0.3141, repeatable: true, capturable: true}
    basis: {reference_us: 738.9}

  saxpy/bf16/134217728:
    speed: {gbps: 3113, percent_of_cublas: 169.6, tolerance: 2.0%}
    warm: {us: 266.3, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 438.8, work: 805306368, clock_mhz: 1978, beside_mhz: 1978}

  saxpy/grid_stride/134217728:
    speed: {gbps: 2783, percent_of_cublas: 101.6, tolerance: 2.0%}
    warm: {us: 585.2, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 4.5, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 588.0, work: 1610612736, clock_mhz: 1978, beside_mhz: 1978}

  saxpy/scalar/134217728:
    speed: {gbps: 2778, percent_of_cublas: 101.5, tolerance: 2.0%}
    warm: {us: 585.9, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 588.2, work: 1610612736, clock_mhz: 1979, beside_mhz: 1978}

  saxpy/vectorized/134217728:
    speed: {gbps: 3091, percent_of_cublas: 112.9, tolerance: 2.0%}
    warm: {us: 529, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 588.1, work: 1610612736, clock_mhz: 1978, beside_mhz: 1978}

  sgemm/auto/1000x1000x1000:
    speed: {gflops: 82630, percent_of_cublas: 253.2, tolerance: 2.6%, noise: 2.6%}
    warm: {us: 20.28, tolerance: 3.0%, clock_mhz: 1833, gap_us: 1.948, card: id-179c81c93568}
    launch: {host_us: 10.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.723, repeatable: true, capturable: true}
    basis: {reference_us: 61.29, work: 2000000000, clock_mhz: 1864, beside_mhz: 1957}

  sgemm/auto/1024x1024x1024:
    speed: {gflops: 89850, percent_of_cublas: 262.0, tolerance: 2.6%, noise: 2.6%}
    warm: {us: 20.27, tolerance: 3.0%, clock_mhz: 1827, gap_us: 1.962, card: id-179c81c93568}
    launch: {host_us: 10.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.718, repeatable: true, capturable: true}
    basis: {reference_us: 62.62, work: 2147483648, clock_mhz: 1860, beside_mhz: 1957}

  sgemm/auto/128x128x65536:
    speed: {gflops: 57670, percent_of_cublas: 190.3, tolerance: 2.2%, noise: 2.2%}
    warm: {us: 35, tolerance: 3.0%, clock_mhz: 1799, card: id-1a01afad4226}
    launch: {host_us: 9.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.518, repeatable: true, capturable: true}
    basis: {reference_us: 70.88, work: 2147483648, clock_mhz: 1830, beside_mhz: 1953}
    card: id-0669ab9441d7
    reason: "faster code, with the tolerance of its own runs"

  sgemm/auto/16x4096x4096:
    speed: {gflops: 18750, percent_of_cublas: 280.0, tolerance: 2.4%, noise: 2.4%}
    warm: {us: 28.34, tolerance: 3.0%, clock_mhz: 1970, card: id-b12ac20eb6e1}
    launch: {host_us: 5.3, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.836, repeatable: true, capturable: true}
    basis: {reference_us: 80.17, work: 536870912, clock_mhz: 1944, beside_mhz: 1958}
    card: id-1a01afad4226

  sgemm/auto/1x4096x4096:
    speed: {gflops: 1267, percent_of_cublas: 100.4, tolerance: 2.5%, noise: 2.5%}
    warm: {us: 25.38, tolerance: 3.0%, clock_mhz: 1960, gap_us: 1.952, card: id-179c81c93568}
    launch: {host_us: 4.2, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.415, repeatable: true, capturable: true}
    basis: {reference_us: 26.58, reference_noise: 4.9%, work: 33554432, clock_mhz: 1976, beside_mhz: 1973}

  sgemm/auto/2048x2048x2048:
    speed: {gflops: 170200, percent_of_cublas: 347.7, tolerance: 2.0%}
    warm: {us: 100.7, tolerance: 3.0%, clock_mhz: 1722, card: id-179c81c93568}
    launch: {host_us: 16.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.804, repeatable: true, capturable: true}
    basis: {reference_us: 350.9, work: 17179869184, clock_mhz: 1748, beside_mhz: 1976}

  sgemm/auto/256x256x256:
    speed: {gflops: 5531, percent_of_cublas: 193.1, tolerance: 5.7%, noise: 5.7%}
    warm: {us: 3.223, tolerance: 9.3%, noise: 9.3%, clock_mhz: 1957, card: id-1a01afad4226}
    launch: {host_us: 5.2, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.255, repeatable: true, capturable: true}
    basis: {reference_us: 11.72, reference_noise: 7.4%, work: 33554432, clock_mhz: 1959, beside_mhz: 1961}

  sgemm/auto/4095x4095x4095:
    speed: {gflops: 209800, percent_of_cublas: 434.9, tolerance: 2.0%}
    warm: {us: 654.4, tolerance: 3.0%, clock_mhz: 1642, card: id-0669ab9441d7}
    launch: {host_us: 17.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.868, repeatable: true, capturable: true}
    basis: {reference_us: 2847, work: 137338314750, clock_mhz: 1649, beside_mhz: 1985}
    card: id-0669ab9441d7

  sgemm/auto/4096x11008x4096:
    speed: {gflops: 217300, percent_of_cublas: 432.0, tolerance: 2.0%}
    warm: {us: 1656, tolerance: 3.0%, clock_mhz: 1578, card: id-179c81c93568}
    launch: {host_us: 19.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.896, repeatable: true, capturable: true}
    basis: {reference_us: 7343, work: 369367187456, clock_mhz: 1544, beside_mhz: 1975}

  sgemm/auto/4096x4096x4096:
    speed: {gflops: 211700, percent_of_cublas: 411.6, tolerance: 2.0%}
    warm: {us: 648.4, tolerance: 3.0%, clock_mhz: 1621, card: id-179c81c93568}
    launch: {host_us: 17.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.889, repeatable: true, capturable: true}
    basis: {reference_us: 2673, work: 137438953472, clock_mhz: 1630, beside_mhz: 1978}

  sgemm/auto/512x512x512:
    speed: {gflops: 24080, percent_of_cublas: 155.5, tolerance: 3.8%, noise: 3.8%}
    warm: {us: 8.014, tolerance: 4.7%, noise: 4.7%, clock_mhz: 1819, card: id-1a01afad4226}
    launch: {host_us: 5.3, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.746, repeatable: true, capturable: true}
    basis: {reference_us: 17.33, reference_noise: 5.9%, work: 268435456, clock_mhz: 1879, beside_mhz: 1952}
    card: id-1a01afad4226
    reason: "faster code, with the tolerance of its own runs"

  sgemm/auto/8192x1x4096:
    speed: {gflops: 1416, percent_of_cublas: 124.8, tolerance: 2.0%}
    warm: {us: 45.28, tolerance: 3.0%, clock_mhz: 1961, card: id-1a01afad4226}
    launch: {host_us: 4.1, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.048, repeatable: true, capturable: true}
    basis: {reference_us: 59.15, work: 67108864, clock_mhz: 1977, beside_mhz: 1977}

  sgemm/auto/8192x8192x8192:
    speed: {gflops: 222500, percent_of_cublas: 436.1, tolerance: 2.0%}
    launch: {host_us: 21.1, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 2.103, repeatable: true, capturable: true}
    basis: {reference_us: 21550, work: 1099511627776, clock_mhz: 1520, beside_mhz: 1947}

  sgemm/blocked_1d/1000x1111x777:
    speed: {gflops: 8623, percent_of_cublas: 29.98, tolerance: 2.0%}
    warm: {us: 156.9, tolerance: 3.0%, clock_mhz: 1972, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.02, work: 1726494000, clock_mhz: 1971, beside_mhz: 1949}

  sgemm/blocked_1d/1024x1024x1024:
    speed: {gflops: 14880, percent_of_cublas: 42.87, tolerance: 2.0%}
    warm: {us: 130.2, tolerance: 3.0%, clock_mhz: 1982, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.88, work: 2147483648, clock_mhz: 1975, beside_mhz: 1961}

  sgemm/blocked_1d/2048x2048x2048:
    speed: {gflops: 15860, percent_of_cublas: 32.47, tolerance: 2.0%}
    warm: {us: 1060, tolerance: 3.0%, clock_mhz: 1981, card: id-179c81c93568}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.7, work: 17179869184, clock_mhz: 1977, beside_mhz: 1971}

  sgemm/blocked_1d/4096x4096x4096:
    speed: {gflops: 15110, percent_of_cublas: 29.33, tolerance: 2.0%}
    launch: {host_us: 4.5, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2668, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976}

  sgemm/blocked_1d/512x512x512:
    speed: {gflops: 4218, percent_of_cublas: 27.03, tolerance: 2.0%}
    warm: {us: 46.03, tolerance: 3.0%, clock_mhz: 1981, card: id-179c81c93568}
    launch: {host_us: 3.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.20, reference_noise: 6.0%, work: 268435456, clock_mhz: 1977, beside_mhz: 1956}

  sgemm/blocked_2d/1000x1111x777:
    speed: {gflops: 12290, percent_of_cublas: 42.78, tolerance: 2.0%}
    warm: {us: 122.2, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.12, work: 1726494000, clock_mhz: 1973, beside_mhz: 1950}

  sgemm/blocked_2d/1024x1024x1024:
    speed: {gflops: 12170, percent_of_cublas: 35.19, tolerance: 2.0%}
    warm: {us: 152.5, tolerance: 3.0%, clock_mhz: 1983, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.08, work: 2147483648, clock_mhz: 1977, beside_mhz: 1961}

  sgemm/blocked_2d/2048x2048x2048:
    speed: {gflops: 25570, percent_of_cublas: 52.40, tolerance: 2.0%}
    warm: {us: 670.9, tolerance: 3.0%, clock_mhz: 1976, card: id-179c81c93568}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 352.0, work: 17179869184, clock_mhz: 1972, beside_mhz: 1970}

  sgemm/blocked_2d/4096x4096x4096:
    speed: {gflops: 26750, percent_of_cublas: 52.04, tolerance: 2.0%}
    launch: {host_us: 4.3, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2674, work: 137438953472, clock_mhz: 1974, beside_mhz: 1976}

  sgemm/blocked_2d/512x512x512:
    speed: {gflops: 2673, percent_of_cublas: 17.10, tolerance: 2.0%}
    warm: {us: 82.27, tolerance: 3.0%, clock_mhz: 1985, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.17, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1957}

  sgemm/coalesced/1000x1111x777:
    speed: {gflops: 5253, percent_of_cublas: 18.24, tolerance: 2.0%}
    warm: {us: 312.3, tolerance: 3.0%, clock_mhz: 1973, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 59.95, work: 1726494000, clock_mhz: 1972, beside_mhz: 1949}

  sgemm/coalesced/1024x1024x1024:
    speed: {gflops: 5632, percent_of_cublas: 16.23, tolerance: 2.0%}
    warm: {us: 354.5, tolerance: 3.0%, clock_mhz: 1975, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.90, work: 2147483648, clock_mhz: 1977, beside_mhz: 1959}

  sgemm/coalesced/2048x2048x2048:
    speed: {gflops: 6148, percent_of_cublas: 12.60, tolerance: 2.0%}
    launch: {host_us: 4.1, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 352.1, work: 17179869184, clock_mhz: 1979, beside_mhz: 1968}

  sgemm/coalesced/512x512x512:
    speed: {gflops: 4446, percent_of_cublas: 28.58, tolerance: 2.0%}
    warm: {us: 48.96, tolerance: 3.0%, clock_mhz: 1972, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.25, reference_noise: 6.0%, work: 268435456, clock_mhz: 1967, beside_mhz: 1956}

  sgemm/double_buffered/2048x2048x2048:
    speed: {gflops: 44920, percent_of_cublas: 91.59, tolerance: 2.0%}
    warm: {us: 381.6, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 350.3, work: 17179869184, clock_mhz: 1976, beside_mhz: 1977}

  sgemm/hopper_split/1000x1111x777:
    speed: {gflops: 59160, percent_of_cublas: 205.0, tolerance: 2.4%, noise: 2.4%}
    warm: {us: 25.88, tolerance: 3.0%, clock_mhz: 1868, gap_us: 1.946, card: id-0669ab9441d7}
    launch: {host_us: 10.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.709, repeatable: true, capturable: true}
    basis: {reference_us: 59.83, work: 1726494000, clock_mhz: 1861, beside_mhz: 1940}
    card: id-0669ab9441d7
    reason: "faster code, with the tolerance of its own runs"

  sgemm/hopper_split/1024x1024x1024:
    speed: {gflops: 90140, percent_of_cublas: 263.3, tolerance: 2.6%, noise: 2.6%}
    warm: {us: 20.23, tolerance: 3.0%, clock_mhz: 1830, gap_us: 1.949, card: id-179c81c93568}
    launch: {host_us: 10.5, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.718, repeatable: true, capturable: true}
    basis: {reference_us: 62.73, work: 2147483648, clock_mhz: 1861, beside_mhz: 1957}

  sgemm/hopper_split/2048x2048x2048:
    speed: {gflops: 170500, percent_of_cublas: 349.2, tolerance: 2.0%}
    warm: {us: 101.1, tolerance: 3.0%, clock_mhz: 1717, card: id-179c81c93568}
    launch: {host_us: 16.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.804, repeatable: true, capturable: true}
    basis: {reference_us: 351.8, work: 17179869184, clock_mhz: 1748, beside_mhz: 1969}

  sgemm/hopper_split/4096x4096x4096:
    speed: {gflops: 211500, percent_of_cublas: 411.7, tolerance: 2.0%}
    warm: {us: 654, tolerance: 3.0%, clock_mhz: 1610, card: id-179c81c93568}
    launch: {host_us: 17.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.889, repeatable: true, capturable: true}
    basis: {reference_us: 2675, work: 137438953472, clock_mhz: 1628, beside_mhz: 1976}

  sgemm/hopper_split/512x512x512:
    speed: {gflops: 16890, percent_of_cublas: 113.0, tolerance: 3.1%, noise: 3.1%}
    warm: {us: 12.31, tolerance: 3.0%, clock_mhz: 1890, gap_us: 1.938, card: id-179c81c93568}
    launch: {host_us: 10.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.699, repeatable: true, capturable: true}
    basis: {reference_us: 17.97, reference_noise: 5.9%, work: 268435456, clock_mhz: 1922, beside_mhz: 1957}

  sgemm/hopper_split/8192x8192x8192:
    speed: {gflops: 222200, percent_of_cublas: 435.2, tolerance: 2.0%}
    launch: {host_us: 20.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 2.103, repeatable: true, capturable: true}
    basis: {reference_us: 21530, work: 1099511627776, clock_mhz: 1520, beside_mhz: 1948}

  sgemm/naive/1000x1111x777:
    speed: {gflops: 1328, percent_of_cublas: 4.616, tolerance: 2.0%}
    warm: {us: 1299, tolerance: 3.0%, clock_mhz: 1973, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.01, work: 1726494000, clock_mhz: 1973, beside_mhz: 1945}

  sgemm/naive/1024x1024x1024:
    speed: {gflops: 483.8, percent_of_cublas: 1.397, tolerance: 2.0%}
    launch: {host_us: 4.1, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.02, work: 2147483648, clock_mhz: 1977, beside_mhz: 1954}

  sgemm/naive/512x512x512:
    speed: {gflops: 479.7, percent_of_cublas: 3.064, tolerance: 2.0%}
    warm: {us: 560.2, tolerance: 3.0%, clock_mhz: 1973, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.14, reference_noise: 6.0%, work: 268435456, clock_mhz: 1976, beside_mhz: 1949}

  sgemm/pipelined/1000x1111x777:
    speed: {gflops: 22440, percent_of_cublas: 78.00, tolerance: 2.0%}
    warm: {us: 75.04, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 5.2, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.02, work: 1726494000, clock_mhz: 1974, beside_mhz: 1956}

  sgemm/pipelined/1024x1024x1024:
    speed: {gflops: 23630, percent_of_cublas: 68.80, tolerance: 2.0%}
    warm: {us: 89.38, tolerance: 3.0%, clock_mhz: 1982, card: id-179c81c93568}
    launch: {host_us: 5.3, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.51, work: 2147483648, clock_mhz: 1977, beside_mhz: 1962}

  sgemm/pipelined/2048x2048x2048:
    speed: {gflops: 51930, percent_of_cublas: 106.0, tolerance: 2.0%}
    warm: {us: 329.4, tolerance: 3.0%, clock_mhz: 1972, card: id-179c81c93568}
    launch: {host_us: 5.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 350.8, work: 17179869184, clock_mhz: 1971, beside_mhz: 1974}

  sgemm/pipelined/4096x4096x4096:
    speed: {gflops: 53190, percent_of_cublas: 103.4, tolerance: 2.0%}
    launch: {host_us: 6.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2672, work: 137438953472, clock_mhz: 1979, beside_mhz: 1979}

  sgemm/pipelined/512x512x512:
    speed: {gflops: 5480, percent_of_cublas: 35.21, tolerance: 2.0%}
    warm: {us: 47.13, tolerance: 3.0%, clock_mhz: 1981, card: id-179c81c93568}
    launch: {host_us: 5.3, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.25, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1958}

  sgemm/pipelined/8192x8192x8192:
    speed: {gflops: 53540, percent_of_cublas: 103.2, tolerance: 2.0%}
    launch: {host_us: 8.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 13.66, repeatable: true, capturable: true}
    basis: {reference_us: 21200, work: 1099511627776, clock_mhz: 1980, beside_mhz: 1980}

  sgemm/tensor_split/1000x1111x777:
    speed: {gflops: 39220, percent_of_cublas: 136.3, tolerance: 2.0%}
    warm: {us: 41.2, tolerance: 3.0%, clock_mhz: 1849, card: id-0669ab9441d7}
    launch: {host_us: 9.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.179, repeatable: true, capturable: true}
    basis: {reference_us: 60.00, work: 1726494000, clock_mhz: 1858, beside_mhz: 1949}
    card: id-0669ab9441d7

  sgemm/tensor_split/1024x1024x1024:
    speed: {gflops: 45420, percent_of_cublas: 132.4, tolerance: 2.0%}
    warm: {us: 43.74, tolerance: 3.0%, clock_mhz: 1851, card: id-179c81c93568}
    launch: {host_us: 9.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.223, repeatable: true, capturable: true}
    basis: {reference_us: 62.61, work: 2147483648, clock_mhz: 1861, beside_mhz: 1964}

  sgemm/tensor_split/2048x2048x2048:
    speed: {gflops: 101100, percent_of_cublas: 205.9, tolerance: 2.0%}
    warm: {us: 167.8, tolerance: 3.0%, clock_mhz: 1829, card: id-179c81c93568}
    launch: {host_us: 15.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.495, repeatable: true, capturable: true}
    basis: {reference_us: 349.9, work: 17179869184, clock_mhz: 1827, beside_mhz: 1979}

  sgemm/tensor_split/4096x4096x4096:
    speed: {gflops: 117500, percent_of_cublas: 228.3, tolerance: 2.0%}
    warm: {us: 1162, tolerance: 3.0%, clock_mhz: 1830, card: id-179c81c93568}
    launch: {host_us: 16.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.933, repeatable: true, capturable: true}
    basis: {reference_us: 2671, work: 137438953472, clock_mhz: 1824, beside_mhz: 1979}

  sgemm/tensor_split/512x512x512:
    speed: {gflops: 9504, percent_of_cublas: 61.69, tolerance: 2.4%, noise: 2.4%}
    warm: {us: 24.44, tolerance: 3.0%, clock_mhz: 1866, gap_us: 1.941, card: id-179c81c93568}
    launch: {host_us: 9.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.078, repeatable: true, capturable: true}
    basis: {reference_us: 17.42, reference_noise: 6.0%, work: 268435456, clock_mhz: 1885, beside_mhz: 1960}

  sgemm/tiled/1000x1111x777:
    speed: {gflops: 7265, percent_of_cublas: 25.27, tolerance: 2.0%}
    warm: {us: 231.8, tolerance: 3.0%, clock_mhz: 1976, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.07, work: 1726494000, clock_mhz: 1971, beside_mhz: 1948}

  sgemm/tiled/1024x1024x1024:
    speed: {gflops: 7925, percent_of_cublas: 22.82, tolerance: 2.0%}
    warm: {us: 263.4, tolerance: 3.0%, clock_mhz: 1984, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.85, work: 2147483648, clock_mhz: 1976, beside_mhz: 1961}

  sgemm/tiled/2048x2048x2048:
    speed: {gflops: 8386, percent_of_cublas: 17.18, tolerance: 2.0%}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 352.1, work: 17179869184, clock_mhz: 1977, beside_mhz: 1969}

  sgemm/tiled/4096x4096x4096:
    speed: {gflops: 8276, percent_of_cublas: 16.07, tolerance: 2.0%}
    launch: {host_us: 4.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2669, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976}

  sgemm/tiled/512x512x512:
    speed: {gflops: 6613, percent_of_cublas: 42.54, tolerance: 2.0%}
    warm: {us: 37.11, tolerance: 3.0%, clock_mhz: 1977, gap_us: 1.944, card: id-179c81c93568}
    launch: {host_us: 3.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.27, reference_noise: 6.0%, work: 268435456, clock_mhz: 1967, beside_mhz: 1955}

  sgemm/vectorized/1000x1111x777:
    speed: {gflops: 13380, percent_of_cublas: 46.62, tolerance: 2.0%}
    warm: {us: 115.4, tolerance: 3.0%, clock_mhz: 1975, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.15, work: 1726494000, clock_mhz: 1974, beside_mhz: 1951}

  sgemm/vectorized/1024x1024x1024:
    speed: {gflops: 15090, percent_of_cublas: 43.69, tolerance: 2.0%}
    warm: {us: 124.3, tolerance: 3.0%, clock_mhz: 1983, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.18, work: 2147483648, clock_mhz: 1977, beside_mhz: 1961}

  sgemm/vectorized/2048x2048x2048:
    speed: {gflops: 37960, percent_of_cublas: 77.57, tolerance: 2.0%}
    warm: {us: 453.4, tolerance: 3.0%, clock_mhz: 1978, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.0, work: 17179869184, clock_mhz: 1977, beside_mhz: 1974}

  sgemm/vectorized/4096x4096x4096:
    speed: {gflops: 38080, percent_of_cublas: 73.97, tolerance: 2.0%}
    launch: {host_us: 4.2, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2670, work: 137438953472, clock_mhz: 1978, beside_mhz: 1978}

  sgemm/vectorized/512x512x512:
    speed: {gflops: 3587, percent_of_cublas: 23.04, tolerance: 2.0%}
    warm: {us: 64.49, tolerance: 3.0%, clock_mhz: 1983, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.24, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1957}

  sgemm/warp_tiled/1000x1111x777:
    speed: {gflops: 14840, percent_of_cublas: 51.51, tolerance: 2.0%}
    warm: {us: 103.5, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 59.94, work: 1726494000, clock_mhz: 1977, beside_mhz: 1954}

  sgemm/warp_tiled/1024x1024x1024:
    speed: {gflops: 16210, percent_of_cublas: 46.92, tolerance: 2.0%}
    warm: {us: 115, tolerance: 3.0%, clock_mhz: 1984, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.14, work: 2147483648, clock_mhz: 1978, beside_mhz: 1962}

  sgemm/warp_tiled/2048x2048x2048:
    speed: {gflops: 42500, percent_of_cublas: 86.81, tolerance: 2.0%}
    warm: {us: 402.2, tolerance: 3.0%, clock_mhz: 1978, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 350.9, work: 17179869184, clock_mhz: 1976, beside_mhz: 1974}

  sgemm/warp_tiled/4096x4096x4096:
    speed: {gflops: 42520, percent_of_cublas: 82.60, tolerance: 2.0%}
    launch: {host_us: 4.3, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2670, work: 137438953472, clock_mhz: 1979, beside_mhz: 1978}

  sgemm/warp_tiled/512x512x512:
    speed: {gflops: 3913, percent_of_cublas: 25.12, tolerance: 2.0%}
    warm: {us: 59.16, tolerance: 3.0%, clock_mhz: 1978, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.23, reference_noise: 6.0%, work: 268435456, clock_mhz: 1980, beside_mhz: 1954}

  sgemm_fallback/gaussian_kernel/2048x2048x2048:
    speed: {gflops: 94290, percent_of_cublas: 191.1, tolerance: 2.0%}
    warm: {us: 181.4, tolerance: 3.0%, clock_mhz: 1841, card: id-1a01afad4226}
    launch: {host_us: 17.6, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.07, repeatable: true, capturable: true}
    basis: {reference_us: 348.3, work: 17179869184, clock_mhz: 1845, beside_mhz: 1989}
    card: id-1a01afad4226

  sgemm_fallback/heavy_tailed/2048x2048x2048:
    speed: {gflops: 91320, percent_of_cublas: 186.9, tolerance: 2.0%}
    warm: {us: 184.4, tolerance: 3.0%, clock_mhz: 1796, card: id-1a01afad4226}
    launch: {host_us: 17.1, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.163, repeatable: true, capturable: true}
    basis: {reference_us: 351.6, work: 17179869184, clock_mhz: 1778, beside_mhz: 1970}
    card: id-1a01afad4226

  sgemm_fallback/infinite/2048x2048x2048:
    speed: {gflops: 169700, percent_of_cublas: 348.5, tolerance: 2.0%}
    warm: {us: 100.4, tolerance: 3.0%, clock_mhz: 1832, card: id-179c81c93568}
    launch: {host_us: 16.9, host_card: id-179c81c93568, memory_bytes: 0, repeatable: true, capturable: true}
    basis: {reference_us: 352.9, work: 17179869184, clock_mhz: 1832, beside_mhz: 1968}

  sgemm_fallback/peaked/2048x2048x2048:
    speed: {gflops: 178600, percent_of_cublas: 366.4, tolerance: 2.0%}
    warm: {us: 95.77, tolerance: 3.0%, clock_mhz: 1829, card: id-179c81c93568}
    launch: {host_us: 16.5, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.014, repeatable: true, capturable: true}
    basis: {reference_us: 352.5, work: 17179869184, clock_mhz: 1833, beside_mhz: 1967}

  sgemm_fallback/scaled_along_k/2048x2048x2048:
    speed: {gflops: 91720, percent_of_cublas: 187.2, tolerance: 2.0%}
    warm: {us: 183.5, tolerance: 3.0%, clock_mhz: 1803, card: id-1a01afad4226}
    launch: {host_us: 17.5, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 1.607, repeatable: true, capturable: true}
    basis: {reference_us: 350.7, work: 17179869184, clock_mhz: 1786, beside_mhz: 1975}
    card: id-1a01afad4226

  sgemm_tile/shared/16x16/1024x1024x1024:
    speed: {gflops: 7565, percent_of_cublas: 21.76, tolerance: 2.0%}
    warm: {us: 278.6, tolerance: 3.0%, clock_mhz: 1980, card: id-179c81c93568}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.77, work: 2147483648, clock_mhz: 1973, beside_mhz: 1959}

  sgemm_tile/shared/32x32/1024x1024x1024:
    speed: {gflops: 7917, percent_of_cublas: 22.80, tolerance: 2.0%}
    warm: {us: 263.9, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.84, work: 2147483648, clock_mhz: 1974, beside_mhz: 1958}

  sgemm_tile/shared/8x32/1024x1024x1024:
    speed: {gflops: 7777, percent_of_cublas: 22.43, tolerance: 2.0%}
    warm: {us: 272.1, tolerance: 3.0%, clock_mhz: 1978, card: id-179c81c93568}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.94, work: 2147483648, clock_mhz: 1974, beside_mhz: 1960}

  sgemm_tile/shared/8x8/1024x1024x1024:
    speed: {gflops: 4919, percent_of_cublas: 14.19, tolerance: 2.0%}
    warm: {us: 435.1, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.96, work: 2147483648, clock_mhz: 1975, beside_mhz: 1959}

  sgemm_tile/shared/by_column/1024x1024x1024:
    speed: {gflops: 480.1, percent_of_cublas: 1.385, tolerance: 2.0%}
    launch: {host_us: 4.2, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.96, work: 2147483648, clock_mhz: 1977, beside_mhz: 1958}

  sgemm_tile/shared/by_column_padded/1024x1024x1024:
    speed: {gflops: 7938, percent_of_cublas: 22.87, tolerance: 2.0%}
    warm: {us: 262.4, tolerance: 3.0%, clock_mhz: 1985, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 61.87, work: 2147483648, clock_mhz: 1975, beside_mhz: 1959}

  transfer/overlapped/4194304:
    speed: {gbps: 65.47, percent_of_copies: 120.9, tolerance: 25.0%}
    launch: {host_us: 75.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0.3135, repeatable: true, capturable: true}
    basis: {reference_us: 929.8, work: 50331648}

  transfer/pageable/4194304:
    speed: {gbps: 9.930, percent_of_copies: 99.66, tolerance: 25.0%}
    launch: {host_us: 4906, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0.3135, repeatable: true, capturable: false}
    basis: {reference_us: 5052, work: 50331648}

  transfer/pinned/4194304:
    speed: {gbps: 53.06, percent_of_copies: 97.82, tolerance: 25.0%}
    launch: {host_us: 16.2, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0.3135, repeatable: true, capturable: true}
    basis: {reference_us: 927.9, work: 50331648}

  transpose/naive/8192x8192:
    speed: {gbps: 478.4, percent_of_cublas: 16.41, tolerance: 2.0%}
    warm: {us: 1124, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 184.2, work: 536870912, clock_mhz: 1978, beside_mhz: 1969}

  transpose/naive/in_l2/2048x1024:
    speed: {gbps: 420.6, percent_of_cublas: 15.04, tolerance: 2.0%}
    warm: {us: 318.4, tolerance: 3.0%, clock_mhz: 1973, gap_us: 1.953, card: id-179c81c93568}
    launch: {host_us: 30.1, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 47.98, work: 134217728, clock_mhz: 1977, beside_mhz: 1963}

  transpose/padded/8192x8192:
    speed: {gbps: 2842, percent_of_cublas: 97.55, tolerance: 2.0%}
    warm: {us: 194.4, tolerance: 3.0%, clock_mhz: 1973, card: id-179c81c93568}
    launch: {host_us: 3.8, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 184.3, work: 536870912, clock_mhz: 1974, beside_mhz: 1975}

  transpose/padded/in_l2/2048x1024:
    speed: {gbps: 2578, percent_of_cublas: 92.07, tolerance: 2.0%}
    warm: {us: 47.29, tolerance: 3.0%, clock_mhz: 1967, gap_us: 1.953, card: id-179c81c93568}
    launch: {host_us: 30.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 47.94, work: 134217728, clock_mhz: 1962, beside_mhz: 1963}

  transpose/tiled/8192x8192:
    speed: {gbps: 1713, percent_of_cublas: 58.75, tolerance: 2.0%}
    warm: {us: 315.8, tolerance: 3.0%, clock_mhz: 1979, card: id-179c81c93568}
    launch: {host_us: 3.7, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 184.1, work: 536870912, clock_mhz: 1976, beside_mhz: 1972}

  transpose/tiled/in_l2/2048x1024:
    speed: {gbps: 1337, percent_of_cublas: 47.84, tolerance: 2.0%}
    warm: {us: 96.56, tolerance: 3.0%, clock_mhz: 1974, gap_us: 1.950, card: id-179c81c93568}
    launch: {host_us: 30.4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 48.04, work: 134217728, clock_mhz: 1972, beside_mhz: 1962}

  transpose/vectorized/8192x8192:
    speed: {gbps: 2952, percent_of_cublas: 101.3, tolerance: 2.0%}
    warm: {us: 187.4, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 3.9, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 184.2, work: 536870912, clock_mhz: 1977, beside_mhz: 1974}

  transpose/vectorized/against_copy/8192x8192:
    speed: {gbps: 2948, percent_of_device_copy: 96.25, tolerance: 2.0%}
    warm: {us: 187.5, tolerance: 3.0%, clock_mhz: 1977, card: id-179c81c93568}
    launch: {host_us: 4, host_card: id-179c81c93568, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 175.3, work: 536870912, clock_mhz: 1977, beside_mhz: 1977}
