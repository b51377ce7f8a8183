// What limits a case: the SM clock or the DRAM.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include <kernelgate/kernelgate.hpp>

#include "model/thresholds.hpp"
#include "worker/card.hpp"

namespace kernelgate::worker {

struct DeclaredWork {
  bool flops = false;
  bool bytes = false;
  std::size_t data_bytes = 0;  // of its inputs and outputs
};

struct CaseBound {
  bool memory = false;
  // The share of its time that moving its data once takes at the DRAM's peak. Nothing where that
  // says too little, as for a case without work, which may be waiting for anything.
  std::optional<double> dram_share;
};

inline CaseBound declared_bound(Bound bound) {
  return {bound == Bound::memory, bound == Bound::memory ? 1.0 : 0.0};
}

inline CaseBound measured_bound(const DeclaredWork& work, double us, const Card& card) {
  const double share =
      std::min(1e-3 * static_cast<double>(work.data_bytes) / (card.peak_gbps * us), 1.0);
  if (share >= model::memory_bound_share) return {true, share};
  if (!work.flops && !work.bytes) return {};
  // Data that fits the L2 crosses the DRAM once, however often the kernel reads it.
  return {!work.flops && work.data_bytes > card.l2_bytes, share};
}

}  // namespace kernelgate::worker
