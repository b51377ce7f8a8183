// Element values, their bit patterns and the one comparison, the same on host and device.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>

#include <kernelgate/element.hpp>

namespace kernelgate::worker {

// One element, zero-extended.
using Bits = std::uint64_t;

__host__ __device__ inline bool is_integer(Element element) { return element >= Element::i8; }

// Calls `use` with a zero of the element's C++ type.
#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
template <class Use>
__host__ __device__ auto with_type(Element element, Use use) {
  // clang-format off
  switch (element) {
    case Element::f16: return use(__half{});
    case Element::bf16: return use(__nv_bfloat16{});
    case Element::f32: return use(float{});
    case Element::f64: return use(double{});
    case Element::i8: return use(std::int8_t{});
    case Element::u8: return use(std::uint8_t{});
    case Element::i16: return use(std::int16_t{});
    case Element::u16: return use(std::uint16_t{});
    case Element::i32: return use(std::int32_t{});
    case Element::u32: return use(std::uint32_t{});
    case Element::i64: return use(std::int64_t{});
    default: return use(std::uint64_t{});
  }
  // clang-format on
}

__host__ __device__ inline int size_of(Element element) {
  return with_type(element, [](auto zero) { return static_cast<int>(sizeof zero); });
}

__host__ __device__ inline Bits encode(Element element, double value) {
  return with_type(element, [value](auto zero) {
    const auto typed = static_cast<decltype(zero)>(value);
    Bits bits = 0;
    memcpy(&bits, &typed, sizeof typed);
    return bits;
  });
}

__host__ __device__ inline double decode(Element element, Bits bits) {
  return with_type(element, [bits](auto typed) {
    memcpy(static_cast<void*>(&typed), &bits, sizeof typed);
    if constexpr (std::is_class_v<decltype(typed)>) {
      return static_cast<double>(static_cast<float>(typed));
    } else {
      return static_cast<double>(typed);
    }
  });
}

// A NaN in every floating-point type, which no arithmetic produces. Each buffer has its own, so
// that copying one guard band into another shows.
inline Bits poison_of(Element element, std::size_t buffer_number) {
  const Bits word = 0x7FF57F81 + buffer_number % 64;
  return (word << 32 | word) & (~Bits{0} >> (64 - 8 * size_of(element)));
}

// Uniform in [-1, 1) with 53 random bits: SplitMix64 of the index.
__host__ __device__ inline double random_at(std::uint64_t seed, std::int64_t index) {
  std::uint64_t x = (seed << 40) + static_cast<std::uint64_t>(index) + 1;
  x *= 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return static_cast<double>(static_cast<std::int64_t>(x ^ (x >> 31)) >> 11) * 0x1p-52;
}

__host__ __device__ inline double default_value(Element element, double random) {
  if (!is_integer(element)) return random;
  const bool is_signed = decode(element, ~Bits{0}) < 0;
  return trunc(is_signed ? 100 * random : 50 * (random + 1));
}

// The poison of a narrow integer is also a likely result.
__host__ __device__ inline bool has_unmistakable_poison(Element element) {
  return !is_integer(element) || size_of(element) >= 4;
}

// MSVC's std::isnan does not exist in device code.
__host__ __device__ inline bool is_nan(double value) { return !(fabs(value) >= 0); }

// NaN matches only NaN, and an infinity only itself, however wide the tolerance.
__host__ __device__ inline bool matches(Element element, Bits got_bits, Bits want_bits,
                                        double allowed) {
  if (is_integer(element) && !(allowed > 0)) return got_bits == want_bits;
  const double got = decode(element, got_bits);
  const double want = decode(element, want_bits);
  if (is_nan(got) || is_nan(want)) return is_nan(got) && is_nan(want);
  if (got == want) return true;
  return fabs(got) <= DBL_MAX && fabs(want) <= DBL_MAX && fabs(got - want) <= allowed;
}

}  // namespace kernelgate::worker
