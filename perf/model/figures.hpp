// A case's samples as the figures that people read.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/figure_table.hpp"
#include "model/run.hpp"

namespace kernelgate::model {

enum class Unit { gflops, gbps, us };

std::string_view name_of(Unit unit);  // the key in a baseline
std::string_view name_of(Bound bound);
std::string_view name_of(Status status);

struct Figures {
  double us = 0;
  Unit unit = Unit::us;  // GFLOPS where there are flops, or else GB/s where there are bytes
  double figure = 0;     // in that unit
  std::optional<double> gflops;
  std::optional<double> gbps;
  std::optional<double> percent_of_peak;  // of `figure`; never for a host-bound case
  std::optional<double> reference_us;
  std::optional<double> percent_of_reference;
  std::optional<double> noise;  // the standard deviation of the samples behind `us`, as a share
  FigureValues others;
  std::string not_capturable;
  std::optional<double> reference_memory_bytes;
};

Unit unit_of(const CaseResult& measured);
// Converts microseconds to `unit`, and also back. The case has the work that `unit` counts.
double convert(const CaseResult& measured, Unit unit, double value);

// The flops or bytes that `unit` counts, 1 for a time, and zero where the case states none.
double work_in(const CaseResult& measured, Unit unit);

Figures figures_of(const CaseResult& measured, const Device& device, double us,
                   double reference_us);  // zero without a reference

double round_to_four_digits(double value);
// Four significant digits: 8552, 22.87, 51230, 0.001300.
std::string four_digits(double value);
// A change of speed: "3.2% slower than", or past a quarter, "takes 6.0 times as long as".
std::string change_against(double share);
// "-3.2%", or past a quarter, "6.0x the time" or "2.5x the speed".
std::string change_cell(double share);
// 0.02 gives "2.0%", and 0.0225 "2.25%".
std::string percent_text(double share);

}  // namespace kernelgate::model
