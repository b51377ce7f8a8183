// Finds the baselines that a branch changes, and matches a renamed or copied one with its original.
#pragma once

#include <string>

#include "report/review.hpp"

namespace kernelgate::project {

// Of the working tree, since the commit at which it left `revision`.
report::Review review_branch(const std::string& revision);

}  // namespace kernelgate::project
