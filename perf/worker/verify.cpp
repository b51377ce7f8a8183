#include "worker/verify.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "worker/expected.hpp"
#include "worker/values.hpp"

namespace kernelgate::worker {
namespace {

class Inspector {
 public:
  explicit Inspector(cudaStream_t stream) : stream_(stream) {}

  void check_guards(const Buffer& buffer, const std::byte* data) {
    const Region& region = buffer.region();
    const Finding found =
        search([&](Finding* f) { find_changed_guards(data, region, f, stream_); });
    if (found.count == 0) return;
    const Index distance = static_cast<Index>(found.position) - region.first;
    fail("wrote outside " + buffer.spec().name + ", at offset " + std::to_string(distance) +
             " from the first of its " + std::to_string(region.rows) + " x " +
             std::to_string(region.cols) + " elements (ld " + std::to_string(region.ld) + ")",
         found);
  }

  void check_unchanged(const Buffer& buffer, const std::byte* data) {
    const Finding found = search([&](Finding* f) {
      find_changed_contents(data, buffer.region(), buffer.contents(), f, stream_);
    });
    if (found.count == 0) return;
    fail("changed its input " + element_name(buffer, found) + " to " +
             text_of(buffer, bits_at(buffer, data, found)),
         found);
  }

  void check_written(const Buffer& buffer) {
    if (!has_unmistakable_poison(buffer.region().element)) return;
    const Finding found =
        search([&](Finding* f) { find_unwritten(buffer.snapshot(), buffer.region(), f, stream_); });
    if (found.count != 0) fail(element_name(buffer, found) + " was never written", found);
  }

  // NaN matches NaN, so an answer of nothing else would pass any kernel that reads the poison.
  void check_has_numbers(const Buffer& buffer, const std::byte* want) {
    const Region& region = buffer.region();
    const Finding nans = search([&](Finding* f) { find_nans(want, region, f, stream_); });
    if (nans.count == 0 || static_cast<Index>(nans.count) < region.rows * region.cols) return;
    throw std::runtime_error("`expect` gives only NaN for " + buffer.spec().name +
                             ". It must write an `output`; one that it adds to is an `inout`");
  }

  void check_matches(const Buffer& buffer, const std::byte* want) {
    const Tolerance& tolerance = buffer.spec().tolerance;
    const Finding found = search([&](Finding* f) {
      find_mismatches(buffer.snapshot(), want, buffer.region(), tolerance, f, stream_);
    });
    if (found.count == 0) return;
    const Bits got = bits_at(buffer, buffer.snapshot(), found);
    const Bits wanted = bits_at(buffer, want, found);
    const Bits poison = buffer.region().poison;
    fail(element_name(buffer, found) +
             (got == poison ? " was never written" : " is " + text_of(buffer, got)) +
             (wanted == poison ? ", but `expect` leaves it unwritten"
                               : ", expected " + text_of(buffer, wanted)),
         found);
  }

 private:
  template <class Find>
  Finding search(Find find) {
    Finding found;
    auto* slot = reinterpret_cast<Finding*>(slot_.get());
    check(cudaMemcpyAsync(slot, &found, sizeof found, cudaMemcpyHostToDevice, stream_));
    find(slot);
    check(cudaMemcpyAsync(&found, slot, sizeof found, cudaMemcpyDeviceToHost, stream_));
    check(cudaStreamSynchronize(stream_));
    return found;
  }

  static Bits bits_at(const Buffer& buffer, const std::byte* data, const Finding& found) {
    const auto size = static_cast<std::size_t>(size_of(buffer.region().element));
    Bits bits = 0;
    check(cudaMemcpy(&bits, data + found.position * size, size, cudaMemcpyDeviceToHost));
    return bits;
  }

  static std::string text_of(const Buffer& buffer, Bits bits) {
    const Element element = buffer.region().element;
    if (element == Element::u64) return std::to_string(bits);
    if (element == Element::i64) return std::to_string(static_cast<std::int64_t>(bits));
    std::ostringstream text;
    text << std::setprecision(is_integer(element) || element == Element::f64 ? 17 : 9)
         << decode(element, bits);
    return text.str();
  }

  static std::string element_name(const Buffer& buffer, const Finding& found) {
    const Region& region = buffer.region();
    const Index distance = static_cast<Index>(found.position) - region.first;
    return buffer.spec().name + "[" + std::to_string(distance / region.ld) + ", " +
           std::to_string(distance % region.ld) + "]";
  }

  [[noreturn]] static void fail(const std::string& first, const Finding& found) {
    if (found.count == 1) throw std::runtime_error(first);
    throw std::runtime_error(first + "; the first of " + std::to_string(found.count) + " elements");
  }

  cudaStream_t stream_;
  Bytes slot_ = allocate(sizeof(Finding));
};

}  // namespace

void verify(Case::State& c, std::uint64_t seed, cudaStream_t stream) {
  c.choose_values(seed);
  c.reset_all(stream);
  check(cudaStreamSynchronize(stream));
  run_launch(c.launch, stream);
  check(cudaDeviceSynchronize());
  if (c.sanitizer.bare) return;
  c.reserve_snapshots();
  c.take_snapshots(stream);
  verify_snapshots(c, stream);
}

void verify_snapshots(Case::State& c, cudaStream_t stream) {
  check(cudaDeviceSynchronize());
  Inspector inspector(stream);
  for (Buffer& buffer : c.buffers) {
    const std::byte* data = buffer.on_device(stream);
    inspector.check_guards(buffer, data);
    if (buffer.spec().role == Role::input) inspector.check_unchanged(buffer, data);
  }
  if (!c.expect && !c.expect_on_host) {
    for (const Buffer& buffer : c.buffers) {
      if (buffer.spec().role == Role::output) inspector.check_written(buffer);
    }
    c.notes.emplace_back("A case without `expect` is not checked for the right values.");
    return;
  }
  write_expected(c, stream);
  const bool may_hold_nan =
      std::ranges::any_of(c.buffers, [](const Buffer& b) { return b.spec().fill != nullptr; });
  for (Buffer& buffer : c.buffers) {
    if (!buffer.is_result()) continue;
    const std::byte* want = buffer.on_device(stream);
    if (!may_hold_nan) inspector.check_has_numbers(buffer, want);
    inspector.check_matches(buffer, want);
  }
}

}  // namespace kernelgate::worker
