#include "report/cells.hpp"

#include <fmt/format.h>

namespace kernelgate::report {
namespace {

std::string value_cell(const model::Figures& figures, model::Figure figure) {
  const std::optional<double> value = value_in(figures.others, figure);
  if (!value) return "";
  const auto& reference = figures.reference_memory_bytes;
  if (figure != model::Figure::memory || !reference) return value_text(figure, *value);
  // Rounded and in one unit, so that the two can be compared at a glance.
  const bool is_large = std::max<double>(*value, *reference) >= 0x1p20;
  const double unit = is_large ? 0x1p20 : 0x1p10;
  return fmt::format("{0:.1f} {2} (reference: {1:.1f} {2})", *value / unit, *reference / unit,
                     is_large ? "MiB" : "KiB");
}

}  // namespace

std::string percent_cell(std::optional<double> percent) {
  return percent ? fmt::format("{:.1f}%", *percent) : "";
}

std::string figure_text(model::Unit unit, double figure) {
  if (unit == model::Unit::us) return time_text(figure);
  return model::four_digits(figure) + (unit == model::Unit::gflops ? " GFLOPS" : " GB/s");
}

std::string change_text(std::optional<double> share) {
  return share ? model::change_cell(*share) : "";
}

Table speed_table(const std::vector<MeasuredCase>& cases) {
  Table table;
  std::set<std::string> references;
  // Another benchmark's runs have nothing but a time, which need not be a cold one.
  bool is_cold = false;
  for (const auto& [name, reference, figures] : cases) {
    if (!reference.empty()) references.insert(reference);
    if (!figures) {
      table.rows.push_back({name, "", "", "", "", "", ""});
      continue;
    }
    is_cold |= !figures->others.empty();
    table.rows.push_back(
        {name, figures->unit == model::Unit::us ? "" : figure_text(figures->unit, figures->figure),
         figures->unit == model::Unit::gbps ? percent_cell(figures->percent_of_peak) : "",
         percent_cell(figures->percent_of_reference), time_text(figures->us),
         value_cell(*figures, model::Figure::warm),
         figures->noise ? percent_cell(100 * *figures->noise) : ""});
  }
  table.columns = {
      {"case"},
      {"speed", true},
      {.title = "% of peak", .numeric = true, .spare = true},
      {"% of " + (references.size() == 1 ? *references.begin() : "ref"), true},
      is_cold ? Column{"cold", true, "one launch on a cold L2"} : Column{"time", true},
      {"warm", true, "each launch of a loop"},
      {"noise", true,
       is_cold ? "the cold samples' standard deviation" : "the samples' standard deviation"}};
  return table;
}

Table launch_table(const std::vector<MeasuredCase>& cases) {
  using model::Figure;
  Table table{{{"case"},
               {"host", true, "the launcher's time on the CPU"},
               {"memory", true, "what it allocates"},
               {"error", true, "RMS, in machine epsilons"},
               {"repeatable"},
               {"capturable"}}};
  for (const auto& [name, reference, figures] : cases) {
    if (!figures || figures->others.size() == figures->others.count(Figure::warm)) continue;
    std::vector<std::string>& row = table.rows.emplace_back(std::vector{name});
    for (const Figure figure :
         {Figure::host, Figure::memory, Figure::error, Figure::repeatable, Figure::capturable})
      row.push_back(value_cell(*figures, figure));
    if (!figures->not_capturable.empty()) row.back() += ": " + figures->not_capturable;
  }
  return table;
}

io::Json value_json(model::Figure figure, std::optional<double> value) {
  const bool flag = row_of(figure).quantity == model::Quantity::flag;
  return value && flag ? io::Json(model::flag_holds(*value)) : io::or_null(value);
}

std::string csv_other_titles(std::string_view prefix) {
  std::string titles;
  for (const model::FigureRow& row : model::other_figures)
    titles += fmt::format(",{}{}", prefix, row.key());
  return titles;
}

std::string csv_other_fields(const model::FigureValues& values) {
  std::string fields;
  for (const model::FigureRow& row : model::other_figures) {
    const std::optional<double> value = value_in(values, row.figure);
    fields += "," + (value ? value_literal(row.figure, rounded(row.figure, *value)) : "");
  }
  return fields;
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
