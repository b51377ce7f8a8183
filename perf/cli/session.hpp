// What a command measures: a suite's timed cases or, with --exec, a benchmark.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "gate/filter.hpp"
#include "supervise/bench.hpp"
#include "supervise/provenance.hpp"

namespace kernelgate::cli {

// Lists the suite, applies the filters and finds the card. Take the GPU lock before measuring.
class Session {
 public:
  explicit Session(const Options& options);

  [[nodiscard]] const gate::Device& device() const { return bench_->device(); }
  [[nodiscard]] const supervise::Listing& listing() const { return listing_; }
  [[nodiscard]] const std::vector<supervise::ListedCase>& cases() const { return cases_; }
  // The command's filters, less the sweep cases that it did not ask for.
  [[nodiscard]] gate::Filter filter() const;
  [[nodiscard]] supervise::Patience& patience() { return patience_; }

  // Each is one fresh process. `only` narrows the command's cases down.
  using Names = std::optional<std::set<std::string>>;
  gate::Run measure(const Names& only = {});
  gate::Run measure_silently(const std::vector<supervise::Request>& requests);

  // Adds runs until `count` are undisturbed, a kernel is wrong or patience has run out.
  void gather(std::vector<gate::Run>& runs, std::size_t count,
              const std::function<gate::Run()>& measure_one);

  // Every run so far, for --reports.
  [[nodiscard]] const std::vector<gate::Run>& history() const { return history_; }

 private:
  const Options& options_;
  supervise::Worker worker_;
  supervise::Listing listing_;
  std::vector<supervise::ListedCase> cases_;
  supervise::Patience patience_;
  std::optional<supervise::Bench> bench_;
  std::vector<gate::Run> history_;
  bool silent_ = false;
};

// Enough to tell the spread between processes, with the farthest left out.
inline constexpr int recording_processes = 5;

bool has_wrong_case(const gate::Run& run);

}  // namespace kernelgate::cli
