// What a command measures: a suite's timed cases or, with --exec, a benchmark.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "model/filter.hpp"
#include "supervise/provenance.hpp"
#include "supervise/runner.hpp"

namespace kernelgate::cli {

// Lists the suite, applies the filters and finds the card. Take the GPU lock before measuring.
class Session {
 public:
  explicit Session(const Options& options);

  [[nodiscard]] const model::Device& device() const { return runner_->device(); }
  [[nodiscard]] const supervise::Listing& listing() const { return listing_; }
  [[nodiscard]] const std::vector<supervise::ListedCase>& cases() const { return cases_; }
  // The command's filters, less the sweep cases that it did not ask for.
  [[nodiscard]] model::Filter filter() const;
  [[nodiscard]] supervise::Patience& patience() { return patience_; }

  // Each is one fresh process. `only` narrows the command's cases down.
  using Names = std::optional<std::set<std::string>>;
  model::Run measure(const Names& only = {});
  model::Run measure_silently(const std::vector<supervise::Request>& requests);

  // Adds runs until `count` are undisturbed, a kernel is wrong or patience has run out.
  void gather(std::vector<model::Run>& runs, std::size_t count,
              const std::function<model::Run()>& measure_one);

  // Every run so far, for --reports.
  [[nodiscard]] const std::vector<model::Run>& history() const { return history_; }

 private:
  const Options& options_;
  supervise::Worker worker_;
  supervise::Listing listing_;
  std::vector<supervise::ListedCase> cases_;
  supervise::Patience patience_;
  std::optional<supervise::Runner> runner_;
  std::vector<model::Run> history_;
  bool silent_ = false;
};

// Enough to tell the spread between processes, with the farthest left out.
inline constexpr int recording_processes = 5;

bool has_wrong_case(const model::Run& run);

}  // namespace kernelgate::cli
