// Runs correctness cases, for `verify` and `try`.
#pragma once

#include <optional>
#include <vector>

#include "report/verification.hpp"
#include "session/options.hpp"
#include "supervise/worker.hpp"

namespace kernelgate::session {

class Verifier {
 public:
  explicit Verifier(const Options& options);

  [[nodiscard]] const supervise::Listing& listing() const { return listing_; }

  // In one process, under the GPU lock. With `most_lost` it stops once crashes and hangs, each of
  // which costs a new process, have taken that long.
  report::Verification verify(const std::vector<supervise::ListedCase>& cases,
                              std::optional<supervise::Seconds> most_lost = {});

 private:
  std::vector<model::VerifiedCase> run_plainly(const std::vector<supervise::ListedCase>& cases,
                                               std::optional<supervise::Seconds> most_lost);
  std::vector<model::VerifiedCase> run_sanitized(const std::vector<supervise::ListedCase>& cases);
  bool runs_any_but(const std::vector<supervise::ListedCase>& tried);

  const Options& options_;
  supervise::Worker worker_;
  supervise::Listing listing_;
};

}  // namespace kernelgate::session
