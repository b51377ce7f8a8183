#include "report/cells.hpp"

#include <fmt/format.h>

namespace kernelgate::report {
namespace {

std::string percent_cell(std::optional<double> percent) {
  return percent ? fmt::format("{:.1f}%", *percent) : "";
}

}  // namespace

std::string time_text(double us) {
  if (us >= 1e7) return model::four_digits(us / 1e6) + " s";
  if (us >= 1e4) return model::four_digits(us / 1e3) + " ms";
  return us < 1 ? model::four_digits(us * 1e3) + " ns" : model::four_digits(us) + " us";
}

std::string figure_text(model::Unit unit, double figure) {
  if (unit == model::Unit::us) return time_text(figure);
  return model::four_digits(figure) + (unit == model::Unit::gflops ? " GFLOPS" : " GB/s");
}

std::string change_text(std::optional<double> share) {
  return share ? model::change_cell(*share) : "";
}

std::vector<Column> figure_columns(std::set<std::string> references) {
  references.erase("");
  return {{"case"},
          {"time", true},
          {"speed", true},
          {"% of peak", true},
          {"% of " + (references.size() == 1 ? *references.begin() : "ref"), true}};
}

std::vector<std::string> figure_cells(const std::string& name,
                                      const std::optional<model::Figures>& figures) {
  if (!figures) return {name, "", "", "", ""};
  const bool timed_only = figures->unit == model::Unit::us;
  return {name, time_text(figures->us),
          timed_only ? "" : figure_text(figures->unit, figures->figure),
          figures->unit == model::Unit::gbps ? percent_cell(figures->percent_of_peak) : "",
          percent_cell(figures->percent_of_reference)};
}

std::set<std::string> fastest_settings(const std::map<std::string, double>& times) {
  std::map<std::string, std::multimap<double, std::string>> grids;
  for (const auto& [name, us] : times) {
    const std::size_t shape = name.rfind('/');
    const std::size_t setting =
        shape == std::string::npos || shape == 0 ? std::string::npos : name.rfind('/', shape - 1);
    if (setting == std::string::npos || name.find('=', setting) > shape) continue;
    grids[name.substr(0, setting) + name.substr(shape)].emplace(us, name);
  }
  std::set<std::string> fastest;
  for (const auto& [grid, settings] : grids) {
    if (settings.size() > 1) fastest.insert(settings.begin()->second);
  }
  return fastest;
}

}  // namespace kernelgate::report
