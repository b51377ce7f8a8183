#include "worker/mismatch.hpp"

#include <algorithm>
#include <functional>
#include <iomanip>
#include <numeric>
#include <sstream>

#include "worker/pattern.hpp"

namespace kernelgate::worker {
namespace {

std::string with_digits(double value, int digits) {
  std::ostringstream text;
  text << std::setprecision(digits) << value;
  return text.str();
}

class MismatchSurvey {
 public:
  explicit MismatchSurvey(const ResultCopy& result)
      : r_(result),
        wrong_(std::accumulate(r_.sizes.begin(), r_.sizes.end(), Index{1}, std::multiplies{})) {
    for (Index i = 0; i < std::ssize(wrong_); ++i) {
      if (!is_right(r_.element, got(i), want(i), r_.poison, r_.limit, i)) add(i);
    }
  }

  [[nodiscard]] MismatchReport report() const {
    std::string message =
        element_name(r_.name, r_.sizes, first_) +
        (is_unwritten(first_) ? " was never written"
                              : " is " + value_text(r_.element, got(first_))) +
        (want(first_) == r_.poison ? ", but `expect` leaves it unwritten"
                                   : ", expected " + value_text(r_.element, want(first_))) +
        first_of(count_);
    for (const std::string& sentence : {pattern(), worst_error(), narrower_type()}) {
      if (!sentence.empty()) message += ". " + sentence;
    }
    return {(is_unwritten(first_) ? "unwritten " : "wrong values in ") + r_.name, message,
            stray_nan_};
  }

 private:
  [[nodiscard]] Bits got(Index i) const { return load(r_.got, r_.element, i); }
  [[nodiscard]] Bits want(Index i) const { return load(r_.want, r_.element, i); }
  [[nodiscard]] double value(Bits bits) const { return decode(r_.element, bits); }
  [[nodiscard]] double error(Index i) const { return std::abs(value(got(i)) - value(want(i))); }
  [[nodiscard]] double allowed(Index i) const { return r_.limit.allowed(value(want(i)), i); }
  [[nodiscard]] bool is_unwritten(Index i) const {
    return got(i) == (r_.before != nullptr ? load(r_.before, r_.element, i) : r_.poison);
  }

  void add(Index i) {
    wrong_[i] = true;
    if (count_++ == 0) first_ = i;
    if (is_unwritten(i)) return;
    if (!stray_nan_ && is_nan(value(got(i)))) stray_nan_ = i;
    if (!std::isfinite(error(i))) return;
    const double excess = allowed(i) > 0 ? error(i) / allowed(i) : error(i);
    if (excess <= worst_excess_) return;
    worst_excess_ = excess;
    worst_ = i;
  }

  // Whether `guess` gives the wanted value everywhere. It may round once more than the kernel.
  template <class Guess>
  [[nodiscard]] bool explains_all(Guess guess) const {
    const Limit rounding = limits_of(close, r_.element, {.typical = 1}).each;
    for (Index i = 0; i < std::ssize(wrong_); ++i) {
      const double wanted = value(want(i));
      const double slack = allowed(i) + rounding.allowed(wanted, i);
      if (!(std::abs(guess(i) - wanted) <= slack)) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_transposed() const {
    if (r_.sizes.size() < 2) return false;
    const Index cols = r_.sizes.back();
    const Index rows = r_.sizes[r_.sizes.size() - 2];
    return explains_all([&](Index i) {
      return value(got(i - i % (rows * cols) + i % cols * rows + i / cols % rows));
    });
  }

  [[nodiscard]] std::string pattern() const {
    if (count_ == 1) return "";
    // Where the values are right within that slack as they stand, any guess would seem to fit.
    if (!explains_all([&](Index i) { return value(got(i)); })) {
      if (is_transposed()) return "The result is the transpose of the right one";
      const auto added = [&](Index i) {
        return value(got(i)) - value(load(r_.before, r_.element, i));
      };
      if (r_.before != nullptr && explains_all(added)) {
        return "The right result was added to what " + r_.name + " held";
      }
    }
    return describe_pattern(r_.sizes, wrong_);
  }

  [[nodiscard]] std::string worst_error() const {
    if (!worst_) return "";
    const Index i = *worst_;
    const std::string text =
        (count_ == 1 ? "It" : "The worst, " + element_name(r_.name, r_.sizes, i) + ",") +
        " is off by " + with_digits(error(i), 3) + " where " + with_digits(allowed(i), 3) +
        " is allowed";
    const bool is_only_rounding =
        allowed(i) == 0 &&
        error(i) <= limits_of(close, r_.element, {}).each.share * std::abs(value(want(i)));
    return is_only_rounding
               ? text + ". To allow for rounding, give it a tolerance such as kernelgate::close"
               : text;
  }

  // A result that went through a 16-bit type is near the answer, and has no further bits.
  [[nodiscard]] std::string narrower_type() const {
    constexpr Index least_evidence = 8;
    if (size_of(r_.element) <= 2 || is_integer(r_.element)) return "";
    for (const auto& [name, type] : {std::pair{"BF16", Element::bf16}, {"FP16", Element::f16}}) {
      const auto fits = [narrow = type](double x) {
        return decode(narrow, encode(narrow, x)) == x;
      };
      Index slightly_off = 0;
      Index i = 0;
      for (; i < std::ssize(wrong_) && fits(value(got(i))); ++i) {
        const double wanted = value(want(i));
        if (wrong_[i] && !fits(wanted) && error(i) < std::abs(wanted) / 16) ++slightly_off;
      }
      if (i == std::ssize(wrong_) && slightly_off >= least_evidence && 2 * slightly_off > i)
        return std::string("Every value fits ") + name +
               ", so it was summed or stored in that type";
    }
    return "";
  }

  const ResultCopy& r_;
  std::vector<bool> wrong_;
  std::size_t count_ = 0;
  Index first_ = 0;
  std::optional<Index> stray_nan_;
  std::optional<Index> worst_;  // by its error as a multiple of the allowed one
  double worst_excess_ = 0;
};

}  // namespace

MismatchReport describe_mismatch(const ResultCopy& result) {
  return MismatchSurvey(result).report();
}

std::string rms_text(const std::string& name, double excess) {
  return "no element of " + name + " is far off, but their RMS error is " + with_digits(excess, 3) +
         " times what rounding explains. By that measure, ";
}

std::string value_text(Element element, Bits bits) {
  if (element == Element::u64) return std::to_string(bits);
  if (element == Element::i64) return std::to_string(static_cast<std::int64_t>(bits));
  return with_digits(decode(element, bits),
                     is_integer(element) || element == Element::f64 ? 17 : 9);
}

std::string first_of(std::size_t count) {
  return count == 1 ? "" : "; the first of " + std::to_string(count) + " wrong elements";
}

}  // namespace kernelgate::worker
