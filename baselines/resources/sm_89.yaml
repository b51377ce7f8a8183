# Written by `kernelgate record --resources`. Spills, stack and shared are in bytes.
# A kernel without `threads` has no __launch_bounds__, and its occupancy assumes 256.
format: 1
arch: sm_89
nvcc: 13.0.88
reason: add_slices has a form for up to four slices
kernels:
  "kernelgate::kernels::add_slices<4>": {registers: 28, spills: 0, stack: 0, shared: 1024, threads: 256, occupancy: 100.0%, source: kernels/gemm/12_auto.cu}

  "kernelgate::kernels::add_slices<8>": {registers: 32, spills: 0, stack: 0, shared: 1024, threads: 256, occupancy: 100.0%, source: kernels/gemm/12_auto.cu}

  "kernelgate::kernels::blocked_1d": {registers: 50, spills: 0, stack: 0, shared: 4096, threads: 512, occupancy: 66.7%, source: kernels/gemm/04_blocked_1d.cu}
  "kernelgate::kernels::blocked_2d": {registers: 232, spills: 0, stack: 0, shared: 16384, threads: 256, occupancy: 16.7%, source: kernels/gemm/05_blocked_2d.cu}
  "kernelgate::kernels::coalesced": {registers: 28, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/gemm/02_coalesced.cu}
  "kernelgate::kernels::double_buffered": {registers: 128, spills: 0, stack: 0, shared: 16640, threads: 256, occupancy: 33.3%, source: kernels/gemm/08_double_buffered.cu}

  "kernelgate::kernels::emulation::pack_operands<kernelgate::kernels::emulation::NarrowFormat>": {registers: 64, spills: 0, stack: 0, shared: 96, threads: 1024, occupancy: 66.7%, source: kernels/gemm/detail/emulation/pack.cu}

  "kernelgate::kernels::emulation::pack_operands<kernelgate::kernels::emulation::WideFormat>": {registers: 64, spills: 0, stack: 0, shared: 96, threads: 1024, occupancy: 66.7%, source: kernels/gemm/detail/emulation/pack.cu}

  "kernelgate::kernels::gemv<false, 1, 1>": {registers: 126, spills: 0, stack: 0, shared: 2048, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 1, 4>": {registers: 117, spills: 0, stack: 0, shared: 2048, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 2, 1>": {registers: 92, spills: 0, stack: 0, shared: 4096, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 2, 4>": {registers: 90, spills: 0, stack: 0, shared: 4096, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 4, 1>": {registers: 118, spills: 0, stack: 0, shared: 8192, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 4, 4>": {registers: 114, spills: 0, stack: 0, shared: 8192, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 6, 1>": {registers: 123, spills: 0, stack: 0, shared: 12288, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 6, 4>": {registers: 106, spills: 0, stack: 0, shared: 12288, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 8, 1>": {registers: 128, spills: 0, stack: 0, shared: 16384, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<false, 8, 4>": {registers: 124, spills: 0, stack: 0, shared: 16384, threads: 512, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<true, 1, 1>": {registers: 64, spills: 0, stack: 0, shared: 64, threads: 128, occupancy: 66.7%, source: kernels/gemm/detail/gemv.cu}
  "kernelgate::kernels::gemv<true, 1, 4>": {registers: 64, spills: 0, stack: 0, shared: 64, threads: 128, occupancy: 66.7%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<true, 2, 1>": {registers: 106, spills: 0, stack: 0, shared: 256, threads: 128, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<true, 2, 4>": {registers: 96, spills: 0, stack: 0, shared: 256, threads: 128, occupancy: 41.7%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<true, 4, 1>": {registers: 118, spills: 0, stack: 0, shared: 512, threads: 128, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}

  "kernelgate::kernels::gemv<true, 4, 4>": {registers: 128, spills: 0, stack: 0, shared: 512, threads: 128, occupancy: 33.3%, source: kernels/gemm/detail/gemv.cu}
  "kernelgate::kernels::hopper_split<1>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 256, occupancy: 100.0%, source: kernels/gemm/11_hopper_split.cu}
  "kernelgate::kernels::hopper_split<2>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 384, occupancy: 100.0%, source: kernels/gemm/11_hopper_split.cu}
  "kernelgate::kernels::naive": {registers: 28, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/gemm/01_naive.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 128, 2>, false>": {registers: 128, spills: 16, stack: 8, shared: 49920, threads: 256, occupancy: 33.3%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 128, 2>, true>": {registers: 128, spills: 0, stack: 0, shared: 49920, threads: 256, occupancy: 33.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 16, 6>, false>": {registers: 96, spills: 0, stack: 0, shared: 56832, threads: 128, occupancy: 8.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 16, 6>, true>": {registers: 108, spills: 0, stack: 0, shared: 56832, threads: 128, occupancy: 8.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 256, 1>, false>": {registers: 222, spills: 0, stack: 0, shared: 74496, threads: 256, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 256, 1>, true>": {registers: 211, spills: 0, stack: 0, shared: 74496, threads: 256, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 64, 9>, false>": {registers: 148, spills: 0, stack: 0, shared: 37632, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<128, 64, 9>, true>": {registers: 128, spills: 0, stack: 0, shared: 37632, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<16, 128, 5>, false>": {registers: 96, spills: 0, stack: 0, shared: 37888, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<16, 128, 5>, true>": {registers: 72, spills: 0, stack: 0, shared: 37888, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<16, 32, 11>, false>": {registers: 88, spills: 0, stack: 0, shared: 53248, threads: 128, occupancy: 8.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<16, 32, 11>, true>": {registers: 75, spills: 0, stack: 0, shared: 53248, threads: 128, occupancy: 8.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<32, 32, 4>, false>": {registers: 108, spills: 0, stack: 0, shared: 34816, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<32, 32, 4>, true>": {registers: 95, spills: 0, stack: 0, shared: 34816, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<32, 64, 10>, false>": {registers: 150, spills: 0, stack: 0, shared: 38400, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<32, 64, 10>, true>": {registers: 124, spills: 0, stack: 0, shared: 38400, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<48, 128, 8>, false>": {registers: 122, spills: 0, stack: 0, shared: 23040, threads: 128, occupancy: 33.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<48, 128, 8>, true>": {registers: 127, spills: 0, stack: 0, shared: 23040, threads: 128, occupancy: 33.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<64, 128, 3>, false>": {registers: 144, spills: 0, stack: 0, shared: 37632, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<64, 128, 3>, true>": {registers: 126, spills: 0, stack: 0, shared: 37632, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<64, 256, 0>, false>": {registers: 218, spills: 0, stack: 0, shared: 41472, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<64, 256, 0>, true>": {registers: 207, spills: 0, stack: 0, shared: 41472, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<64, 64, 7>, false>": {registers: 106, spills: 0, stack: 0, shared: 25344, threads: 128, occupancy: 25.0%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined<kernelgate::kernels::Shape<64, 64, 7>, true>": {registers: 88, spills: 0, stack: 0, shared: 25344, threads: 128, occupancy: 25.0%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined_with_transposes<kernelgate::kernels::Shape<128, 16, 6> >": {registers: 168, spills: 0, stack: 0, shared: 58368, threads: 128, occupancy: 8.3%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined_with_transposes<kernelgate::kernels::Shape<128, 256, 1> >": {registers: 252, spills: 0, stack: 0, shared: 75264, threads: 256, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}

  "kernelgate::kernels::pipelined_with_transposes<kernelgate::kernels::Shape<16, 128, 5> >": {registers: 96, spills: 0, stack: 0, shared: 38912, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined_with_transposes<kernelgate::kernels::Shape<32, 32, 4> >": {registers: 128, spills: 0, stack: 0, shared: 36864, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::pipelined_with_transposes<kernelgate::kernels::Shape<64, 128, 3> >": {registers: 168, spills: 0, stack: 0, shared: 38400, threads: 128, occupancy: 16.7%, source: kernels/gemm/09_pipelined.cu}
  "kernelgate::kernels::shared_tile<16, 16, (kernelgate::kernels::BLayout)0>": {registers: 38, spills: 0, stack: 0, shared: 2048, threads: 256, occupancy: 100.0%, source: kernels/gemm/shared_tile.cu}
  "kernelgate::kernels::shared_tile<32, 32, (kernelgate::kernels::BLayout)0>": {registers: 45, spills: 0, stack: 0, shared: 8192, threads: 1024, occupancy: 66.7%, source: kernels/gemm/shared_tile.cu}
  "kernelgate::kernels::shared_tile<32, 32, (kernelgate::kernels::BLayout)1>": {registers: 46, spills: 0, stack: 0, shared: 8192, threads: 1024, occupancy: 66.7%, source: kernels/gemm/shared_tile.cu}
  "kernelgate::kernels::shared_tile<32, 32, (kernelgate::kernels::BLayout)2>": {registers: 46, spills: 0, stack: 0, shared: 8320, threads: 1024, occupancy: 66.7%, source: kernels/gemm/shared_tile.cu}
  "kernelgate::kernels::shared_tile<8, 32, (kernelgate::kernels::BLayout)0>": {registers: 40, spills: 0, stack: 0, shared: 5120, threads: 256, occupancy: 100.0%, source: kernels/gemm/shared_tile.cu}
  "kernelgate::kernels::shared_tile<8, 8, (kernelgate::kernels::BLayout)0>": {registers: 40, spills: 0, stack: 0, shared: 512, threads: 64, occupancy: 100.0%, source: kernels/gemm/shared_tile.cu}

  "kernelgate::kernels::tensor_split<kernelgate::kernels::emulation::NarrowFormat>": {registers: 232, spills: 0, stack: 0, shared: 99712, threads: 256, occupancy: 16.7%, source: kernels/gemm/10_tensor_split.cu}

  "kernelgate::kernels::tensor_split<kernelgate::kernels::emulation::WideFormat>": {registers: 255, spills: 0, stack: 0, shared: 99712, threads: 256, occupancy: 16.7%, source: kernels/gemm/10_tensor_split.cu}

  "kernelgate::kernels::tf32_split<128, 128>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 512, occupancy: 100.0%, source: kernels/gemm/detail/tf32/tf32_split.cu}

  "kernelgate::kernels::tf32_split<128, 32>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 512, occupancy: 100.0%, source: kernels/gemm/detail/tf32/tf32_split.cu}

  "kernelgate::kernels::tf32_split<128, 64>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 512, occupancy: 100.0%, source: kernels/gemm/detail/tf32/tf32_split.cu}

  "kernelgate::kernels::tf32_split<32, 128>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 512, occupancy: 100.0%, source: kernels/gemm/detail/tf32/tf32_split.cu}

  "kernelgate::kernels::tf32_split<64, 128>": {registers: 4, spills: 0, stack: 0, shared: 0, threads: 512, occupancy: 100.0%, source: kernels/gemm/detail/tf32/tf32_split.cu}

  "kernelgate::kernels::tiled": {registers: 45, spills: 0, stack: 0, shared: 8192, threads: 1024, occupancy: 66.7%, source: kernels/gemm/03_tiled.cu}
  "kernelgate::kernels::vectorized": {registers: 117, spills: 0, stack: 0, shared: 16640, threads: 256, occupancy: 33.3%, source: kernels/gemm/06_vectorized.cu}
  "kernelgate::kernels::warp_tiled": {registers: 117, spills: 0, stack: 0, shared: 16640, threads: 256, occupancy: 33.3%, source: kernels/gemm/07_warp_tiled.cu}
  "kernelgate::memory::axpy_grid_stride_kernel": {registers: 16, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/memory/saxpy.cu}
  "kernelgate::memory::axpy_scalar_kernel<__nv_bfloat16>": {registers: 8, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/memory/saxpy.cu}
  "kernelgate::memory::axpy_scalar_kernel<float>": {registers: 10, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/memory/saxpy.cu}
  "kernelgate::memory::axpy_vectorized_kernel<__nv_bfloat16>": {registers: 24, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/memory/saxpy.cu}
  "kernelgate::memory::axpy_vectorized_kernel<float>": {registers: 20, spills: 0, stack: 0, shared: 0, threads: 1024, occupancy: 66.7%, source: kernels/memory/saxpy.cu}
  "kernelgate::memory::copy_rows_kernel": {registers: 18, spills: 0, stack: 0, shared: 0, threads: 256, occupancy: 100.0%, source: kernels/memory/copy.cu}
  "kernelgate::memory::copy_strided_kernel": {registers: 32, spills: 0, stack: 0, shared: 0, threads: 256, occupancy: 100.0%, source: kernels/memory/copy.cu}
  "kernelgate::memory::transpose_naive_kernel": {registers: 24, spills: 0, stack: 0, shared: 0, threads: 256, occupancy: 100.0%, source: kernels/memory/transpose.cu}
  "kernelgate::memory::transpose_tiled_kernel<0>": {registers: 31, spills: 0, stack: 0, shared: 4096, threads: 256, occupancy: 100.0%, source: kernels/memory/transpose.cu}
  "kernelgate::memory::transpose_tiled_kernel<1>": {registers: 31, spills: 0, stack: 0, shared: 4224, threads: 256, occupancy: 100.0%, source: kernels/memory/transpose.cu}
  "kernelgate::memory::transpose_vectorized_kernel": {registers: 40, spills: 0, stack: 0, shared: 16384, threads: 256, occupancy: 83.3%, source: kernels/memory/transpose_vectorized.cu}
