#include "worker/inspector.hpp"

#include "worker/expected.hpp"
#include "worker/mismatch.hpp"

namespace kernelgate::worker {
namespace {

bool must_be_written(const Buffer& buffer) {
  return buffer.spec().role == Role::output && has_unmistakable_poison(buffer.region().element);
}

}  // namespace

Inspector::Inspector(Case::State& c, cudaStream_t stream)
    : case_(c), stream_(stream), scan_(stream) {}

void Inspector::judge_snapshots() {
  check(cudaDeviceSynchronize());
  for (Buffer& buffer : case_.buffers) {
    const std::byte* data = buffer.on_device(stream_);
    check_guards(buffer, data);
    if (buffer.is_read_only()) check_unchanged(buffer, data);
  }
  if (!passes_check(case_)) throw WrongResult("check", "its `check` refuses the result");
  if (case_.has_answer()) {
    answer_.emplace(case_, stream_).judge();
    answer_->keep();
  } else if (!case_.accepts) {
    for (const Buffer& buffer : case_.buffers) check_written(buffer);
    if (!case_.unchecked.empty()) return;
    throw WrongResult("no expect",
                      "has no `expect`, so nothing checks its values. Give it the right answer "
                      "with c.expect, or say why that cannot be done with c.unchecked(\"why\")");
  }
}

void Inspector::look_for_wrong_results(cudaStream_t stream) {
  if (answer_) return answer_->look_for_mismatches(scan_.slot(), stream);
  for (Buffer& buffer : case_.buffers) {
    if (!case_.accepts && must_be_written(buffer))
      find_unwritten(buffer.on_device(stream), buffer.region(), scan_.slot(), stream);
  }
}

void Inspector::forget() {
  scan_.clear();
  check(cudaStreamSynchronize(stream_));
}

bool Inspector::found_any() const { return scan_.read().count != 0; }

bool Inspector::found_right_results() {
  const Finding then = scan_.read();
  if (!passes_check(case_)) return false;
  if (then.count == 0) return true;
  if (!answer_ || !answer_->could_widen()) return false;
  // Atomics round differently at each launch, so this one may be the first to need the sensitivity.
  // But results that have changed since the search came late.
  scan_.clear();
  look_for_wrong_results(stream_);
  if (scan_.read().count != then.count) return false;
  case_.take_snapshots(stream_);
  write_expected(case_, stream_);
  const bool right = answer_->accepts();
  answer_->keep();
  return right;
}

std::uint64_t Inspector::checksum() {
  std::uint64_t sum = 0;
  for (Buffer& buffer : case_.buffers) {
    if (buffer.is_result())
      sum = mixed(sum) ^ scan_(add_checksum, buffer.on_device(stream_), buffer.region()).checksum;
  }
  return sum;
}

void Inspector::check_guards(const Buffer& buffer, const std::byte* data) {
  const Region& region = buffer.region();
  const Finding found = scan_(find_changed_guards, data, region);
  if (found.count == 0) return;
  std::string sizes;
  for (const Index size : buffer.sizes()) {
    sizes += (sizes.empty() ? "" : " x ") + std::to_string(size);
  }
  const Index offset = static_cast<Index>(found.position) - region.first;
  const std::string side = offset < 0 ? "wrote before the start of "
                           : offset * size_of(region.element) < std::ssize(buffer.span())
                               ? "wrote between the rows of "
                               : "wrote past the end of ";
  throw WrongResult(
      "wrote outside " + buffer.spec().name,
      side + buffer.spec().name + ", at offset " + std::to_string(offset) +
          " from the start of its " + sizes + " elements" +
          (region.ld == region.cols ? "" : " (ld " + std::to_string(region.ld) + ")") +
          first_of(found.count));
}

void Inspector::check_unchanged(const Buffer& buffer, const std::byte* data) {
  const Region& region = buffer.region();
  const Finding found = scan_(find_changed_contents, data, region, buffer.contents());
  if (found.count == 0) return;
  throw WrongResult(
      "changed " + buffer.spec().name,
      "changed its input " + buffer.name_at(found.position) + " to " +
          value_text(region.element, buffer.bits_at(static_cast<Index>(found.position))) +
          first_of(found.count));
}

void Inspector::check_written(const Buffer& buffer) {
  if (!must_be_written(buffer)) return;
  const Finding found = scan_(find_unwritten, buffer.snapshot(), buffer.region().packed());
  if (found.count == 0) return;
  const Index position = buffer.region().position_of(static_cast<Index>(found.position));
  throw WrongResult("unwritten " + buffer.spec().name,
                    buffer.name_at(position) + " was never written" + first_of(found.count));
}

}  // namespace kernelgate::worker
