// The figures of a case as people read them, the same in every table.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/figures.hpp"
#include "report/document.hpp"

namespace kernelgate::report {

std::string time_text(double us);
std::string figure_text(model::Unit unit, double figure);  // "8552 GFLOPS"
std::string change_text(std::optional<double> share);      // "-3.1%"

// Name, time, speed, % of peak and % of reference, whose title names it where there is only one.
std::vector<Column> figure_columns(std::set<std::string> references);
std::vector<std::string> figure_cells(const std::string& name,
                                      const std::optional<model::Figures>& figures);

// Of the cases of a grid, named KERNEL/block=128/SHAPE, the one with the least time at each shape.
std::set<std::string> fastest_settings(const std::map<std::string, double>& times);

}  // namespace kernelgate::report
