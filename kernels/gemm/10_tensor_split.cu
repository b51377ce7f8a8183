// Rung 10: three FP16 tensor-core products emulate one in FP32 (detail/emulation/format.cuh).
//
// The pipeline is that of `pipelined`, but one mma.sync does 2,048 multiply-adds. Tensor cores
// round their sums toward zero, so the main product leaves them after every k-tile and is summed on
// CUDA cores, which round to nearest. The two corrections are 2,048 times smaller and can stay.
//
// `geforce_split` is this kernel with `NarrowFormat`. It sums the corrections in FP16, which is
// nearly twice as fast on a GeForce card, and so they too must leave after every k-tile.
#include "../ptx/cp_async.cuh"
#include "../ptx/grid_dependency.cuh"
#include "../ptx/mma.cuh"
#include "detail/emulation/epilogue.cuh"
#include "detail/emulation/fallback.cuh"
#include "detail/launch.hpp"
#include "detail/launchers.hpp"

namespace kernelgate::kernels {
namespace {

using namespace emulation;

constexpr int tile_m = packed_side;
constexpr int tile_n = packed_side;
constexpr int warp_m = 64;
constexpr int warp_n = 32;
constexpr int stages = 3;
constexpr int threads = 32 * (tile_m / warp_m) * (tile_n / warp_n);
constexpr int down = warp_m / 16;
constexpr int across = warp_n / 8;
constexpr int stage_bytes = (tile_m + tile_n) * line_bytes;
constexpr int shared_bytes = stages * stage_bytes;
static_assert(shared_bytes + sample_bytes + sizeof(Origin) <= 99 * 1024,
              "an RTX 4060 gives a block 99 KiB");

static_assert(2 * recompute_bytes <= shared_bytes);

using Sums = Fragments<down, across>::Sums;

// This thread's share of one k-tile after another, of a tile's rows of A or columns of B.
template <int Lines>
class KTileFetcher {
 public:
  __device__ KTileFetcher(const Operand& operand, Index first_line)
      : next_(operand.at(0, first_line) + thread()), step_(operand.padded_lines * line_words) {}

  __device__ void fetch(std::uint32_t lines, bool is_needed) {
    const std::uint32_t target = lines + thread() * sizeof(uint4);
#pragma unroll
    for (int word = 0; word < Lines * line_words; word += threads) {
      if (is_needed) ptx::cp_async<16>(target + word * sizeof(uint4), next_ + word);
    }
    next_ += step_;
  }

 private:
  __device__ static unsigned thread() { return threadIdx.y * ptx::warpgroup + threadIdx.x; }

