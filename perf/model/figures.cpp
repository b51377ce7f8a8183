#include "model/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace kernelgate::model {

std::string_view name_of(Unit unit) {
  return std::array{"gflops", "gbps", "us"}.at(static_cast<std::size_t>(unit));
}

std::string_view name_of(Bound bound) {
  return std::array{"compute", "memory", "host"}.at(static_cast<std::size_t>(bound));
}

std::string_view name_of(Status status) {
  return std::array{"ok", "wrong", "unsupported", "inconclusive"}.at(
      static_cast<std::size_t>(status));
}

Unit unit_of(const CaseResult& measured) {
  if (measured.flops) return Unit::gflops;
  return measured.bytes ? Unit::gbps : Unit::us;
}

double work_in(const CaseResult& measured, Unit unit) {
  if (unit == Unit::us) return 1;
  return (unit == Unit::gflops ? measured.flops : measured.bytes).value_or(0);
}

double convert(const CaseResult& measured, Unit unit, double value) {
  if (unit == Unit::us) return value;
  return work_in(measured, unit) / 1e3 / value;
}

Figures figures_of(const CaseResult& measured, const Device& device, double us,
                   double reference_us) {
  Figures figures{.us = us, .unit = unit_of(measured)};
  figures.figure = convert(measured, figures.unit, us);
  if (measured.flops) figures.gflops = convert(measured, Unit::gflops, us);
  if (measured.bytes) figures.gbps = convert(measured, Unit::gbps, us);
  const std::optional<double> peak = measured.flops ? device.peak_gflops : device.peak_gbps;
  if (peak && figures.unit != Unit::us && measured.bound != Bound::host) {
    figures.percent_of_peak = 100 * figures.figure / *peak;
  }
  if (reference_us > 0) {
    figures.reference_us = reference_us;
    figures.percent_of_reference = 100 * reference_us / us;
  }
  return figures;
}

double round_to_four_digits(double value) {
  const std::string text = fmt::format("{:.3e}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::string four_digits(double value) {
  value = round_to_four_digits(value);
  if (!std::isnormal(value)) return fmt::format("{}", value);
  const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value))));
  return fmt::format("{:.{}f}", value, std::max(0, 3 - exponent));
}

// Near -100% a share says little: six times the time is "83% slower", and a hundred times "99%".
constexpr double widest_percentage = 0.25;

std::string change_against(double share) {
  if (share < -widest_percentage)
    return fmt::format("takes {:.1f} times as long as", 1 / (1 + share));
  if (share > widest_percentage) return fmt::format("{:.1f} times as fast as", 1 + share);
  return fmt::format("{:.1f}% {} than", 100 * std::abs(share), share < 0 ? "slower" : "faster");
}

std::string change_cell(double share) {
  if (share < -widest_percentage) return fmt::format("{:.1f}x the time", 1 / (1 + share));
  if (share > widest_percentage) return fmt::format("{:.1f}x the speed", 1 + share);
  return std::abs(share) < 0.0005 ? "0.0%" : fmt::format("{:+.1f}%", 100 * share);
}

std::string percent_text(double share) {
  const std::string number = fmt::format("{:.12g}", 100 * share);
  return number + (number.find_first_of(".e") == std::string::npos ? ".0%" : "%");
}

}  // namespace kernelgate::model
