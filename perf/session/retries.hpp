// What to ask next when a case takes its process down, and what that death means.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "supervise/worker.hpp"

namespace kernelgate::session {

class Retrier {
 public:
  explicit Retrier(supervise::Worker& worker) : worker_(worker) {}

  // A `fatal` reply is a failure: a death that is no fault of the kernel does not come back.
  supervise::Reply verify(const supervise::ListedCase& listed, std::uint32_t seed, bool smallest);

  [[nodiscard]] bool needs_alignment(const std::string& kernel) { return learnt_[kernel].aligned; }

 private:
  supervise::Worker& worker_;
  std::map<std::string, supervise::Checks> learnt_;  // by kernel, since each death costs a process
};

}  // namespace kernelgate::session
