#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace kernelgate::worker {

struct WrongResult : std::runtime_error {
  WrongResult(std::string its_cause, const std::string& message)
      : std::runtime_error(message), cause(std::move(its_cause)) {}

  std::string cause;  // without numbers or places, so that cases with one fault share it
};

}  // namespace kernelgate::worker
