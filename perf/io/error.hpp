#pragma once

#include <stdexcept>
#include <string>

namespace kernelgate::io {

enum class Exit {
  passed = 0,
  regression = 1,
  bad_input = 2,
  wrong = 3,
  inconclusive = 4,
  unrecorded = 5,
  no_gpu = 77,
};

// Ends a command. Only `main` prints it and returns its code.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Exit code = Exit::bad_input)
      : std::runtime_error(message), code_(code) {}
  [[nodiscard]] Exit code() const { return code_; }

 private:
  Exit code_;
};

}  // namespace kernelgate::io
