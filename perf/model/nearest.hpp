// What a filter that matches nothing may have meant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::model {

// Up to three of `names` in which `glob` can be found with the fewest slips, whatever the case. The
// shortest come first, and none where half of the glob would have to change.
std::vector<std::string> nearest_names(std::string_view glob, std::vector<std::string> names);

}  // namespace kernelgate::model
