#include "model/nearest.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace kernelgate::model {
namespace {

constexpr std::size_t most_suggestions = 3;
constexpr std::size_t longest_compared_glob = 200;

bool same_letter(unsigned char one, unsigned char other) {
  return std::tolower(one) == std::tolower(other);
}

// The edit distance from `glob` to the closest stretch of `name`.
std::size_t slips_between(std::string_view glob, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1, 0);
  for (const char wanted : glob) {
    std::size_t diagonal = row[0];
    if (wanted != '*') ++row[0];
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t above = row[at];
      const std::size_t replaced =
          diagonal + (wanted == '?' || same_letter(wanted, name[at - 1]) ? 0 : 1);
      row[at] = wanted == '*' ? std::min(above, row[at - 1])
                              : std::min({replaced, above + 1, row[at - 1] + 1});
      diagonal = above;
    }
  }
  return std::ranges::min(row);
}

}  // namespace

std::vector<std::string> nearest_names(std::string_view glob, std::vector<std::string> names) {
  glob = glob.substr(0, longest_compared_glob);
  std::map<std::size_t, std::vector<std::string>> by_slips;
  for (std::string& name : names) by_slips[slips_between(glob, name)].push_back(std::move(name));
  const std::size_t letters = glob.size() - std::ranges::count(glob, '*');
  if (by_slips.empty() || 2 * by_slips.begin()->first >= letters) return {};
  auto nearest = std::move(by_slips.begin()->second);
  std::ranges::stable_sort(nearest, {}, &std::string::size);
  nearest.resize(std::min(nearest.size(), most_suggestions));
  return nearest;
}

}  // namespace kernelgate::model
