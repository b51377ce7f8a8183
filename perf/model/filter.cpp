#include "model/filter.hpp"

#include <algorithm>

namespace kernelgate::model {
namespace {

bool starts_with_escaped(std::string_view glob, char c) {
  return glob.size() > 1 && glob[0] == '\\' && glob[1] == c &&
         std::string_view("*?:[-").find(c) != std::string_view::npos;
}

std::string escaped_name(std::string_view name, std::string_view wildcards) {
  const std::size_t first = name.find_first_not_of(' ');
  std::string glob;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    if (byte < 0x20 || byte == 0x7F) {
      glob += '?';
    } else if (byte < 0xA0 && glob.ends_with('\xC2')) {  // a control character of two bytes
      glob.replace(glob.size() - 1, 1, "??");
    } else {
      const bool command =
          (i == first && name.substr(i).starts_with("::")) || (byte == '[' && glob.ends_with("##"));
      const bool option = i == 0 && byte == '-';
      if (command || option || wildcards.find(name[i]) != std::string_view::npos) glob += '\\';
      glob += name[i];
    }
  }
  return glob;
}

}  // namespace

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
    } else if (starts_with_escaped(glob.substr(in_glob), name[in_name])) {
      in_glob += 2;
      ++in_name;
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

std::string printable_name(std::string_view name) { return escaped_name(name, ""); }

std::string glob_for(std::string_view name) { return escaped_name(name, "*?"); }

bool names_exactly(std::string_view glob, std::string_view name) {
  return glob == name || glob == printable_name(name) || glob == glob_for(name);
}

bool Filter::matches(const std::string& name) const {
  const auto selects = [&](const std::string& glob) { return glob_matches(glob, name); };
  return !except.contains(name) && (globs.empty() || std::ranges::any_of(globs, selects));
}

}  // namespace kernelgate::model
