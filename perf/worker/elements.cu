#include "worker/elements.hpp"

#include <math_constants.h>

#include <algorithm>

namespace kernelgate::worker {
namespace {

constexpr int threads = 256;

struct Place {
  Part part;
  Index index;  // within the matrix itself
};

__device__ Place place_of(const Region& region, Index position) {
  const Index distance = position - region.first;
  if (distance < 0) return {front_guard};
  if (region.count() == 0 || distance >= (region.rows - 1) * region.ld + region.cols) {
    return {rear_guard};
  }
  if (region.ld == region.cols) return {matrix_itself, distance};
  const Index row = distance / region.ld;
  const Index col = distance - row * region.ld;
  return {col < region.cols ? matrix_itself : row_padding, row * region.cols + col};
}

__device__ void store(void* data, Element element, Index i, Bits bits) {
  const int size = size_of(element);
  if (size == 4) static_cast<std::uint32_t*>(data)[i] = static_cast<std::uint32_t>(bits);
  if (size == 2) static_cast<std::uint16_t*>(data)[i] = static_cast<std::uint16_t>(bits);
  if (size == 1) static_cast<std::uint8_t*>(data)[i] = static_cast<std::uint8_t>(bits);
  if (size == 8) static_cast<std::uint64_t*>(data)[i] = bits;
}

// One body for the kernels that write and the one that compares, which so round alike.
__device__ __noinline__ Bits drawn_bits(Element element, Distribution distribution, double random) {
  return encode(element, distribution.draw(element, random));
}

__device__ __noinline__ Bits perturbed(Element element, Bits bits, Perturbation how,
                                       double random) {
  const double value = decode(element, bits);
  if (is_integer(element) || !is_finite(value)) return bits;
  if (how.nudge > 0 && size_of(element) > how.widest) return bits;
  if (how.nudge > 0) return encode(element, value * (1 + copysign(how.nudge, random)));
  if (element != Element::f32) return bits;
  const Bits step = Bits{1} << how.dropped_bits;
  return (bits + (how.truncates ? 0 : step / 2)) & ~(step - 1);
}

__device__ Bits initial_bits(const Region& region, const Contents& contents, Index index) {
  if (contents.poisoned) return region.poison;
  const Bits bits = contents.values != nullptr ? load(contents.values, region.element, index)
                                               : drawn_bits(region.element, contents.distribution,
                                                            random_at(contents.seed, index));
  const Perturbation& how = contents.perturbation;
  if (how.nudge == 0 && how.dropped_bits == 0) return bits;
  return perturbed(region.element, bits, how,
                   random_at(contents.seed, index + (Index{how.draw} << 56)));
}

__device__ Index first_step() { return Index{blockIdx.x} * threads + threadIdx.x; }
__device__ Index step_length() { return Index{gridDim.x} * threads; }

template <class... Parameters, class... Arguments>
void launch_over(Index count, void (*kernel)(Parameters...), cudaStream_t stream,
                 Arguments... arguments) {
  const auto blocks = std::clamp<Index>((count + threads - 1) / threads, 1, 8192);
  kernel<<<static_cast<unsigned>(blocks), threads, 0, stream>>>(arguments...);
  check(cudaGetLastError());
}

__global__ void allocation_kernel(void* data, Region region, Contents contents, unsigned parts) {
  for (Index p = first_step(); p < region.size; p += step_length()) {
    const Place place = place_of(region, p);
    const bool has_value = place.part == matrix_itself && !contents.poisoned;
    const Bits poison = (parts & place.part) != 0 ? region.poison : 0;
    store(data, region.element, p,
          has_value ? initial_bits(region, contents, place.index) : poison);
  }
}

__global__ void matrix_kernel(void* data, Region region, Contents contents) {
  for (Index i = first_step(); i < region.count(); i += step_length()) {
    store(data, region.element, region.position_of(i), initial_bits(region, contents, i));
  }
}

__global__ void pack_kernel(const void* data, Region region, void* packed) {
  for (Index i = first_step(); i < region.count(); i += step_length()) {
    store(packed, region.element, i, load(data, region.element, region.position_of(i)));
  }
}

__global__ void sample_kernel(const void* data, Region region, double* samples, int count) {
  for (Index i = first_step(); i < count; i += step_length()) {
    const auto index = static_cast<Index>((random_at(0, i) + 1) * 0x1p52) % region.count();
    samples[i] =
        fabs(decode(region.element, load(data, region.element, region.position_of(index))));
  }
}

__global__ void shared_kernel(std::uint32_t word, int count) {
  extern __shared__ std::uint32_t words[];
  volatile std::uint32_t* kept = words;
  for (int i = static_cast<int>(threadIdx.x); i < count; i += static_cast<int>(blockDim.x)) {
    kept[i] = word;
  }
}

__device__ void report(const Finding& mine, Finding* finding) {
  if (mine.count == 0) return;
  atomicAdd(&finding->count, mine.count);
  atomicMin(&finding->position, mine.position);
}

__global__ void guards_kernel(const void* data, Region region, Finding* finding) {
  // A dense matrix has nothing to guard inside it.
  const Index skipped = region.ld == region.cols ? region.count() : 0;
  Finding mine;
  for (Index i = first_step(); i < region.size - skipped; i += step_length()) {
    const Index p = i < region.first ? i : i + skipped;
    if (load(data, region.element, p) == region.poison) continue;
    if (place_of(region, p).part != matrix_itself && mine.count++ == 0) mine.position = p;
  }
  report(mine, finding);
}

template <class Offends>
__global__ void find_kernel(const void* data, Region region, Offends offends, Finding* finding) {
  Finding mine;
  for (Index i = first_step(); i < region.count(); i += step_length()) {
    const Index p = region.position_of(i);
    if (offends(region, load(data, region.element, p), i) && mine.count++ == 0) mine.position = p;
  }
  report(mine, finding);
}

template <class Offends>
void find(const void* data, const Region& region, Offends offends, Finding* finding,
          cudaStream_t stream) {
  launch_over(region.count(), find_kernel<Offends>, stream, data, region, offends, finding);
}

struct ChangedContent {
  Contents contents;
  __device__ bool operator()(const Region& region, Bits bits, Index index) const {
    return bits != initial_bits(region, contents, index);
  }
};

struct Unwritten {
  __device__ bool operator()(const Region& region, Bits bits, Index) const {
    return bits == region.poison;
  }
};

struct NotANumber {
  __device__ bool operator()(const Region& region, Bits bits, Index) const {
    return is_nan(decode(region.element, bits));
  }
};

struct NearZero {
  Limit limit;
  __device__ bool operator()(const Region& region, Bits bits, Index index) const {
    return is_right(region.element, 0, bits, region.poison, limit, index);
  }
};

struct Mismatch {
  const void* packed;
  bool packed_is_wanted;
  Limit limit;
  __device__ bool operator()(const Region& region, Bits bits, Index index) const {
    const Bits other = load(packed, region.element, index);
    return !is_right(region.element, packed_is_wanted ? bits : other,
                     packed_is_wanted ? other : bits, region.poison, limit, index);
  }
};

struct LostNumber {
  const void* got;
  __device__ bool operator()(const Region& region, Bits want, Index index) const {
    return is_finite(decode(region.element, want)) &&
           !is_finite(decode(region.element, load(got, region.element, index)));
  }
};

// A magnitude of NaN is counted, and not measured.
template <class Measure>
__global__ void measure_kernel(const void* data, Region region, Measure of, Finding* finding) {
  Finding mine;
  for (Index i = first_step(); i < region.count(); i += step_length()) {
    const double magnitude = of(region, load(data, region.element, region.position_of(i)), i);
    if (is_nan(magnitude)) {
      ++mine.count;
    } else {
      mine.squares += magnitude * magnitude;
      mine.largest = fmax(mine.largest, magnitude);
    }
  }
  report(mine, finding);
  for (int lanes = warpSize / 2; lanes > 0; lanes /= 2) {
    mine.squares += __shfl_xor_sync(~0U, mine.squares, lanes);
    mine.largest = fmax(mine.largest, __shfl_xor_sync(~0U, mine.largest, lanes));
  }
  if (threadIdx.x % warpSize != 0) return;
  atomicAdd(&finding->squares, mine.squares);
  // Positive numbers have the order of their bits.
  atomicMax(reinterpret_cast<long long*>(&finding->largest), __double_as_longlong(mine.largest));
}

struct Magnitude {
  double most;
  __device__ double operator()(const Region& region, Bits bits, Index) const {
    const double value = decode(region.element, bits);
    return fabs(value) <= most ? fabs(value) : CUDART_NAN;
  }
};

struct Excess {
  const void* got;
  Limit limit;
  __device__ double operator()(const Region& region, Bits want_bits, Index index) const {
    const Bits got_bits = load(got, region.element, index);
    if (is_right(region.element, got_bits, want_bits, region.poison, {}, index)) return 0;
    const double want = decode(region.element, want_bits);
    const double error = fabs(decode(region.element, got_bits) - want);
    if (!is_finite(error)) return CUDART_INF;
    // Finite even where nothing is allowed, since sensitivity may yet allow something.
    return fmin(error / limit.allowed(want, index), DBL_MAX);
  }
};

__global__ void movement_kernel(const void* data, Region region, const void* original, double nudge,
                                double* sums) {
  const Element element = region.element;
  for (Index i = first_step(); i < region.count(); i += step_length()) {
    const double moved = decode(element, load(data, element, region.position_of(i))) -
                         decode(element, load(original, element, i));
    const double sum = sums[i] + (moved / nudge) * (moved / nudge);
    if (is_finite(sum)) sums[i] = sum;
  }
}

int attribute_of_card(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

}  // namespace

void write_allocation(void* data, const Region& region, const Contents& contents,
                      unsigned poisoned_parts, cudaStream_t stream) {
  launch_over(region.size, allocation_kernel, stream, data, region, contents, poisoned_parts);
}

void write_matrix(void* data, const Region& region, const Contents& contents, cudaStream_t stream) {
  launch_over(region.count(), matrix_kernel, stream, data, region, contents);
}

void pack(const void* data, const Region& region, void* packed, cudaStream_t stream) {
  launch_over(region.count(), pack_kernel, stream, data, region, packed);
}

void sample_magnitudes(const void* data, const Region& region, double* samples, int count,
                       cudaStream_t stream) {
  launch_over(count, sample_kernel, stream, data, region, samples, count);
}

void fill_shared_memory(std::uint32_t word, cudaStream_t stream) {
  // An SM has room for only one such block at a time, so each gets at least one.
  const int bytes = attribute_of_card(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  const int blocks = 2 * attribute_of_card(cudaDevAttrMultiProcessorCount);
  check(cudaFuncSetAttribute(shared_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  shared_kernel<<<blocks, 1024, bytes, stream>>>(word, bytes / static_cast<int>(sizeof word));
  check(cudaGetLastError());
}

void find_changed_guards(const void* data, const Region& region, Finding* finding,
                         cudaStream_t stream) {
  launch_over(region.size, guards_kernel, stream, data, region, finding);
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

void find_near_zero(const void* want, const Region& region, const Limit& limit, Finding* finding,
                    cudaStream_t stream) {
  find(want, region, NearZero{limit}, finding, stream);
}

void find_mismatches(const void* data, const Region& region, const void* packed,
                     bool packed_is_wanted, const Limit& limit, Finding* finding,
                     cudaStream_t stream) {
  find(data, region, Mismatch{packed, packed_is_wanted, limit}, finding, stream);
}

void find_lost_numbers(const void* want, const Region& region, const void* got, Finding* finding,
                       cudaStream_t stream) {
  find(want, region, LostNumber{got}, finding, stream);
}

void measure_up_to(const void* data, const Region& region, double most, Finding* finding,
                   cudaStream_t stream) {
  launch_over(region.count(), measure_kernel<Magnitude>, stream, data, region, Magnitude{most},
              finding);
}

void measure_errors(const void* want, const Region& region, const void* got, const Limit& limit,
                    Finding* finding, cudaStream_t stream) {
  launch_over(region.count(), measure_kernel<Excess>, stream, want, region, Excess{got, limit},
              finding);
}

void add_movement(const void* data, const Region& region, const void* original, double nudge,
                  double* sums, cudaStream_t stream) {
  launch_over(region.count(), movement_kernel, stream, data, region, original, nudge, sums);
}

}  // namespace kernelgate::worker
