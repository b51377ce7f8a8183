// Evicts a case's data from the L2.
#pragma once

#include "worker/card.hpp"
#include "worker/instruments.hpp"

namespace kernelgate::worker {

inline std::size_t l2_flush_bytes(const Card& card) { return 2 * card.l2_bytes; }

// Reads `l2_flush_bytes` of zeros, because writes would leave dirty lines for the timed kernel to
// evict.
inline void flush_l2(void* zeros, const Card& card, cudaStream_t stream) {
  read_memory(zeros, l2_flush_bytes(card), 1, card.multiprocessors, stream);
}

}  // namespace kernelgate::worker
