// How far an element may lie from the right answer, the same on host and device.
#pragma once

#include <algorithm>

#include "worker/values.hpp"

namespace kernelgate::worker {

// A Tolerance as numbers, for one result. Its pointers must be memory that the caller can read.
struct Limit {
  // As declared.
  double relative = 0;
  double absolute = 0;
  const float* scale = nullptr;
  bool spares_zero = false;  // `relative` stands alone, so elements near zero count as larger
  // What `close` adds: `share` of the element's size, and up to `spill` more within `most_share`.
  double share = 0;
  double most_share = 0;
  double spill = 0;
  double typical = 0;  // the median |want|
  // By element, the sum over `probes` of its squared sensitivity; null until that is measured.
  const double* movement = nullptr;
  int probes = 0;
  double factor = 1;  // of all that, where the reference itself errs by more

  [[nodiscard]] bool follows_problem() const { return spares_zero || share > 0; }

  [[nodiscard]] __host__ __device__ double allowed(double want, Index index) const {
    const double sensitivity = movement != nullptr ? sqrt(movement[index] / probes) : 0;
    // Half, so that a product of two inputs keeps the tolerance that was asked for.
    const double least = spares_zero ? fmax(typical, sensitivity / 2) : 0;
    const double declared = relative * (scale != nullptr ? scale[index] : fmax(fabs(want), least));
    const double size = fabs(want) + typical + sensitivity;
    const double suited = share > 0 ? fmin(share * size + spill, most_share * size) : 0;
    return factor * (absolute + declared + suited);
  }
};

struct Limits {
  Limit each;  // for every element
  Limit rms;   // for the root mean square of error over allowed error; only under `close`
};

// What is known of a right answer.
struct AnswerSize {
  double typical = 0;  // the median |want|
  double largest = 0;  // leaving out those that are far from all others
  Index count = 1;
  double terms = 1;  // elements of input for each of its own
};

// The most that rounding to the type changes a value by, as a share. Zero for an integer.
inline double rounding_of(Element element) {
  return is_integer(element) ? 0 : (decode(element, encode(element, 1) + 1) - 1) / 2;
}

// The mean of a few errors can be this many times the usual error.
inline double by_chance(Index count) { return 1 + 4 / std::sqrt(static_cast<double>(count)); }

inline bool needs_answer_size(const Tolerance& t, Element element) {
  const bool relative_alone = t.relative > 0 && t.absolute == 0 && t.scale == nullptr;
  return !is_integer(element) && (t.suits_type || relative_alone);
}

// python/benchmark/tolerance.py tries these numbers on right and wrong kernels.
inline Limits limits_of(const Tolerance& tolerance, Element element, const AnswerSize& answer) {
  Limit limit{tolerance.relative, tolerance.absolute, tolerance.scale};
  if (!needs_answer_size(tolerance, element)) return {limit};
  limit.typical = answer.typical;
  limit.spares_zero = !tolerance.suits_type;
  if (limit.spares_zero) return {limit};

  limit.absolute += decode(element, 1);  // one subnormal step
  const double rounding = rounding_of(element);
  Limits limits{limit, limit};
  const auto allow = [&](double each, double most, double rms) {
    limits.each.share = each * rounding;
    limits.each.most_share = most * rounding;
    limits.rms.share = limits.rms.most_share = rms * by_chance(answer.count) * rounding;
  };
  if (size_of(element) == 1) {
    allow(2, 2, 2);
  } else if (size_of(element) == 2) {
    // Sums are made in a wider type, so few roundings add up. But where terms cancel whatever the
    // inputs, as in the first rows of attention's gradient, only the other elements show their
    // size.
    allow(4, 32, 0.75);
    limits.each.spill = rounding * answer.largest;
  } else {
    // Room for a long sum in the type itself, but in FP32 not enough for TF32.
    const double each =
        std::max(element == Element::f32 ? 512.0 : 8192.0, 0.75 * std::sqrt(answer.terms));
    allow(each, each, each / 3);
  }
  return limits;
}

// Poison is a NaN, but an element that one side left unwritten matches no other NaN.
__host__ __device__ inline bool is_right(Element element, Bits got, Bits want, Bits poison,
                                         const Limit& limit, Index index) {
  if (got == want) return true;
  if ((got == poison || want == poison) && has_unmistakable_poison(element)) return false;
  return matches(element, got, want, limit.allowed(decode(element, want), index));
}

}  // namespace kernelgate::worker
