// Lets the correctness tests of one ctest run share a process.
//
// CTest has a test for each kernel, and a process takes about as long to start CUDA as a kernel's
// cases take to run. So the second test verifies every remaining kernel, and leaves their reports
// for the later tests. The first runs alone, since `ctest -R` may have asked for no other.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/verifier.hpp"

namespace kernelgate::cli {

// All that `verify` prints and writes.
struct VerifyOutput {
  io::Exit exit = io::Exit::passed;
  std::string terminal;
  std::string markdown;
  std::string json;
  std::string annotations;
  std::string ctest_labels;
};

VerifyOutput output_of(const report::Verification& found);

class VerifyBatch {
 public:
  // Nothing unless this is a kernel's test, and CTest has named a folder that is new for its run.
  static std::optional<VerifyBatch> of_this_ctest(const Options& options);

  // The report of this test, or nothing where it must run by itself. Each report is given out once,
  // so `ctest --repeat` verifies again.
  [[nodiscard]] std::optional<VerifyOutput> take() const;

 private:
  VerifyBatch(const Options& options, std::filesystem::path folder)
      : options_(options), folder_(std::move(folder)) {}

  [[nodiscard]] std::filesystem::path report_file(const std::string& filter) const;
  void verify_all_but(const std::string& first_filter) const;

  const Options& options_;
  std::filesystem::path folder_;
};

}  // namespace kernelgate::cli
