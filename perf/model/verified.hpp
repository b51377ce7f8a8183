// What `verify` learns of a case beyond its result.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/run.hpp"

namespace kernelgate::model {

// One respect in which a kernel's cases differ.
struct Trait {
  std::string text;    // "padded rows"
  std::string advice;  // a sentence on how to leave such cases out, or empty
};

struct VerifiedCase {
  CaseResult result;
  std::string kernel;
  std::string cause;                // equal for results that come about in one way; may be empty
  double size = 0;                  // orders a kernel's cases
  std::vector<std::size_t> traits;  // indices into the suite's traits
  std::vector<std::string> notes;
  std::vector<std::string> diagnosis;  // sentences on what further runs of a failure showed
  std::vector<std::string> repeat;     // a command's words, where its name alone may not repeat it

  // By the kernel itself, and not for want of memory or time.
  [[nodiscard]] bool declined() const {
    return result.status == Status::unsupported && cause == "declined";
  }
};

}  // namespace kernelgate::model
