# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.
format: 2
device: {name: NVIDIA H200, arch: sm_90}
recorded: {date: 2027-01-02, card: id-f10c1ff47252, method: paired-events-cold-2, copies: "13.0", cublas: 13.1.0, cuda: "13.0", device_copy: "13.0", driver: "13.0", nvcc: 13.0.88, runs: 5}
reason: "recorded whole on one card, so that every line has its work and clocks"
controls:
  compute/long: {us: 2843, clock_mhz: 1980}
  compute/short: {us: 145.7, clock_mhz: 1978}
  memory/long: {us: 1037, clock_mhz: 1978}
  memory/short: {us: 69.77, clock_mhz: 1977}
cases:
  copy/rows/packed/40000x1001:
    speed: {gbps: 3967, percent_of_device_copy: 97.68, tolerance: 2.0%}
    warm: {us: 81.1, tolerance: 3.0%, clock_mhz: 1964, card: id-ef5819b075c7}
    launch: {host_us: 3.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 78.87, work: 320320000, clock_mhz: 1971, beside_mhz: 1975}

  copy/rows/pitched/40000x1001:
    speed: {gbps: 4097, percent_of_device_copy: 100.8, tolerance: 2.0%}
    warm: {us: 80.4, tolerance: 3.0%, clock_mhz: 1969, card: id-ef5819b075c7}
    launch: {host_us: 4.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 78.81, work: 320320000, clock_mhz: 1973, beside_mhz: 1975}

  copy/stride_1/33554432:
    speed: {gbps: 4198, percent_of_device_copy: 99.53, tolerance: 2.0%}
    warm: {us: 66.27, tolerance: 3.0%, clock_mhz: 1965, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 63.65, work: 268435456, clock_mhz: 1974, beside_mhz: 1977}

  copy/stride_32/33554432:
    speed: {gbps: 154.6, percent_of_device_copy: 3.659, tolerance: 2.0%}
    warm: {us: 1753, tolerance: 3.0%, clock_mhz: 1979, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 63.52, work: 268435456, clock_mhz: 1979, beside_mhz: 1975}

  copy/stride_8/33554432:
    speed: {gbps: 362.5, percent_of_device_copy: 8.573, tolerance: 2.0%}
    warm: {us: 745.6, tolerance: 3.0%, clock_mhz: 1979, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 63.47, work: 268435456, clock_mhz: 1979, beside_mhz: 1976}

  launches/graph/256x1024:
    speed: {us: 409.4, percent_of_cublas: 230.6, tolerance: 25.0%}
    launch: {host_us: 55.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0.3141, repeatable: true, capturable: false}
    basis: {reference_us: 944.0}

  launches/separate/256x1024:
    speed: {us: 924.6, percent_of_cublas: 98.93, tolerance: 25.0%}
    launch: {host_us: 1166, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0.3141, repeatable: true, capturable: true}
    basis: {reference_us: 914.8}

  saxpy/bf16/134217728:
    speed: {gbps: 4386, percent_of_cublas: 223.7, tolerance: 2.0%}
    warm: {us: 187.4, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 410.7, work: 805306368, clock_mhz: 1977, beside_mhz: 1978}

  saxpy/grid_stride/134217728:
    speed: {gbps: 3692, percent_of_cublas: 110.1, tolerance: 2.0%}
    warm: {us: 441.2, tolerance: 3.0%, clock_mhz: 1978, card: id-ef5819b075c7}
    launch: {host_us: 4.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 480.3, work: 1610612736, clock_mhz: 1979, beside_mhz: 1979}

  saxpy/scalar/134217728:
    speed: {gbps: 3497, percent_of_cublas: 104.2, tolerance: 2.0%}
    warm: {us: 464.5, tolerance: 3.0%, clock_mhz: 1978, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 479.9, work: 1610612736, clock_mhz: 1979, beside_mhz: 1979}

  saxpy/vectorized/134217728:
    speed: {gbps: 4387, percent_of_cublas: 130.8, tolerance: 2.0%}
    warm: {us: 372, tolerance: 3.0%, clock_mhz: 1978, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 480.1, work: 1610612736, clock_mhz: 1978, beside_mhz: 1978}

  sgemm/auto/1000x1000x1000:
    speed: {gflops: 86710, percent_of_cublas: 268.4, tolerance: 2.7%, noise: 2.7%}
    warm: {us: 20.11, tolerance: 3.0%, clock_mhz: 1827, gap_us: 1.497, card: id-ef5819b075c7}
    launch: {host_us: 8.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.723, repeatable: true, capturable: true}
    basis: {reference_us: 61.90, work: 2000000000, clock_mhz: 1857, beside_mhz: 1959}

  sgemm/auto/1024x1024x1024:
    speed: {gflops: 92980, percent_of_cublas: 272.5, tolerance: 2.6%, noise: 2.6%}
    warm: {us: 20.13, tolerance: 3.0%, clock_mhz: 1818, gap_us: 1.509, card: id-ef5819b075c7}
    launch: {host_us: 8.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.718, repeatable: true, capturable: true}
    basis: {reference_us: 62.94, work: 2147483648, clock_mhz: 1852, beside_mhz: 1958}

  sgemm/auto/128x128x65536:
    speed: {gflops: 68790, percent_of_cublas: 221.6, tolerance: 2.4%, noise: 2.4%}
    warm: {us: 27.6, tolerance: 3.0%, clock_mhz: 1790, card: id-a3112f278cb2}
    launch: {host_us: 8.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.518, repeatable: true, capturable: true}
    basis: {reference_us: 69.19, work: 2147483648, clock_mhz: 1825, beside_mhz: 1951}
    card: id-a3112f278cb2
    reason: "over 10% faster since tf32_split has producer warps, with the tolerance of its own runs"

  sgemm/auto/16x4096x4096:
    speed: {gflops: 24680, percent_of_cublas: 368.5, tolerance: 2.7%, noise: 2.7%}
    warm: {us: 21.22, tolerance: 3.0%, clock_mhz: 1898, card: id-a3112f278cb2}
    launch: {host_us: 10, host_card: id-a3112f278cb2, memory_bytes: 0, error_eps: 3.424, repeatable: true, capturable: true}
    basis: {reference_us: 80.17, work: 536870912, clock_mhz: 1924, beside_mhz: 1952}

  sgemm/auto/1x4096x4096:
    speed: {gflops: 1656, percent_of_cublas: 100.8, tolerance: 2.8%, noise: 2.8%}
    warm: {us: 17.93, tolerance: 3.0%, clock_mhz: 1946, card: id-ef5819b075c7}
    launch: {host_us: 5.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.415, repeatable: true, capturable: true}
    basis: {reference_us: 20.43, reference_noise: 5.5%, work: 33554432, clock_mhz: 1970, beside_mhz: 1965}

  sgemm/auto/2048x2048x2048:
    speed: {gflops: 175800, percent_of_cublas: 359.6, tolerance: 2.0%}
    warm: {us: 95.43, tolerance: 3.0%, clock_mhz: 1704, card: id-ef5819b075c7}
    launch: {host_us: 8.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.804, repeatable: true, capturable: true}
    basis: {reference_us: 351.3, work: 17179869184, clock_mhz: 1729, beside_mhz: 1974}

  sgemm/auto/256x256x256:
    speed: {gflops: 5547, percent_of_cublas: 190.2, tolerance: 5.8%, noise: 5.8%}
    warm: {us: 3.202, tolerance: 9.3%, noise: 9.3%, clock_mhz: 1959, card: id-a3112f278cb2}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.255, repeatable: true, capturable: true}
    basis: {reference_us: 11.51, reference_noise: 7.4%, work: 33554432, clock_mhz: 1964, beside_mhz: 1966}

  sgemm/auto/4095x4095x4095:
    speed: {gflops: 213700, percent_of_cublas: 447.5, tolerance: 2.0%}
    warm: {us: 641.6, tolerance: 3.0%, clock_mhz: 1625, card: id-ef5819b075c7}
    launch: {host_us: 9.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.868, repeatable: true, capturable: true}
    basis: {reference_us: 2875, work: 137338314750, clock_mhz: 1633, beside_mhz: 1974}
    card: id-ef5819b075c7

  sgemm/auto/4096x11008x4096:
    speed: {gflops: 222400, percent_of_cublas: 444.0, tolerance: 2.0%}
    warm: {us: 1602, tolerance: 3.0%, clock_mhz: 1579, card: id-ef5819b075c7}
    launch: {host_us: 9.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.896, repeatable: true, capturable: true}
    basis: {reference_us: 7375, work: 369367187456, clock_mhz: 1531, beside_mhz: 1970}

  sgemm/auto/4096x4096x4096:
    speed: {gflops: 218800, percent_of_cublas: 426.0, tolerance: 2.0%}
    warm: {us: 619.4, tolerance: 3.0%, clock_mhz: 1630, card: id-ef5819b075c7}
    launch: {host_us: 9.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.889, repeatable: true, capturable: true}
    basis: {reference_us: 2677, work: 137438953472, clock_mhz: 1615, beside_mhz: 1978}

  sgemm/auto/512x512x512:
    speed: {gflops: 24250, percent_of_cublas: 154.1, tolerance: 3.8%, noise: 3.8%}
    warm: {us: 7.959, tolerance: 4.7%, noise: 4.7%, clock_mhz: 1813, card: id-a3112f278cb2}
    launch: {host_us: 5.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.186, repeatable: true, capturable: true}
    basis: {reference_us: 17.05, reference_noise: 6.0%, work: 268435456, clock_mhz: 1879, beside_mhz: 1955}
    card: id-a3112f278cb2
    reason: "over 10% faster since tf32_split has producer warps, with the tolerance of its own runs"

  sgemm/auto/8192x1x4096:
    speed: {gflops: 1985, percent_of_cublas: 140.6, tolerance: 2.3%, noise: 2.3%}
    warm: {us: 31.52, tolerance: 3.0%, clock_mhz: 1966, card: id-a3112f278cb2}
    launch: {host_us: 4.7, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.048, repeatable: true, capturable: true}
    basis: {reference_us: 47.54, work: 67108864, clock_mhz: 1973, beside_mhz: 1973}

  sgemm/auto/8192x8192x8192:
    speed: {gflops: 231100, percent_of_cublas: 455.9, tolerance: 2.0%}
    launch: {host_us: 12, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 2.103, repeatable: true, capturable: true}
    basis: {reference_us: 21690, work: 1099511627776, clock_mhz: 1520, beside_mhz: 1951}

  sgemm/blocked_1d/1000x1111x777:
    speed: {gflops: 8581, percent_of_cublas: 30.01, tolerance: 2.0%}
    warm: {us: 158, tolerance: 3.0%, clock_mhz: 1962, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.39, work: 1726494000, clock_mhz: 1968, beside_mhz: 1941}

  sgemm/blocked_1d/1024x1024x1024:
    speed: {gflops: 14890, percent_of_cublas: 43.36, tolerance: 2.0%}
    warm: {us: 130.7, tolerance: 3.0%, clock_mhz: 1972, card: id-ef5819b075c7}
    launch: {host_us: 4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.54, work: 2147483648, clock_mhz: 1972, beside_mhz: 1956}

  sgemm/blocked_1d/2048x2048x2048:
    speed: {gflops: 15920, percent_of_cublas: 32.60, tolerance: 2.0%}
    warm: {us: 1071, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4.8, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.9, work: 17179869184, clock_mhz: 1978, beside_mhz: 1971}

  sgemm/blocked_1d/4096x4096x4096:
    speed: {gflops: 15120, percent_of_cublas: 29.39, tolerance: 2.0%}
    launch: {host_us: 4.7, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2672, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976}

  sgemm/blocked_1d/512x512x512:
    speed: {gflops: 4200, percent_of_cublas: 26.35, tolerance: 2.0%}
    warm: {us: 45.85, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 3.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.84, reference_noise: 6.1%, work: 268435456, clock_mhz: 1977, beside_mhz: 1954}

  sgemm/blocked_2d/1000x1111x777:
    speed: {gflops: 12620, percent_of_cublas: 44.20, tolerance: 2.0%}
    warm: {us: 121.3, tolerance: 3.0%, clock_mhz: 1972, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.45, work: 1726494000, clock_mhz: 1972, beside_mhz: 1943}

  sgemm/blocked_2d/1024x1024x1024:
    speed: {gflops: 12520, percent_of_cublas: 36.63, tolerance: 2.0%}
    warm: {us: 152, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4.3, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.83, work: 2147483648, clock_mhz: 1977, beside_mhz: 1957}

  sgemm/blocked_2d/2048x2048x2048:
    speed: {gflops: 26090, percent_of_cublas: 53.39, tolerance: 2.0%}
    warm: {us: 651.2, tolerance: 3.0%, clock_mhz: 1977, card: id-ef5819b075c7}
    launch: {host_us: 4.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.6, work: 17179869184, clock_mhz: 1975, beside_mhz: 1973}

  sgemm/blocked_2d/4096x4096x4096:
    speed: {gflops: 26610, percent_of_cublas: 51.85, tolerance: 2.0%}
    launch: {host_us: 4.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2678, work: 137438953472, clock_mhz: 1974, beside_mhz: 1975}

  sgemm/blocked_2d/512x512x512:
    speed: {gflops: 2883, percent_of_cublas: 18.21, tolerance: 2.0%}
    warm: {us: 80.46, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.96, reference_noise: 6.1%, work: 268435456, clock_mhz: 1980, beside_mhz: 1952}

  sgemm/coalesced/1000x1111x777:
    speed: {gflops: 5268, percent_of_cublas: 18.37, tolerance: 2.0%}
    warm: {us: 313.1, tolerance: 3.0%, clock_mhz: 1969, card: id-ef5819b075c7}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.20, work: 1726494000, clock_mhz: 1973, beside_mhz: 1947}

  sgemm/coalesced/1024x1024x1024:
    speed: {gflops: 5635, percent_of_cublas: 16.34, tolerance: 2.0%}
    warm: {us: 354.7, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.26, work: 2147483648, clock_mhz: 1977, beside_mhz: 1962}

  sgemm/coalesced/2048x2048x2048:
    speed: {gflops: 6132, percent_of_cublas: 12.57, tolerance: 2.0%}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 352.1, work: 17179869184, clock_mhz: 1979, beside_mhz: 1970}

  sgemm/coalesced/512x512x512:
    speed: {gflops: 4493, percent_of_cublas: 27.94, tolerance: 2.0%}
    warm: {us: 48.87, tolerance: 3.0%, clock_mhz: 1970, card: id-ef5819b075c7}
    launch: {host_us: 4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.69, reference_noise: 6.1%, work: 268435456, clock_mhz: 1962, beside_mhz: 1953}

  sgemm/double_buffered/2048x2048x2048:
    speed: {gflops: 44830, percent_of_cublas: 91.52, tolerance: 2.0%}
    warm: {us: 382.2, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 3.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 350.7, work: 17179869184, clock_mhz: 1974, beside_mhz: 1975}

  sgemm/hopper_split/1000x1111x777:
    speed: {gflops: 60630, percent_of_cublas: 211.4, tolerance: 2.4%, noise: 2.4%}
    warm: {us: 25.29, tolerance: 3.0%, clock_mhz: 1850, gap_us: 1.457, card: id-ef5819b075c7}
    launch: {host_us: 8.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.709, repeatable: true, capturable: true}
    basis: {reference_us: 60.20, work: 1726494000, clock_mhz: 1855, beside_mhz: 1936}
    card: id-ef5819b075c7
    reason: "faster code, with the tolerance of its own runs"

  sgemm/hopper_split/1024x1024x1024:
    speed: {gflops: 92820, percent_of_cublas: 272.4, tolerance: 2.6%, noise: 2.6%}
    warm: {us: 20.13, tolerance: 3.0%, clock_mhz: 1816, gap_us: 1.507, card: id-ef5819b075c7}
    launch: {host_us: 8.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.718, repeatable: true, capturable: true}
    basis: {reference_us: 63.03, work: 2147483648, clock_mhz: 1849, beside_mhz: 1954}

  sgemm/hopper_split/2048x2048x2048:
    speed: {gflops: 176100, percent_of_cublas: 360.4, tolerance: 2.0%}
    warm: {us: 95.54, tolerance: 3.0%, clock_mhz: 1702, card: id-ef5819b075c7}
    launch: {host_us: 8.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.804, repeatable: true, capturable: true}
    basis: {reference_us: 351.5, work: 17179869184, clock_mhz: 1728, beside_mhz: 1973}

  sgemm/hopper_split/4096x4096x4096:
    speed: {gflops: 218700, percent_of_cublas: 425.9, tolerance: 2.0%}
    warm: {us: 619.8, tolerance: 3.0%, clock_mhz: 1630, card: id-ef5819b075c7}
    launch: {host_us: 8.8, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.889, repeatable: true, capturable: true}
    basis: {reference_us: 2677, work: 137438953472, clock_mhz: 1614, beside_mhz: 1978}

  sgemm/hopper_split/512x512x512:
    speed: {gflops: 17190, percent_of_cublas: 112.6, tolerance: 3.2%, noise: 3.2%}
    warm: {us: 12.54, tolerance: 3.0%, clock_mhz: 1887, gap_us: 1.507, card: id-ef5819b075c7}
    launch: {host_us: 8.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.699, repeatable: true, capturable: true}
    basis: {reference_us: 17.59, reference_noise: 8.0%, work: 268435456, clock_mhz: 1918, beside_mhz: 1955}

  sgemm/hopper_split/8192x8192x8192:
    speed: {gflops: 231200, percent_of_cublas: 455.0, tolerance: 2.0%}
    launch: {host_us: 11.8, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 2.103, repeatable: true, capturable: true}
    basis: {reference_us: 21640, work: 1099511627776, clock_mhz: 1521, beside_mhz: 1955}

  sgemm/naive/1000x1111x777:
    speed: {gflops: 1331, percent_of_cublas: 4.627, tolerance: 2.0%}
    warm: {us: 1298, tolerance: 3.0%, clock_mhz: 1977, card: id-ef5819b075c7}
    launch: {host_us: 4.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.02, work: 1726494000, clock_mhz: 1978, beside_mhz: 1952}

  sgemm/naive/1024x1024x1024:
    speed: {gflops: 484.4, percent_of_cublas: 1.409, tolerance: 2.0%}
    launch: {host_us: 4.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.46, work: 2147483648, clock_mhz: 1979, beside_mhz: 1959}

  sgemm/naive/512x512x512:
    speed: {gflops: 480.2, percent_of_cublas: 2.997, tolerance: 2.0%}
    warm: {us: 559.8, tolerance: 3.0%, clock_mhz: 1977, card: id-ef5819b075c7}
    launch: {host_us: 4.3, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.75, reference_noise: 6.1%, work: 268435456, clock_mhz: 1979, beside_mhz: 1956}

  sgemm/pipelined/1000x1111x777:
    speed: {gflops: 22380, percent_of_cublas: 78.08, tolerance: 2.0%}
    warm: {us: 75.85, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.25, work: 1726494000, clock_mhz: 1970, beside_mhz: 1948}

  sgemm/pipelined/1024x1024x1024:
    speed: {gflops: 23590, percent_of_cublas: 69.15, tolerance: 2.0%}
    warm: {us: 89.6, tolerance: 3.0%, clock_mhz: 1974, card: id-ef5819b075c7}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.94, work: 2147483648, clock_mhz: 1976, beside_mhz: 1958}

  sgemm/pipelined/2048x2048x2048:
    speed: {gflops: 51950, percent_of_cublas: 106.2, tolerance: 2.0%}
    warm: {us: 328.8, tolerance: 3.0%, clock_mhz: 1972, card: id-ef5819b075c7}
    launch: {host_us: 4.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.1, work: 17179869184, clock_mhz: 1970, beside_mhz: 1974}

  sgemm/pipelined/4096x4096x4096:
    speed: {gflops: 53180, percent_of_cublas: 103.5, tolerance: 2.0%}
    launch: {host_us: 4.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2676, work: 137438953472, clock_mhz: 1978, beside_mhz: 1977}

  sgemm/pipelined/512x512x512:
    speed: {gflops: 5504, percent_of_cublas: 34.93, tolerance: 2.0%}
    warm: {us: 46.64, tolerance: 3.0%, clock_mhz: 1979, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 17.04, reference_noise: 6.1%, work: 268435456, clock_mhz: 1980, beside_mhz: 1954}

  sgemm/pipelined/8192x8192x8192:
    speed: {gflops: 53540, percent_of_cublas: 104.2, tolerance: 2.0%}
    launch: {host_us: 16.3, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 13.66, repeatable: true, capturable: true}
    basis: {reference_us: 21390, work: 1099511627776, clock_mhz: 1979, beside_mhz: 1979}

  sgemm/tensor_split/1000x1111x777:
    speed: {gflops: 39640, percent_of_cublas: 138.3, tolerance: 2.0%}
    warm: {us: 40.76, tolerance: 3.0%, clock_mhz: 1837, card: id-ef5819b075c7}
    launch: {host_us: 8.8, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.179, repeatable: true, capturable: true}
    basis: {reference_us: 60.22, work: 1726494000, clock_mhz: 1852, beside_mhz: 1950}
    card: id-ef5819b075c7

  sgemm/tensor_split/1024x1024x1024:
    speed: {gflops: 45610, percent_of_cublas: 133.9, tolerance: 2.0%}
    warm: {us: 43.94, tolerance: 3.0%, clock_mhz: 1841, card: id-ef5819b075c7}
    launch: {host_us: 8.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.223, repeatable: true, capturable: true}
    basis: {reference_us: 63.03, work: 2147483648, clock_mhz: 1847, beside_mhz: 1958}

  sgemm/tensor_split/2048x2048x2048:
    speed: {gflops: 102800, percent_of_cublas: 210.4, tolerance: 2.0%}
    warm: {us: 165.1, tolerance: 3.0%, clock_mhz: 1815, card: id-ef5819b075c7}
    launch: {host_us: 12.3, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.495, repeatable: true, capturable: true}
    basis: {reference_us: 351.6, work: 17179869184, clock_mhz: 1806, beside_mhz: 1973}

  sgemm/tensor_split/4096x4096x4096:
    speed: {gflops: 118900, percent_of_cublas: 231.6, tolerance: 2.0%}
    warm: {us: 1167, tolerance: 3.0%, clock_mhz: 1813, card: id-ef5819b075c7}
    launch: {host_us: 13.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.933, repeatable: true, capturable: true}
    basis: {reference_us: 2678, work: 137438953472, clock_mhz: 1808, beside_mhz: 1977}

  sgemm/tensor_split/512x512x512:
    speed: {gflops: 9626, percent_of_cublas: 62.69, tolerance: 2.5%, noise: 2.5%}
    warm: {us: 24.81, tolerance: 3.0%, clock_mhz: 1849, gap_us: 1.503, card: id-ef5819b075c7}
    launch: {host_us: 8.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.078, repeatable: true, capturable: true}
    basis: {reference_us: 17.48, reference_noise: 7.6%, work: 268435456, clock_mhz: 1880, beside_mhz: 1955}

  sgemm/tiled/1000x1111x777:
    speed: {gflops: 7258, percent_of_cublas: 25.32, tolerance: 2.0%}
    warm: {us: 232.7, tolerance: 3.0%, clock_mhz: 1971, card: id-ef5819b075c7}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.23, work: 1726494000, clock_mhz: 1972, beside_mhz: 1945}

  sgemm/tiled/1024x1024x1024:
    speed: {gflops: 7906, percent_of_cublas: 22.97, tolerance: 2.0%}
    warm: {us: 265.3, tolerance: 3.0%, clock_mhz: 1972, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.39, work: 2147483648, clock_mhz: 1975, beside_mhz: 1955}

  sgemm/tiled/2048x2048x2048:
    speed: {gflops: 8382, percent_of_cublas: 17.18, tolerance: 2.0%}
    launch: {host_us: 5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 352.2, work: 17179869184, clock_mhz: 1978, beside_mhz: 1969}

  sgemm/tiled/4096x4096x4096:
    speed: {gflops: 8168, percent_of_cublas: 15.88, tolerance: 2.0%}
    launch: {host_us: 5.7, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2672, work: 137438953472, clock_mhz: 1979, beside_mhz: 1976}

  sgemm/tiled/512x512x512:
    speed: {gflops: 6564, percent_of_cublas: 41.20, tolerance: 2.0%}
    warm: {us: 37.11, tolerance: 3.0%, clock_mhz: 1971, gap_us: 1.503, card: id-ef5819b075c7}
    launch: {host_us: 4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.85, reference_noise: 6.1%, work: 268435456, clock_mhz: 1965, beside_mhz: 1952}

  sgemm/vectorized/1000x1111x777:
    speed: {gflops: 13690, percent_of_cublas: 47.79, tolerance: 2.0%}
    warm: {us: 114.7, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.28, work: 1726494000, clock_mhz: 1975, beside_mhz: 1948}

  sgemm/vectorized/1024x1024x1024:
    speed: {gflops: 15120, percent_of_cublas: 44.18, tolerance: 2.0%}
    warm: {us: 123.8, tolerance: 3.0%, clock_mhz: 1980, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.74, work: 2147483648, clock_mhz: 1978, beside_mhz: 1960}

  sgemm/vectorized/2048x2048x2048:
    speed: {gflops: 38080, percent_of_cublas: 77.99, tolerance: 2.0%}
    warm: {us: 452.6, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.9, work: 17179869184, clock_mhz: 1975, beside_mhz: 1971}

  sgemm/vectorized/4096x4096x4096:
    speed: {gflops: 37990, percent_of_cublas: 73.99, tolerance: 2.0%}
    launch: {host_us: 4.7, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2676, work: 137438953472, clock_mhz: 1977, beside_mhz: 1977}

  sgemm/vectorized/512x512x512:
    speed: {gflops: 3640, percent_of_cublas: 22.92, tolerance: 2.0%}
    warm: {us: 64.04, tolerance: 3.0%, clock_mhz: 1977, card: id-ef5819b075c7}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.90, reference_noise: 6.1%, work: 268435456, clock_mhz: 1979, beside_mhz: 1952}

  sgemm/warp_tiled/1000x1111x777:
    speed: {gflops: 15000, percent_of_cublas: 52.38, tolerance: 2.0%}
    warm: {us: 103, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.318, repeatable: true, capturable: true}
    basis: {reference_us: 60.30, work: 1726494000, clock_mhz: 1973, beside_mhz: 1947}

  sgemm/warp_tiled/1024x1024x1024:
    speed: {gflops: 16140, percent_of_cublas: 47.14, tolerance: 2.0%}
    warm: {us: 115, tolerance: 3.0%, clock_mhz: 1978, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.71, work: 2147483648, clock_mhz: 1978, beside_mhz: 1959}

  sgemm/warp_tiled/2048x2048x2048:
    speed: {gflops: 42500, percent_of_cublas: 86.93, tolerance: 2.0%}
    warm: {us: 404.6, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 6.796, repeatable: true, capturable: true}
    basis: {reference_us: 351.4, work: 17179869184, clock_mhz: 1975, beside_mhz: 1974}

  sgemm/warp_tiled/4096x4096x4096:
    speed: {gflops: 42370, percent_of_cublas: 82.51, tolerance: 2.0%}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 9.418, repeatable: true, capturable: true}
    basis: {reference_us: 2676, work: 137438953472, clock_mhz: 1978, beside_mhz: 1977}

  sgemm/warp_tiled/512x512x512:
    speed: {gflops: 3898, percent_of_cublas: 24.45, tolerance: 2.0%}
    warm: {us: 58.89, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 3.351, repeatable: true, capturable: true}
    basis: {reference_us: 16.84, reference_noise: 6.1%, work: 268435456, clock_mhz: 1980, beside_mhz: 1952}

  sgemm_fallback/gaussian_kernel/2048x2048x2048:
    speed: {gflops: 94280, percent_of_cublas: 191.6, tolerance: 2.0%}
    warm: {us: 180.5, tolerance: 3.0%, clock_mhz: 1819, card: id-a3112f278cb2}
    launch: {host_us: 8.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.07, repeatable: true, capturable: true}
    basis: {reference_us: 349.2, work: 17179869184, clock_mhz: 1820, beside_mhz: 1976}
    card: id-a3112f278cb2

  sgemm_fallback/heavy_tailed/2048x2048x2048:
    speed: {gflops: 92670, percent_of_cublas: 188.5, tolerance: 2.0%}
    warm: {us: 180.8, tolerance: 3.0%, clock_mhz: 1791, card: id-a3112f278cb2}
    launch: {host_us: 8.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0.9654, repeatable: true, capturable: true}
    basis: {reference_us: 349.5, work: 17179869184, clock_mhz: 1774, beside_mhz: 1975}
    card: id-a3112f278cb2

  sgemm_fallback/infinite/2048x2048x2048:
    speed: {gflops: 176700, percent_of_cublas: 361.4, tolerance: 2.0%}
    warm: {us: 93.35, tolerance: 3.0%, clock_mhz: 1828, card: id-ef5819b075c7}
    launch: {host_us: 9, host_card: id-ef5819b075c7, memory_bytes: 0, repeatable: true, capturable: true}
    basis: {reference_us: 351.5, work: 17179869184, clock_mhz: 1826, beside_mhz: 1973}

  sgemm_fallback/peaked/2048x2048x2048:
    speed: {gflops: 185900, percent_of_cublas: 380.3, tolerance: 2.0%}
    warm: {us: 89.05, tolerance: 3.0%, clock_mhz: 1825, card: id-ef5819b075c7}
    launch: {host_us: 8.7, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.014, repeatable: true, capturable: true}
    basis: {reference_us: 351.5, work: 17179869184, clock_mhz: 1829, beside_mhz: 1973}

  sgemm_fallback/scaled_along_k/2048x2048x2048:
    speed: {gflops: 92860, percent_of_cublas: 188.9, tolerance: 2.0%}
    warm: {us: 180.8, tolerance: 3.0%, clock_mhz: 1796, card: id-a3112f278cb2}
    launch: {host_us: 8.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 1.607, repeatable: true, capturable: true}
    basis: {reference_us: 349.5, work: 17179869184, clock_mhz: 1778, beside_mhz: 1977}
    card: id-a3112f278cb2

  sgemm_tile/shared/16x16/1024x1024x1024:
    speed: {gflops: 7569, percent_of_cublas: 21.99, tolerance: 2.0%}
    warm: {us: 279.6, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4.3, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.38, work: 2147483648, clock_mhz: 1975, beside_mhz: 1959}

  sgemm_tile/shared/32x32/1024x1024x1024:
    speed: {gflops: 7904, percent_of_cublas: 22.98, tolerance: 2.0%}
    warm: {us: 264.6, tolerance: 3.0%, clock_mhz: 1974, card: id-ef5819b075c7}
    launch: {host_us: 4.4, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.43, work: 2147483648, clock_mhz: 1975, beside_mhz: 1956}

  sgemm_tile/shared/8x32/1024x1024x1024:
    speed: {gflops: 7778, percent_of_cublas: 22.57, tolerance: 2.0%}
    warm: {us: 273.2, tolerance: 3.0%, clock_mhz: 1971, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.32, work: 2147483648, clock_mhz: 1974, beside_mhz: 1958}

  sgemm_tile/shared/8x8/1024x1024x1024:
    speed: {gflops: 4920, percent_of_cublas: 14.30, tolerance: 2.0%}
    warm: {us: 436.7, tolerance: 3.0%, clock_mhz: 1974, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.43, work: 2147483648, clock_mhz: 1976, beside_mhz: 1958}

  sgemm_tile/shared/by_column/1024x1024x1024:
    speed: {gflops: 480.9, percent_of_cublas: 1.399, tolerance: 2.0%}
    launch: {host_us: 4.6, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.49, work: 2147483648, clock_mhz: 1979, beside_mhz: 1956}

  sgemm_tile/shared/by_column_padded/1024x1024x1024:
    speed: {gflops: 7926, percent_of_cublas: 23.03, tolerance: 2.0%}
    warm: {us: 263.9, tolerance: 3.0%, clock_mhz: 1975, card: id-ef5819b075c7}
    launch: {host_us: 4.1, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 4.713, repeatable: true, capturable: true}
    basis: {reference_us: 62.40, work: 2147483648, clock_mhz: 1975, beside_mhz: 1958}

  transfer/overlapped/4194304:
    speed: {gbps: 67.63, percent_of_copies: 124.6, tolerance: 25.0%}
    launch: {host_us: 94.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0.3135, repeatable: true, capturable: true}
    basis: {reference_us: 927.0, work: 50331648}

  transfer/pageable/4194304:
    speed: {gbps: 9.651, percent_of_copies: 99.63, tolerance: 25.0%}
    launch: {host_us: 4820, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0.3135, repeatable: true, capturable: false}
    basis: {reference_us: 5196, work: 50331648}

  transfer/pinned/4194304:
    speed: {gbps: 53.37, percent_of_copies: 98.03, tolerance: 25.0%}
    launch: {host_us: 14.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0.3135, repeatable: true, capturable: true}
    basis: {reference_us: 924.5, work: 50331648}

  transpose/naive/8192x8192:
    speed: {gbps: 558.1, percent_of_cublas: 14.67, tolerance: 2.0%}
    warm: {us: 960.6, tolerance: 3.0%, clock_mhz: 1979, card: id-ef5819b075c7}
    launch: {host_us: 3.9, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 141.1, work: 536870912, clock_mhz: 1977, beside_mhz: 1944}

  transpose/naive/in_l2/2048x1024:
    speed: {gbps: 446.4, percent_of_cublas: 14.93, tolerance: 2.0%}
    warm: {us: 297.2, tolerance: 3.0%, clock_mhz: 1978, gap_us: 1.510, card: id-ef5819b075c7}
    launch: {host_us: 31.7, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 44.87, work: 134217728, clock_mhz: 1979, beside_mhz: 1967}

  transpose/padded/8192x8192:
    speed: {gbps: 3515, percent_of_cublas: 92.62, tolerance: 2.0%}
    warm: {us: 156.2, tolerance: 3.0%, clock_mhz: 1964, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 141.5, work: 536870912, clock_mhz: 1960, beside_mhz: 1958}

  transpose/padded/in_l2/2048x1024:
    speed: {gbps: 2645, percent_of_cublas: 88.23, tolerance: 2.0%}
    warm: {us: 45.98, tolerance: 3.0%, clock_mhz: 1972, gap_us: 1.511, card: id-ef5819b075c7}
    launch: {host_us: 32.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 44.77, work: 134217728, clock_mhz: 1967, beside_mhz: 1967}

  transpose/tiled/8192x8192:
    speed: {gbps: 1757, percent_of_cublas: 46.41, tolerance: 2.0%}
    warm: {us: 306.7, tolerance: 3.0%, clock_mhz: 1976, card: id-ef5819b075c7}
    launch: {host_us: 4.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 141.8, work: 536870912, clock_mhz: 1973, beside_mhz: 1947}

  transpose/tiled/in_l2/2048x1024:
    speed: {gbps: 1351, percent_of_cublas: 45.25, tolerance: 2.0%}
    warm: {us: 95.42, tolerance: 3.0%, clock_mhz: 1976, gap_us: 1.511, card: id-ef5819b075c7}
    launch: {host_us: 36.5, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 44.95, work: 134217728, clock_mhz: 1977, beside_mhz: 1967}

  transpose/vectorized/8192x8192:
    speed: {gbps: 4065, percent_of_cublas: 107.1, tolerance: 2.0%}
    warm: {us: 135.4, tolerance: 3.0%, clock_mhz: 1968, card: id-ef5819b075c7}
    launch: {host_us: 4.3, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 141.5, work: 536870912, clock_mhz: 1971, beside_mhz: 1957}

  transpose/vectorized/against_copy/8192x8192:
    speed: {gbps: 4062, percent_of_device_copy: 94.92, tolerance: 2.0%}
    warm: {us: 135.5, tolerance: 3.0%, clock_mhz: 1971, card: id-ef5819b075c7}
    launch: {host_us: 4.2, host_card: id-ef5819b075c7, memory_bytes: 0, error_eps: 0, repeatable: true, capturable: true}
    basis: {reference_us: 125.5, work: 536870912, clock_mhz: 1972, beside_mhz: 1974}
