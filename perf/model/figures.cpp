#include "model/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "model/statistics.hpp"

namespace kernelgate::model {

std::string_view name_of(Unit unit) {
  return std::array{"gflops", "gbps", "us"}.at(static_cast<std::size_t>(unit));
}

std::string_view name_of(Bound bound) {
  return std::array{"compute", "memory", "host"}.at(static_cast<std::size_t>(bound));
}

std::string_view name_of(Status status) {
  return std::array{"ok", "wrong", "unsupported"}.at(static_cast<std::size_t>(status));
}

Unit unit_of(const CaseResult& measured) {
  if (measured.flops) return Unit::gflops;
  return measured.bytes ? Unit::gbps : Unit::us;
}

double convert(const CaseResult& measured, Unit unit, double value) {
  if (unit == Unit::us) return value;
  return (unit == Unit::gflops ? measured.flops : measured.bytes).value() / 1e3 / value;
}

Figures figures_of(const CaseResult& measured, const Device& device, double us,
                   std::optional<double> reference_us) {
  Figures figures{.us = us, .unit = unit_of(measured), .reference_us = reference_us};
  figures.figure = convert(measured, figures.unit, us);
  if (measured.flops) figures.gflops = convert(measured, Unit::gflops, us);
  if (measured.bytes) figures.gbps = convert(measured, Unit::gbps, us);
  const std::optional<double> peak = measured.flops ? device.peak_gflops : device.peak_gbps;
  if (peak && figures.unit != Unit::us && measured.bound != Bound::host) {
    figures.percent_of_peak = 100 * figures.figure / *peak;
  }
  if (reference_us) figures.percent_of_reference = 100 * *reference_us / us;
  return figures;
}

std::optional<Figures> figures_of(const CaseResult& measured, const Device& device) {
  if (measured.status != Status::ok || measured.kernel_us.empty()) return std::nullopt;
  std::optional<double> reference_us;
  if (!measured.reference_us.empty()) reference_us = median(measured.reference_us);
  return figures_of(measured, device, median(measured.kernel_us), reference_us);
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

std::string percent_text(double share) {
  const std::string number = fmt::format("{:.12g}", 100 * share);
  return number + (number.find_first_of(".e") == std::string::npos ? ".0%" : "%");
}

}  // namespace kernelgate::model
