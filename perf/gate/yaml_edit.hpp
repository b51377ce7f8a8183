// Rewrites some entries of a YAML file, and leaves the others and all comments as they were typed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gate/document.hpp"

namespace kernelgate::gate {

struct YamlEntry {
  std::string key;
  std::string value;               // on the key's line, in flow style
  std::vector<YamlEntry> entries;  // or else a line each below it
  bool unchanged = false;          // the old file says the same, in whatever words
};

// `old_root` was parsed from `old_text`; a null one gives a new file. This works on lines, so an
// odd layout can defeat it: parse the result before trusting it.
std::string edit_yaml(std::string_view old_text, const Node& old_root,
                      const std::vector<YamlEntry>& entries);

}  // namespace kernelgate::gate
