// Which cases a command is about.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::model {

// `*` is any text, slashes included, and `?` one byte. All else stands for itself.
bool glob_matches(std::string_view glob, std::string_view name);

struct Filter {
  std::vector<std::string> globs;  // a name must match one; none selects everything
  // Never selected, so neither `missing` nor removed by `record`: sweeps that were not asked for.
  std::set<std::string> except;

  [[nodiscard]] bool matches(const std::string& name) const;
};

}  // namespace kernelgate::model
