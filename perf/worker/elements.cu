#include "worker/elements.hpp"

#include <algorithm>

#include "worker/values.hpp"

namespace kernelgate::worker {
namespace {

constexpr int threads = 256;
constexpr Index outside = -1;

// row * cols + col, or `outside` for a guard band or row padding.
__device__ Index packed_index(const Region& region, Index position) {
  const Index distance = position - region.first;
  if (distance < 0) return outside;
  if (region.ld == region.cols) return distance < region.rows * region.cols ? distance : outside;
  const Index row = distance / region.ld;
  const Index col = distance - row * region.ld;
  return row < region.rows && col < region.cols ? row * region.cols + col : outside;
}

__device__ Bits load(const void* data, Element element, Index i) {
  const int size = size_of(element);
  return size == 4   ? static_cast<const std::uint32_t*>(data)[i]
         : size == 2 ? static_cast<const std::uint16_t*>(data)[i]
         : size == 1 ? static_cast<const std::uint8_t*>(data)[i]
                     : static_cast<const std::uint64_t*>(data)[i];
}

__device__ void store(void* data, Element element, Index i, Bits bits) {
  const int size = size_of(element);
  if (size == 4) static_cast<std::uint32_t*>(data)[i] = static_cast<std::uint32_t>(bits);
  if (size == 2) static_cast<std::uint16_t*>(data)[i] = static_cast<std::uint16_t>(bits);
  if (size == 1) static_cast<std::uint8_t*>(data)[i] = static_cast<std::uint8_t>(bits);
  if (size == 8) static_cast<std::uint64_t*>(data)[i] = bits;
}

__device__ Bits initial_bits(const Region& region, const Contents& contents, Index index) {
  if (index == outside || contents.poisoned) return region.poison;
  if (contents.values != nullptr) return load(contents.values, region.element, index);
  return encode(region.element, default_value(region.element, random_at(contents.seed, index)));
}

__device__ Index first_position() { return Index{blockIdx.x} * threads + threadIdx.x; }
__device__ Index position_step() { return Index{gridDim.x} * threads; }

unsigned blocks_for(const Region& region) {
  return static_cast<unsigned>(std::clamp<Index>((region.size + threads - 1) / threads, 1, 8192));
}

__global__ void write_kernel(void* data, Region region, Contents contents) {
  for (Index p = first_position(); p < region.size; p += position_step()) {
    store(data, region.element, p, initial_bits(region, contents, packed_index(region, p)));
  }
}

template <class Offends>
__global__ void find_kernel(const void* data, Region region, Offends offends, Finding* finding) {
  Finding mine;
  for (Index p = first_position(); p < region.size; p += position_step()) {
    if (!offends(region, load(data, region.element, p), p, packed_index(region, p))) continue;
    if (mine.count++ == 0) mine.position = p;
  }
  if (mine.count == 0) return;
  atomicAdd(&finding->count, mine.count);
  atomicMin(&finding->position, mine.position);
}

template <class Offends>
void find(const void* data, const Region& region, Offends offends, Finding* finding,
          cudaStream_t stream) {
  find_kernel<<<blocks_for(region), threads, 0, stream>>>(data, region, offends, finding);
  check(cudaGetLastError());
}

struct ChangedGuard {
  __device__ bool operator()(const Region& region, Bits bits, Index, Index index) const {
    return index == outside && bits != region.poison;
  }
};

struct ChangedContent {
  Contents contents;
  __device__ bool operator()(const Region& region, Bits bits, Index, Index index) const {
    return index != outside && bits != initial_bits(region, contents, index);
  }
};

struct Unwritten {
  __device__ bool operator()(const Region& region, Bits bits, Index, Index index) const {
    return index != outside && bits == region.poison;
  }
};

struct NotANumber {
  __device__ bool operator()(const Region& region, Bits bits, Index, Index index) const {
    return index != outside && is_nan(decode(region.element, bits));
  }
};

struct Mismatch {
  const void* want;
  Tolerance tolerance;
  __device__ bool operator()(const Region& region, Bits bits, Index position, Index index) const {
    if (index == outside) return false;
    const Bits wanted = load(want, region.element, position);
    // Poison is a NaN, but an element that one side left unwritten matches no other NaN.
    const bool one_is_unwritten = (bits == region.poison) != (wanted == region.poison);
    if (one_is_unwritten && has_unmistakable_poison(region.element)) return true;
    const double scale =
        tolerance.scale != nullptr ? tolerance.scale[index] : fabs(decode(region.element, wanted));
    return !matches(region.element, bits, wanted, tolerance.absolute + tolerance.relative * scale);
  }
};

}  // namespace

void write_contents(void* data, const Region& region, const Contents& contents,
                    cudaStream_t stream) {
  write_kernel<<<blocks_for(region), threads, 0, stream>>>(data, region, contents);
  check(cudaGetLastError());
}

void find_changed_guards(const void* data, const Region& region, Finding* finding,
                         cudaStream_t stream) {
  find(data, region, ChangedGuard{}, finding, stream);
}

void find_changed_contents(const void* data, const Region& region, const Contents& contents,
                           Finding* finding, cudaStream_t stream) {
  find(data, region, ChangedContent{contents}, finding, stream);
}

void find_unwritten(const void* data, const Region& region, Finding* finding, cudaStream_t stream) {
  find(data, region, Unwritten{}, finding, stream);
}

void find_nans(const void* data, const Region& region, Finding* finding, cudaStream_t stream) {
  find(data, region, NotANumber{}, finding, stream);
}

void find_mismatches(const void* got, const void* want, const Region& region,
                     const Tolerance& tolerance, Finding* finding, cudaStream_t stream) {
  find(got, region, Mismatch{want, tolerance}, finding, stream);
}

}  // namespace kernelgate::worker
