// Reviews two versions of a baseline, whether it holds times or resources.
#pragma once

#include <string>

#include "report/review.hpp"

namespace kernelgate::project {

// One side of a change. An empty text stands for a file that the change adds or deletes.
struct BaselineText {
  std::string path;
  std::string text;
};

// What a baseline is for: a card, or an architecture's resources. Empty for any other file.
struct BaselineSubject {
  bool resources = false;
  std::string name;

  bool operator==(const BaselineSubject&) const = default;
};

BaselineSubject subject_of(const BaselineText& file);

report::ReviewedFile review(const BaselineText& before, const BaselineText& after);

}  // namespace kernelgate::project
