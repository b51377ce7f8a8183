#include "worker/extremes.hpp"

#include <algorithm>
#include <array>

#include "worker/expected.hpp"
#include "worker/lone_launch.hpp"
#include "worker/mismatch.hpp"

namespace kernelgate::worker {
namespace {

struct Extreme {
  const char* words;
  double start;
  double width;
};

// In FP32, exp overflows past 89, and is zero below -104.
constexpr std::array extremes{Extreme{"between -100 and 100", -100, 200},
                              Extreme{"between -200 and -110", -200, 90}, Extreme{"of zero", 0, 0}};

// A sum may be this much larger on its way than any result is in the end.
constexpr double headroom = 16;

double largest_of(Element element) {
  const double infinity = std::numeric_limits<double>::infinity();
  const Bits top = encode(element, infinity);
  // Conversions to FP8 saturate.
  return decode(element, std::isfinite(decode(element, top)) ? top : top - 1);
}

bool is_float_result(const Buffer& buffer) {
  return buffer.is_result() && !is_integer(buffer.region().element);
}

// Returns whether the launch gave a NaN or Inf. The results then hold the answer.
bool gives_non_finite(Case::State& c, Scanner& scan, cudaStream_t stream) try {
  if (!c.follow_values()) return false;
  c.reset_matrices(stream);
  launch_alone(c, c.launch, stream);
  c.take_snapshots(stream);
  const bool any = std::ranges::any_of(c.buffers, [&](const Buffer& buffer) {
    return is_float_result(buffer) &&
           scan(measure_up_to, buffer.snapshot(), buffer.region().packed(), DBL_MAX).count > 0;
  });
  if (any) write_expected(c, stream);
  return any;
} catch (const std::exception&) {
  // The launcher or `expect` may refuse such inputs.
  rethrow_if_crashed();
  return false;
}

// The results must hold the answer, and do again afterwards.
bool reference_loses_numbers(Case::State& c, Buffer& result, Scanner& scan, cudaStream_t stream) {
  if (!c.library.reference_results) return false;
  NearbyAnswers kept(c, stream);
  write_reference_results(c, stream);
  const Bytes theirs = result.packed_copy(stream);
  kept.restore();
  return scan(find_lost_numbers, result.on_device(stream), result.region(), theirs.get()).count > 0;
}

}  // namespace

void check_extremes(Case::State& c, cudaStream_t stream) {
  if (!c.has_answer() || std::ranges::none_of(c.buffers, &Buffer::is_unbounded) ||
      std::ranges::none_of(c.buffers, is_float_result)) {
    return;
  }
  Scanner scan(stream);
  for (const auto& [words, start, width] : extremes) {
    c.enter({Stage::extremes});
    for (Buffer& buffer : c.buffers) {
      if (buffer.is_unbounded()) buffer.draw_from({Distribution::Kind::uniform, start, width});
    }
    if (!gives_non_finite(c, scan, stream)) continue;
    // A backward pass may recompute the exponential of such a product, as attention's does. The
    // least rounding then overflows it.
    const bool has_large_products =
        width > 0 && std::ranges::count_if(c.buffers, &Buffer::is_unbounded) > 1;
    for (Buffer& buffer : c.buffers) {
      const bool is_gradient = std::ranges::count(c.library.gradients, buffer.spec().name) != 0;
      if (!is_float_result(buffer) || (is_gradient && has_large_products)) continue;
      const Region& region = buffer.region();
      const std::byte* want = buffer.on_device(stream);
      if (scan(measure_up_to, want, region, DBL_MAX).largest >
          largest_of(region.element) / headroom)
        continue;
      const Finding found = scan(find_lost_numbers, want, region, buffer.snapshot());
      if (found.count == 0 || reference_loses_numbers(c, buffer, scan, stream)) continue;
      throw WrongResult(
          "NaN or Inf on extreme inputs",
          std::string("with inputs ") + words + ", " + buffer.name_at(found.position) +
              " is NaN or Inf, expected " +
              value_text(region.element, buffer.bits_at(static_cast<Index>(found.position))) +
              first_of(found.count) +
              ". If the kernel never gets such values, declare their range with "
              "kernelgate::uniform(low, high)");
    }
  }
}

}  // namespace kernelgate::worker
