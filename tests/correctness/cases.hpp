// `kernelgate::verify` for tests that run side by side on one card.
#pragma once

#include <optional>

#include <kernelgate/catch2.hpp>

namespace kernelgate::test {

class Cases {
 public:
  explicit Cases(std::string prefix = "") : prefix_(std::move(prefix)) {}

  // Waits for the card's lock, which the process then keeps. A hang ends the process. Gives nothing
  // for a case that this card cannot run, and skips the test without a GPU.
  std::optional<Result> verify(const std::string& label, const Setup& setup);
  void skip_if_none_ran() const;

 private:
  std::string prefix_;
  bool any_ran_ = false;
  std::string left_out_;  // the last such case, and why
};

// One case in a section of its own.
void check_case(const std::string& name, const Setup& setup);

}  // namespace kernelgate::test
