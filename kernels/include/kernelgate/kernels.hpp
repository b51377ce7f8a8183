// kernelgate's SGEMM kernels. Link kernelgate::kernels.
#pragma once

#include <string>
#include <vector>

#include <kernelgate/sgemm_args.hpp>

namespace kernelgate::kernels {

// The ladder on CUDA cores. `pipelined` needs sm_80.
Sgemm sgemm_naive;
Sgemm sgemm_coalesced;
Sgemm sgemm_tiled;
Sgemm sgemm_blocked_1d;
Sgemm sgemm_blocked_2d;
Sgemm sgemm_vectorized;
Sgemm sgemm_warp_tiled;
Sgemm sgemm_double_buffered;
Sgemm sgemm_pipelined;

// FP32 emulated on tensor cores: each value is split into two FP16 numbers. The first needs sm_80
// or later, and the second sm_90.
Sgemm sgemm_tensor_split;
Sgemm sgemm_hopper_split;
SgemmWorkspace sgemm_split_workspace;

// The fastest of them for the shape and the card. It never synchronises, so a graph can capture it.
// Given less workspace than it asks for, or none, it runs the fastest plan that fits.
Sgemm sgemm_auto;
SgemmWorkspace sgemm_auto_workspace;

// `gemv` is for a C with very few rows or columns, and also runs on CUDA cores.
// `tf32_split` emulates FP32 on sm_90 in one pass, with no workspace.
// `geforce_split` is `tensor_split` for cards whose tensor cores sum faster in FP16.
enum class Method { cuda_cores, tensor_split, hopper_split, gemv, geforce_split, tf32_split };

// One of the choices of `sgemm_auto`.
struct Plan {
  Method method = Method::cuda_cores;
  int tile = 0;            // an index into tile_names(), or into the tiles of `tf32_split`
  int slices = 1;          // split-K: the most parts of k that are summed apart
  bool clustered = false;  // on sm_90: up to 8 slices meet in shared memory, not in the workspace

  bool operator==(const Plan&) const = default;
};

std::vector<std::string> tile_names();
// What `sgemm_auto` runs for m, n and k on the current device, or would without tensor cores.
Plan sgemm_auto_plan(const SgemmArgs& shape, bool tensor_cores = true);
cudaError_t sgemm_planned(const Plan& plan, const SgemmArgs& args, cudaStream_t stream);
std::size_t sgemm_planned_workspace(const Plan& plan, const SgemmArgs& shape);

// Variations on `tiled`, for experiments.
enum class SharedTile {
  square_8,
  square_16,
  square_32,
  wide_8x32,
  by_column,
  by_column_padded,
};

cudaError_t sgemm_shared_tile(SharedTile tile, const SgemmArgs& args, cudaStream_t stream);

}  // namespace kernelgate::kernels
