// Runs correctness cases, for `verify` and `try`.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "report/verification.hpp"
#include "session/case_order.hpp"
#include "session/repeats.hpp"
#include "session/retries.hpp"

namespace kernelgate::session {

class Verifier {
 public:
  Verifier(const Options& options, CommandWords words);

  [[nodiscard]] const supervise::Listing& listing() const { return listing_; }

  // In one process, under the GPU lock. Of the timed cases it takes those that order_cases does.
  // With `most_lost` a kernel's turn ends once its crashes and hangs, each of which costs a new
  // process, have taken that long. If all pass, the process is handed on to `options.spares`.
  report::Verification verify(const ListedCases& selected,
                              std::optional<supervise::Seconds> most_lost = {});

 private:
  void run_kernel(const ListedCases& selected, std::optional<supervise::Seconds> most_lost,
                  std::vector<model::VerifiedCase>& verified);
  std::vector<model::VerifiedCase> run_sanitized(const ListedCases& cases);
  // The reply is to the last of a kernel's steps.
  model::VerifiedCase conclude(const std::vector<Step>& steps, supervise::Reply reply);
  void diagnose(report::Verification& found, const ListedCases& selected);
  bool fails_afresh(const std::vector<Step>& steps);
  bool runs_any_but(const ListedCases& tried);

  const Options& options_;
  CommandWords words_;
  supervise::Worker worker_;
  supervise::Listing listing_;
  Retrier retrier_{worker_};
  std::map<std::string, Circumstances> failures_;  // by case
};

}  // namespace kernelgate::session
