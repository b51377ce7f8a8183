// The kernels that fill and inspect a buffer.
#pragma once

#include <cstdint>

#include <kernelgate/kernelgate.hpp>

namespace kernelgate::worker {

// A matrix inside its guard bands. A position counts elements from the start of the allocation.
struct Region {
  Element element;
  Index rows;
  Index cols;
  Index ld;
  Index first;  // the position of element [0, 0]
  Index size;
  std::uint64_t poison;
};

// What the matrix holds before a launch. Guard bands and row padding always hold poison.
struct Contents {
  bool poisoned = false;
  const void* values = nullptr;  // rows x cols, packed; null for random ones
  std::uint64_t seed = 0;
};

struct Finding {
  unsigned long long count = 0;
  unsigned long long position = ~0ULL;  // of the first
};

void write_contents(void* data, const Region& region, const Contents& contents,
                    cudaStream_t stream);

// Each adds the offending elements to `finding`, which is in device memory.
void find_changed_guards(const void* data, const Region& region, Finding* finding,
                         cudaStream_t stream);
void find_changed_contents(const void* data, const Region& region, const Contents& contents,
                           Finding* finding, cudaStream_t stream);
void find_unwritten(const void* data, const Region& region, Finding* finding, cudaStream_t stream);
void find_nans(const void* data, const Region& region, Finding* finding, cudaStream_t stream);
void find_mismatches(const void* got, const void* want, const Region& region,
                     const Tolerance& tolerance, Finding* finding, cudaStream_t stream);

}  // namespace kernelgate::worker
