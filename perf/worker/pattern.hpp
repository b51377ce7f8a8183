// Says where in an array the wrong elements lie.
#pragma once

#include <string>
#include <vector>

#include <kernelgate/layout.hpp>

namespace kernelgate::worker {

// "y[1, 0, 7]" for a row-major index.
std::string element_name(const std::string& array, const std::vector<Index>& sizes, Index index);

// A sentence, such as "They are the last 4 columns". `wrong` has a flag for each element.
std::string describe_pattern(const std::vector<Index>& sizes, const std::vector<bool>& wrong);

}  // namespace kernelgate::worker