  const uint4* next_;
  Index step_;
};

__device__ void load_matrices(std::uint32_t (&matrices)[4], std::uint32_t lines, int line,
                              int word) {
  ptx::ldmatrix_x4(matrices, lines + line * line_bytes + swizzled(word, line) * sizeof(uint4));
}

// `a` and `b` are the warp's first lines in shared memory. `refill` runs once the tensor cores
// have work, which hides its copies.
template <class Format, class Refill>
__device__ void multiply_k_tile(Sums& sums, Sums& corrections, std::uint32_t a, std::uint32_t b,
                                Refill refill) {
  const int lane = threadIdx.x % 32;
  std::uint32_t b_hi[across][4];
  std::uint32_t b_lo[across][4];
#pragma unroll
  for (int j = 0; j < across; ++j) {
    load_matrices(b_hi[j], b, 8 * j + lane % 8, lane / 8);
    load_matrices(b_lo[j], b, 8 * j + lane % 8, first_lo_word + lane / 8);
  }
#pragma unroll
  for (int i = 0; i < down; ++i) {
    float products[across][4] = {};
    __half2 fp16_corrections[across][2] = {};
#pragma unroll
    for (int word = 0; word < first_lo_word; word += 2) {
      std::uint32_t a_hi[4];
      std::uint32_t a_lo[4];
      load_matrices(a_hi, a, 16 * i + lane % 16, word + lane / 16);
      load_matrices(a_lo, a, 16 * i + lane % 16, first_lo_word + word + lane / 16);
#pragma unroll
      for (int j = 0; j < across; ++j) {
        const auto correct = [&](const std::uint32_t(&a_part)[4], const std::uint32_t* b_part) {
          if constexpr (Format::has_fp16_sums) {
            ptx::mma_16x8x16(fp16_corrections[j], a_part, b_part);
          } else {
            ptx::mma_16x8x16(corrections[i][j], a_part, b_part);
          }
        };
        correct(a_hi, &b_lo[j][word]);
        ptx::mma_16x8x16(products[j], a_hi, &b_hi[j][word]);
        correct(a_lo, &b_hi[j][word]);
      }
    }
    if (i == 0) refill();
#pragma unroll
    for (int n = 0; n < across * 4; ++n) {
      float product = products[n / 4][n % 4];
      if constexpr (Format::has_fp16_sums) {
        const float2 pair = __half22float2(fp16_corrections[n / 4][n % 4 / 2]);
        product += (n % 2 == 0 ? pair.x : pair.y) * (1 / lo_scale);
      }
      sums[i][n / 4][n % 4] += product;
    }
  }
}

// Returns whether this warpgroup's 64 rows are stored.
template <class Format>
__device__ __forceinline__ bool multiply_on_tensor_cores(const TransposableArgs& g,
                                                         const Operands& packed,
                                                         const Origin& origin,
                                                         uint4* shared_words) {
  const int row = threadIdx.y * warp_m;
  const int col = threadIdx.x / 32 * warp_n;
  const auto start_of = [=](int stage) {
    return ptx::shared_address(shared_words) + stage * stage_bytes;
  };
  KTileFetcher<tile_m> a(packed.a, origin.row);
  KTileFetcher<tile_n> b(packed.b, origin.col);
  const auto fetch = [&](Index k_tile, int stage) {
    a.fetch(start_of(stage), k_tile < packed.k_tiles);
    b.fetch(start_of(stage) + tile_m * line_bytes, k_tile < packed.k_tiles);
    ptx::cp_async_commit();
  };

  Sums sums = {};
  Sums corrections = {};
  // Prologue: start the copies of all stages but one.
  for (int stage = 0; stage < stages - 1; ++stage) fetch(stage, stage);
  Fragments<down, across>::prefetch_scales(packed, {origin.row + row, origin.col + col});
  // Main loop: multiply this stage, and refill the last one.
  int stage = 0;
  for (Index k_tile = 0; k_tile < packed.k_tiles; ++k_tile) {
    ptx::cp_async_wait<stages - 2>();
    __syncthreads();
    multiply_k_tile<Format>(sums, corrections, start_of(stage) + row * line_bytes,
                            start_of(stage) + (tile_m + col) * line_bytes, [&] {
                              fetch(k_tile + stages - 1, stage == 0 ? stages - 1 : stage - 1);
                            });
    stage = stage == stages - 1 ? 0 : stage + 1;
  }
  // Epilogue: add the corrections, and undo the scaling.
#pragma unroll
  for (int n = 0; n < down * across * 4; ++n) {
    const int i = n / 4 / across, j = n / 4 % across;
    if constexpr (!Format::has_fp16_sums)
      sums[i][j][n % 4] += corrections[i][j][n % 4] * (1 / lo_scale);
  }
  __syncthreads();  // the stages are free
  Staging& staging = reinterpret_cast<Staging*>(shared_words)[threadIdx.y * 4 + threadIdx.x / 32];
  return Fragments<down, across>({origin.row + row, origin.col + col})
      .finish(g, packed, sums, staging);
}

template <class Format>
__global__ void __launch_bounds__(threads) tensor_split(TransposableArgs g, Operands packed) {
  extern __shared__ __align__(128) uint4 shared_words[];
  ptx::declare_dynamic_shared<shared_bytes>();
  // The main loop has no registers left for it. `should_fall_back` has the barrier.
  __shared__ Origin origin;
  if (threadIdx.x == 0 && threadIdx.y == 0) origin = grouped_origin(g, blockIdx.x, tile_m, tile_n);
  ptx::wait_for_previous_kernel();
  // The vote tells the compiler that a warp agrees, which keeps the loop in uniform registers.
  const bool falls_back = __any_sync(~0U, should_fall_back<Format>(g, packed));
  if (falls_back && request_fallback_kernel(packed)) return;
  const bool stored =
      !falls_back && multiply_on_tensor_cores<Format>(g, packed, origin, shared_words);
  __syncthreads();
  if (stored) return;
  recompute_tile(g, {origin.row + threadIdx.y * warp_m, origin.col},
                 reinterpret_cast<char*>(shared_words) + threadIdx.y * recompute_bytes);
}

template <class Format>
cudaError_t launch_split(const TransposableArgs& g, cudaStream_t stream) {
  Operands packed;
  cudaError_t status = pack<Format>(g, packed, stream);
  if (status != cudaSuccess) return status;
  packed.has_fallback_kernel = deserves_fallback_kernel(g);
  const auto tiles = static_cast<unsigned>(ceil_div(g.m, tile_m) * ceil_div(g.n, tile_n));
  const dim3 block(ptx::warpgroup, threads / ptx::warpgroup);
  status = launch_dependent(tensor_split<Format>, {tiles, block, shared_bytes, false, 80}, stream,
                            g, packed);
  return status == cudaSuccess ? launch_fallback_kernel(g, packed, stream) : status;
}

}  // namespace

cudaError_t launch_tensor_split(const TransposableArgs& g, cudaStream_t stream) {
  return launch_split<WideFormat>(g, stream);
}

cudaError_t launch_geforce_split(const TransposableArgs& g, cudaStream_t stream) {
  return g.k < least_geforce_k ? launch_tensor_split(g, stream)
                               : launch_split<NarrowFormat>(g, stream);
}

cudaError_t sgemm_tensor_split(const SgemmArgs& args, cudaStream_t stream) {
  return checked(args, [&](const SgemmArgs& g) { return launch_tensor_split({g}, stream); });
}

}  // namespace kernelgate::kernels
