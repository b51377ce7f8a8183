#include "worker/answer.hpp"

#include <algorithm>

#include "worker/expected.hpp"
#include "worker/mismatch.hpp"
#include "worker/poison.hpp"

namespace kernelgate::worker {
namespace {

constexpr int magnitude_samples = 4096;
// Fewer sums than this can all cancel by chance, and then keep only their leading bits.
constexpr Index few_sums = 16;
constexpr double leading_bits = 0.125;

constexpr int probes_at_once = 4;
constexpr int most_probes = 16;
// More probes refine a sensitivity, but do not make it this many times as large.
constexpr double hopeless_excess = 8;

// The error of fewer elements changes severalfold with the order of a sum.
constexpr Index fewest_for_an_error = 64;

// Past this many times the median, a value is more likely a mask than a sum.
constexpr double widest_range = 512;

// Of the reference's own error: a kernel with as many roundings errs alike in the mean.
constexpr double most_rms_over_reference = 1.25;
constexpr double most_each_over_reference = 3;

bool can_probe(const Limits& limits) {
  const bool follows_reference = limits.each.factor > 1 || limits.rms.factor > 1;
  return limits.each.follows_problem() && limits.each.probes < most_probes && !follows_reference;
}

// Inputs of a wider type than the result are exact as far as it can tell, so they are left alone.
// The nudge must outweigh the rounding of the others, and of the result.
Perturbation nudge_for(const Case::State& c, const Buffer& result) {
  const int widest = size_of(result.region().element);
  int size = widest;
  for (const Buffer& buffer : c.buffers) {
    const Element element = buffer.region().element;
    if (!is_integer(element) && !buffer.contents().poisoned)
      size = std::min(size, size_of(element));
  }
  const double nudge = size == 8 ? 0x1p-26 : size == 4 ? 0x1p-12 : size == 2 ? 0x1p-5 : 0.25;
  return {.nudge = nudge, .widest = widest};
}

// `want` is the buffer's own memory, and the snapshot holds what the launch gave.
MismatchReport describe_on_host(Buffer& buffer, Limit limit, cudaStream_t stream) {
  const Index count = buffer.region().count();
  const Bytes want = download(buffer.packed_copy(stream).get(), buffer.matrix_bytes());
  const Bytes got = download(buffer.snapshot(), buffer.matrix_bytes());
  Bytes before{nullptr, nullptr};
  if (buffer.spec().role == Role::inout) {
    buffer.reset_matrix(stream);
    before = download(buffer.packed_copy(stream).get(), buffer.matrix_bytes());
  }
  std::vector<Bytes> copies;
  const auto bring_to_host = [&]<class T>(const T*& array) {
    if (array == nullptr) return;
    array = reinterpret_cast<T*>(copies.emplace_back(download(array, count * sizeof(T))).get());
  };
  bring_to_host(limit.scale);
  bring_to_host(limit.movement);
  return describe_mismatch({buffer.spec().name, buffer.sizes(), buffer.region().element,
                            buffer.region().poison, limit, got.get(), want.get(), before.get()});
}

}  // namespace

Answer::Answer(Case::State& c, cudaStream_t stream) : case_(c), stream_(stream), scan_(stream) {
  write_expected(c, stream);
  const bool may_hold_nan = std::ranges::any_of(c.buffers, &Buffer::holds_users_values);
  for (Buffer& buffer : c.buffers) {
    if (!buffer.is_result()) continue;
    const Region& region = buffer.region();
    const auto is_untouched = [&] {
      return scan_(find_changed_contents, buffer.on_device(stream), region, buffer.contents())
                 .count == 0;
    };
    if (c.accepts && is_untouched()) continue;
    if (!may_hold_nan) require_numbers(buffer);
    Tolerance tolerance = buffer.spec().tolerance;
    tolerance.scale = buffer.keep_scale(stream);
    const bool sized = needs_answer_size(tolerance, region.element);
    const Limits limits =
        limits_of(tolerance, region.element, sized ? size_of_answer(buffer) : AnswerSize{});
    const bool can_widen = c.library.reference_results || c.derives_from_values;
    results_.push_back({.buffer = buffer, .limits = limits, .can_widen = can_widen});
  }
}

void Answer::judge() {
  for (Result& result : results_) {
    if (!matches(result)) explain(result);
    if (case_.unchecked.empty() && passes_zeros(result)) tighten(result);
  }
}

bool Answer::accepts() {
  return std::ranges::all_of(results_, [&](Result& result) { return matches(result); });
}

void Answer::keep() {
  for (Result& result : results_) result.buffer.take_snapshot(stream_);
  check(cudaStreamSynchronize(stream_));
}

void Answer::look_for_mismatches(Finding* finding, cudaStream_t stream) {
  for (auto& [buffer, limits, movement, can_widen, through_setup] : results_) {
    find_mismatches(buffer.on_device(stream), buffer.region(), buffer.snapshot(), true, limits.each,
                    finding, stream);
  }
}

bool Answer::could_widen() const {
  return std::ranges::any_of(
      results_, [](const Result& result) { return can_probe(result.limits) || result.can_widen; });
}

std::optional<RmsError> Answer::error() {
  std::optional<RmsError> worst;
  for (Result& result : results_) {
    Buffer& buffer = result.buffer;
    Region region = buffer.region();
    if (case_.exact_rows > 0) region.rows = std::min(region.rows, case_.exact_rows);
    if (is_integer(region.element) || region.count() < fewest_for_an_error) continue;
    const Finding errors = scan_(measure_errors, buffer.on_device(stream_), region,
                                 buffer.snapshot(), Limit{.absolute = 1});
    const Finding answer = scan_(measure_up_to, buffer.snapshot(), region.packed(), DBL_MAX);
    const double eps =
        std::sqrt(errors.squares / answer.squares) / (2 * rounding_of(region.element));
    // An answer in a narrow type is rounded once, which errs by 0.21 eps. One in FP32 or FP64 is
    // often computed in that type, and is 0.31 eps from a SAXPY that only fuses its product.
    const double slack_eps = size_of(region.element) < 4 ? 0.25 : 0.4;
    if (std::isfinite(eps) && (!worst || eps > worst->eps)) worst = {eps, slack_eps};
  }
  return worst;
}

AnswerSize Answer::size_of_answer(Buffer& buffer) {
  const Region& region = buffer.region();
  if (region.count() == 0) return {};
  const std::byte* want = buffer.on_device(stream_);
  std::vector<double> samples(magnitude_samples);
  const Bytes on_device = allocate(samples.size() * sizeof(double));
  sample_magnitudes(want, region, reinterpret_cast<double*>(on_device.get()), magnitude_samples,
                    stream_);
  check(cudaStreamSynchronize(stream_));
  check(cudaMemcpy(samples.data(), on_device.get(), samples.size() * sizeof(double),
                   cudaMemcpyDeviceToHost));
  // The zeros of a ReLU and the infinities of a mask say nothing of the size of the others.
  std::erase_if(samples, [](double x) { return x == 0 || !std::isfinite(x); });
  const auto middle = samples.begin() + (std::ssize(samples) - 1) / 2;
  std::ranges::nth_element(samples, middle);
  AnswerSize size{.typical = samples.empty() ? 0 : *middle, .count = region.count()};
  size.largest = scan_(measure_up_to, want, region, widest_range * size.typical).largest;
  for (const Buffer& other : case_.buffers) {
    if (other.contents().poisoned) continue;
    size.terms = std::max(size.terms, static_cast<double>(other.region().count()) /
                                          static_cast<double>(region.count()));
  }
  return size;
}

// NaN matches NaN, so an answer of nothing else would pass any kernel that reads the poison.
void Answer::require_numbers(Buffer& buffer) {
  const Finding nans = scan_(find_nans, buffer.on_device(stream_), buffer.region());
  if (nans.count == 0 || static_cast<Index>(nans.count) < buffer.region().count()) return;
  throw std::runtime_error("`expect` gives only NaN for " + buffer.spec().name +
                           ". It must write an `output`; one that it adds to is an `inout`");
}

bool Answer::passes_zeros(Result& result) {
  const Region& region = result.buffer.region();
  const auto all_are_within = [&](const Limit& limit) {
    const Finding found = scan_(find_near_zero, result.buffer.on_device(stream_), region, limit);
    return static_cast<Index>(found.count) == region.count();
  };
  return all_are_within(result.limits.each) && !all_are_within({});
}

// A tolerance that zeros would meet checks nothing, so the result must meet the usual one.
void Answer::tighten(Result& result) {
  Buffer& buffer = result.buffer;
  const Tolerance& declared = buffer.spec().tolerance;
  if (declared.suits_type && declared.relative == 0 && declared.absolute == 0) return;
  result.limits = limits_of(close, buffer.region().element, size_of_answer(buffer));
  if (buffer.region().count() < few_sums && result.limits.each.share > 0) {
    result.limits.each.share = result.limits.each.most_share = leading_bits;
    result.limits.rms = {};
  }
  try {
    if (!matches(result)) explain(result);
  } catch (const WrongResult& wrong) {
    throw WrongResult(wrong.cause, "the tolerance of " + buffer.spec().name +
                                       " is above every expected value, so zeros would meet it. "
                                       "Under one that follows their size, " +
                                       wrong.what());
  }
}

// The root mean square of the errors, as a multiple of the allowed one.
double Answer::rms_excess(Result& result, const std::byte* got) {
  const auto& [buffer, limits, movement, can_widen, through_setup] = result;
  if (limits.rms.share == 0 || buffer.region().count() == 0) return 0;
  const Finding errors =
      scan_(measure_errors, buffer.on_device(stream_), buffer.region(), got, limits.rms);
  return std::sqrt(errors.squares / static_cast<double>(buffer.region().count()));
}

bool Answer::matches(Result& result) {
  return matches_with_probes(result) || (widen(result) && matches_with_probes(result));
}

// The last resort of a result that fails. Returns whether another try could pass.
bool Answer::widen(Result& result) {
  if (!std::exchange(result.can_widen, false) || !result.limits.each.follows_problem())
    return false;
  if (case_.library.reference_results) return allow_for_reference(result);
  // `expect` may read only what the Setup has derived, which the probes so far have not moved.
  if (!setup_repeats_itself(result)) return false;
  result.through_setup = true;
  for (Limit* limit : {&result.limits.each, &result.limits.rms}) {
    limit->movement = nullptr;
    limit->probes = 0;
  }
  return true;
}

// A chain of operations rounds each intermediate value, and cuDNN multiplies in TF32 by default.
bool Answer::allow_for_reference(Result& result) {
  auto& [buffer, limits, movement, can_widen, through_setup] = result;
  if (limits.rms.share == 0) return false;  // its tolerance was declared
  const Region& region = buffer.region();
  double rms = 0;
  double each = 0;
  NearbyAnswers nearby(case_, stream_);
  Perturbation nudged = nudge_for(case_, buffer);
  // A few elements, such as a loss, may come out right by chance. Other inputs round otherwise.
  const int draws = region.count() < fewest_for_an_error ? most_probes : 1;
  for (; nudged.draw < draws; ++nudged.draw) {
    if (nudged.draw > 0 && !nearby.write(nudged)) continue;
    const Bytes want = buffer.packed_copy(stream_);
    write_reference_results(case_, stream_);
    const Bytes theirs = buffer.packed_copy(stream_);
    buffer.unpack(want.get(), stream_);
    const Finding errors =
        scan_(measure_errors, buffer.on_device(stream_), region, theirs.get(), limits.each);
    each = std::max(each, errors.largest);
    rms = std::max(rms, rms_excess(result, theirs.get()));
  }
  nearby.restore();
  if (!std::isfinite(rms)) return false;
  limits.rms.factor = std::max(most_rms_over_reference * by_chance(region.count()) * rms, 1.0);
  limits.each.factor = std::max(most_each_over_reference * each, 1.0);
  if (limits.rms.factor == 1 && limits.each.factor == 1) return false;
  case_.notes.emplace_back(
      "Where the reference errs by more than its result's type explains, a kernel may err about as "
      "much.");
  return true;
}

// If it draws other data at each run, every answer would seem to be very sensitive.
bool Answer::setup_repeats_itself(Result& result) {
  Buffer& buffer = result.buffer;
  NearbyAnswers nearby(case_, stream_, /*through_setup=*/true);
  const bool repeats =
      nearby.write({}) && scan_(find_mismatches, buffer.on_device(stream_), buffer.region(),
                                nearby.original(buffer), true, result.limits.each)
                                  .count == 0;
  nearby.restore();
  return repeats;
}

// Sensitivity only widens a limit, so it is measured only for a result that fails without it.
bool Answer::matches_with_probes(Result& result) {
  const auto& [buffer, limits, movement, can_widen, through_setup] = result;
  while (true) {
    const std::byte* want = buffer.on_device(stream_);
    const Region& region = buffer.region();
    const Finding wrong =
        scan_(find_mismatches, want, region, buffer.snapshot(), false, limits.each);
    const double rms = rms_excess(result, buffer.snapshot());
    if (wrong.count == 0 && rms <= 1) return true;
    if (!can_probe(limits)) return false;
    const double excess =
        std::max(rms, scan_(measure_errors, want, region, buffer.snapshot(), limits.each).largest);
    if (std::isinf(excess) || (limits.each.probes > 0 && excess > hopeless_excess)) return false;
    try {
      probe_sensitivity(result);
    } catch (const OverLimit& shortage) {
      // Calling the case unsupported would pass a wrong kernel.
      unprobed_ = std::string(". To allow for terms that cancel, it ") + shortage.what();
      return false;
    }
  }
}

// An element that cancels to nearly zero has an error that suits the size of its terms. How far it
// moves when the inputs are nudged at random shows that size, with no knowledge of the kernel.
void Answer::probe_sensitivity(Result& result) {
  auto& [buffer, limits, movement, can_widen, through_setup] = result;
  const std::size_t bytes = buffer.region().count() * sizeof(double);
  if (!movement) movement = allocate(bytes);
  auto* sums = reinterpret_cast<double*>(movement.get());
  if (limits.each.probes == 0) check(cudaMemsetAsync(sums, 0, bytes, stream_));
  NearbyAnswers nearby(case_, stream_, through_setup);
  Perturbation nudged = nudge_for(case_, buffer);
  for (int i = 0; i < probes_at_once; ++i) {
    nudged.draw = limits.rms.probes = ++limits.each.probes;
    if (!nearby.write(nudged)) continue;
    add_movement(buffer.on_device(stream_), buffer.region(), nearby.original(buffer), nudged.nudge,
                 sums, stream_);
  }
  limits.each.movement = limits.rms.movement = sums;
  nearby.restore();
}

// A sentence, if the result is much nearer to the answer for inputs of fewer bits.
std::string Answer::rounding_that_explains(Buffer& buffer) {
  const Region& region = buffer.region();
  if (region.element != Element::f32 || region.count() < few_sums) return "";
  const auto errors = [&] {
    return scan_(measure_errors, buffer.on_device(stream_), region, buffer.snapshot(),
                 Limit{.absolute = 1});
  };
  const Finding plain = errors();
  const double largest = scan_(measure_up_to, buffer.on_device(stream_), region, DBL_MAX).largest;
  // No rounding spoils the leading bits, and asking is slow where `expect` is.
  if (plain.largest > leading_bits * largest) return "";
  std::string type;
  NearbyAnswers nearby(case_, stream_);
  for (const auto& [name, rounded] : {std::pair{"TF32 or FP16", Perturbation{.dropped_bits = 13}},
                                      {"TF32", Perturbation{.dropped_bits = 13, .truncates = true}},
                                      {"BF16", Perturbation{.dropped_bits = 16}}}) {
    if (type.empty() && nearby.write(rounded) && 64 * errors().squares < plain.squares) type = name;
  }
  nearby.restore();
  return type.empty() ? "" : ". It matches the answer for inputs that are rounded to " + type;
}

void Answer::explain(Result& result) {
  Buffer& buffer = result.buffer;
  const Region& region = buffer.region();
  const auto mismatches = [&](const Limit& limit) {
    return scan_(find_mismatches, buffer.on_device(stream_), region, buffer.snapshot(), false,
                 limit);
  };
  const bool only_rms = mismatches(result.limits.each).count == 0;
  const Limit& limit = only_rms ? result.limits.rms : result.limits.each;
  const std::string lead =
      only_rms ? rms_text(buffer.spec().name, rms_excess(result, buffer.snapshot())) : "";
  const Finding found = mismatches(limit);
  MismatchReport report{"wrong values in " + buffer.spec().name,
                        buffer.name_at(found.position) + " is wrong" + first_of(found.count)};
  try {
    const std::string rounding = rounding_that_explains(buffer);
    report = describe_on_host(buffer, limit, stream_);
    report.message = lead + report.message + rounding;
  } catch (const OverLimit& shortage) {
    report.message += std::string(". To say more ") + shortage.what();
  }
  report.message += unprobed_;
  // A large poison shows as any wrong value, and a NaN as itself.
  const auto suspect = case_.large_poison ? region.index_at(found.position) : report.stray_nan;
  if (const auto read = suspect ? find_poison_read(case_, buffer, *suspect, stream_) : std::nullopt)
    throw WrongResult(read->cause, report.message + ". It " + read->text);
  throw WrongResult(report.cause, report.message);
}

}  // namespace kernelgate::worker
