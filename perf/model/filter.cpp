#include "model/filter.hpp"

#include <algorithm>

namespace kernelgate::model {

bool glob_matches(std::string_view glob, std::string_view name) {
  std::size_t in_glob = 0;
  std::size_t in_name = 0;
  // Only the last star ever needs to take more text, so no pattern takes exponential time.
  std::size_t star = std::string_view::npos;
  std::size_t star_end = 0;
  while (in_name < name.size()) {
    if (in_glob < glob.size() && glob[in_glob] == '*') {
      star = in_glob++;
      star_end = in_name;
    } else if (in_glob < glob.size() && (glob[in_glob] == '?' || glob[in_glob] == name[in_name])) {
      ++in_glob;
      ++in_name;
    } else if (star != std::string_view::npos) {
      in_glob = star + 1;
      in_name = ++star_end;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', in_glob) == std::string_view::npos;
}

bool Filter::matches(const std::string& name) const {
  const auto selects = [&](const std::string& glob) { return glob_matches(glob, name); };
  return !except.contains(name) && (globs.empty() || std::ranges::any_of(globs, selects));
}

}  // namespace kernelgate::model
