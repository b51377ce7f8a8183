#include "worker/inspector.hpp"

#include <algorithm>

#include "worker/expected.hpp"
#include "worker/mismatch.hpp"
#include "worker/pattern.hpp"
#include "worker/poison.hpp"

namespace kernelgate::worker {
namespace {

constexpr int magnitude_samples = 4096;
// Fewer sums than this can all cancel by chance, and then keep only their leading bits.
constexpr Index few_sums = 16;
constexpr double leading_bits = 0.125;

std::string name_at(const Buffer& buffer, const Region& region, const Finding& found) {
  const Index distance = static_cast<Index>(found.position) - region.first;
  return element_name(buffer.spec().name, buffer.sizes(),
                      distance / region.ld * region.cols + distance % region.ld);
}

bool must_be_written(const Buffer& buffer) {
  return buffer.spec().role == Role::output && has_unmistakable_poison(buffer.region().element);
}

// `want` is the buffer's own memory, and the snapshot holds what the launch gave.
MismatchReport describe_on_host(Buffer& buffer, Tolerance tolerance, cudaStream_t stream) {
  const auto download_snapshot = [&] {
    check(cudaStreamSynchronize(stream));
    return download(buffer.snapshot(), buffer.matrix_bytes());
  };
  const Bytes got = download_snapshot();
  buffer.take_snapshot(stream);
  const Bytes want = download_snapshot();
  Bytes before{nullptr, nullptr};
  if (buffer.spec().role == Role::inout) {
    buffer.reset_matrix(stream);
    buffer.take_snapshot(stream);
    before = download_snapshot();
  }
  Bytes scale{nullptr, nullptr};
  if (tolerance.scale != nullptr) {
    scale = download(tolerance.scale, buffer.region().count() * sizeof(float));
    tolerance.scale = reinterpret_cast<const float*>(scale.get());
  }
  return describe_mismatch({buffer.spec().name, buffer.sizes(), buffer.region().element,
                            buffer.region().poison, tolerance, got.get(), want.get(),
                            before.get()});
}

}  // namespace

Inspector::Inspector(Case::State& c, cudaStream_t stream)
    : case_(c), stream_(stream), scratch_(allocate(magnitude_samples * sizeof(double))) {}

void Inspector::judge_snapshots() {
  check(cudaDeviceSynchronize());
  for (Buffer& buffer : case_.buffers) {
    const std::byte* data = buffer.on_device(stream_);
    check_guards(buffer, data);
    if (buffer.spec().role == Role::input) check_unchanged(buffer, data);
  }
  if (!case_.has_answer()) {
    for (const Buffer& buffer : case_.buffers) check_written(buffer);
    if (!case_.unchecked.empty()) return;
    throw WrongResult("no expect",
                      "has no `expect`, so nothing checks its values. Give it the right answer "
                      "with c.expect, or say why that cannot be done with c.unchecked(\"why\")");
  }
  write_expected(case_, stream_);
  const bool may_hold_nan = std::ranges::any_of(case_.buffers, &Buffer::is_filled_on_host);
  tolerances_.clear();
  for (Buffer& buffer : case_.buffers) {
    if (!buffer.is_result()) continue;
    const std::byte* want = buffer.on_device(stream_);
    if (!may_hold_nan) check_has_numbers(buffer, want);
    Tolerance& tolerance = tolerances_.emplace_back(resolve(buffer.spec().tolerance, buffer, want));
    tolerance.scale = buffer.keep_scale(stream_);
    check_matches(buffer, want, tolerance);
    if (case_.unchecked.empty() && passes_zeros(buffer, want, tolerance)) {
      tolerance = tighten(buffer, want);
    }
    buffer.take_snapshot(stream_);
  }
  check(cudaStreamSynchronize(stream_));
}

void Inspector::look_for_wrong_results(cudaStream_t stream) {
  auto tolerance = tolerances_.begin();
  for (Buffer& buffer : case_.buffers) {
    if (case_.has_answer() && buffer.is_result()) {
      find_mismatches(buffer.on_device(stream), buffer.region(), buffer.snapshot(), true,
                      *tolerance++, slot(), stream);
    } else if (must_be_written(buffer)) {
      find_unwritten(buffer.on_device(stream), buffer.region(), slot(), stream);
    }
  }
}

void Inspector::look_for_writes(cudaStream_t stream) {
  for (const Buffer& buffer : case_.buffers) {
    if (buffer.spec().role == Role::input || !buffer.is_on_device()) continue;
    find_changed_contents(buffer.allocation(), buffer.region(), buffer.contents(), slot(), stream);
  }
}

void Inspector::forget() {
  const Finding none;
  check(cudaMemcpyAsync(slot(), &none, sizeof none, cudaMemcpyHostToDevice, stream_));
  check(cudaStreamSynchronize(stream_));
}

bool Inspector::found_any() const {
  Finding found;
  check(cudaMemcpy(&found, slot(), sizeof found, cudaMemcpyDeviceToHost));
  return found.count != 0;
}

template <class Find>
Finding Inspector::search(Find find) {
  Finding found;
  check(cudaMemcpyAsync(slot(), &found, sizeof found, cudaMemcpyHostToDevice, stream_));
  find();
  check(cudaMemcpyAsync(&found, slot(), sizeof found, cudaMemcpyDeviceToHost, stream_));
  check(cudaStreamSynchronize(stream_));
  return found;
}

void Inspector::check_guards(const Buffer& buffer, const std::byte* data) {
  const Region& region = buffer.region();
  const Finding found = search([&] { find_changed_guards(data, region, slot(), stream_); });
  if (found.count == 0) return;
  std::string sizes;
  for (const Index size : buffer.sizes()) {
    sizes += (sizes.empty() ? "" : " x ") + std::to_string(size);
  }
  const std::string cause = "wrote outside " + buffer.spec().name;
  throw WrongResult(
      cause, cause + ", at offset " +
                 std::to_string(static_cast<Index>(found.position) - region.first) +
                 " from the start of its " + sizes + " elements" +
                 (region.ld == region.cols ? "" : " (ld " + std::to_string(region.ld) + ")") +
                 first_of(found.count));
}

void Inspector::check_unchanged(const Buffer& buffer, const std::byte* data) {
  const Region& region = buffer.region();
  const Finding found =
      search([&] { find_changed_contents(data, region, buffer.contents(), slot(), stream_); });
  if (found.count == 0) return;
  throw WrongResult(
      "changed " + buffer.spec().name,
      "changed its input " + name_at(buffer, region, found) + " to " +
          value_text(region.element, buffer.bits_at(static_cast<Index>(found.position))) +
          first_of(found.count));
}

void Inspector::check_written(const Buffer& buffer) {
  if (!must_be_written(buffer)) return;
  const Region packed = buffer.region().packed();
  const Finding found = search([&] { find_unwritten(buffer.snapshot(), packed, slot(), stream_); });
  if (found.count == 0) return;
  throw WrongResult("unwritten " + buffer.spec().name,
                    name_at(buffer, packed, found) + " was never written" + first_of(found.count));
}

// NaN matches NaN, so an answer of nothing else would pass any kernel that reads the poison.
void Inspector::check_has_numbers(const Buffer& buffer, const std::byte* want) {
  const Finding nans = search([&] { find_nans(want, buffer.region(), slot(), stream_); });
  if (nans.count == 0 || static_cast<Index>(nans.count) < buffer.region().count()) return;
  throw std::runtime_error("`expect` gives only NaN for " + buffer.spec().name +
                           ". It must write an `output`; one that it adds to is an `inout`");
}

Tolerance Inspector::resolve(Tolerance tolerance, const Buffer& buffer, const std::byte* want) {
  if (!tolerance.suits_type || buffer.region().count() == 0) return tolerance;
  auto* on_device = reinterpret_cast<double*>(scratch_.get());
  sample_magnitudes(want, buffer.region(), on_device, magnitude_samples, stream_);
  std::vector<double> samples(magnitude_samples);
  check(cudaMemcpyAsync(samples.data(), on_device, samples.size() * sizeof(double),
                        cudaMemcpyDeviceToHost, stream_));
  check(cudaStreamSynchronize(stream_));
  // The zeros of a ReLU and the infinities of a mask say nothing of the size of the others.
  std::erase_if(samples, [](double x) { return x == 0 || !std::isfinite(x); });
  std::ranges::sort(samples);
  return resolved(tolerance, buffer.region().element,
                  samples.empty() ? 0 : samples[(samples.size() - 1) / 2]);
}

bool Inspector::passes_zeros(const Buffer& buffer, const std::byte* want,
                             const Tolerance& tolerance) {
  const auto all_are_within = [&](const Tolerance& distance) {
    const Finding found =
        search([&] { find_near_zero(want, buffer.region(), distance, slot(), stream_); });
    return static_cast<Index>(found.count) == buffer.region().count();
  };
  return all_are_within(tolerance) && !all_are_within({});
}

// A tolerance that zeros would meet checks nothing, so the result must meet the usual one.
Tolerance Inspector::tighten(Buffer& buffer, const std::byte* want) {
  Tolerance usual = resolve(close, buffer, want);
  if (buffer.region().count() < few_sums && usual.relative > 0) {
    usual = {leading_bits, usual.absolute * leading_bits / usual.relative};
  }
  try {
    check_matches(buffer, want, usual);
  } catch (const WrongResult& wrong) {
    throw WrongResult(wrong.cause, "the tolerance of " + buffer.spec().name +
                                       " is above every expected value, so zeros would meet it. "
                                       "Under one that follows their size, " +
                                       wrong.what());
  }
  return usual;
}

void Inspector::check_matches(Buffer& buffer, const std::byte* want, const Tolerance& tolerance) {
  const Finding found = search([&] {
    find_mismatches(want, buffer.region(), buffer.snapshot(), false, tolerance, slot(), stream_);
  });
  if (found.count == 0) return;
  MismatchReport report{
      "wrong values in " + buffer.spec().name,
      name_at(buffer, buffer.region(), found) + " is wrong" + first_of(found.count)};
  try {
    report = describe_on_host(buffer, tolerance, stream_);
  } catch (const OverLimit& shortage) {
    report.message += std::string(". To say more ") + shortage.what();
  }
  if (report.stray_nan) {
    if (const auto read = find_poison_read(case_, buffer, *report.stray_nan, stream_)) {
      throw WrongResult(read->cause, report.message + ". It " + read->text);
    }
  }
  throw WrongResult(report.cause, report.message);
}

}  // namespace kernelgate::worker
