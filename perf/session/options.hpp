// The parsed command line. A path that was not given is empty.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelgate::cli {

inline constexpr std::uint32_t default_seed = 1;

struct Options {
  std::string program = "kernelgate";  // as it was typed

  // Commands that use a suite.
  std::filesystem::path suite;  // never empty: default_suite() where none is given
  bool suite_given = false;
  std::string python;
  std::vector<std::string> filters;
  std::optional<int> device;
  std::uint32_t seed = default_seed;
  std::optional<double> timeout_s;
  bool sweeps = false;

  // What is judged or recorded, and against what.
  std::vector<std::filesystem::path> runs;
  std::string exec;
  std::filesystem::path baseline;
  std::filesystem::path baselines;  // read it through baselines_folder()
  std::filesystem::path against;
  std::filesystem::path resources;  // with --resources alone: resources/<suite> beside the suite
  std::string reason;
  std::optional<int> processes;
  std::optional<double> tolerance;  // the least that a line gets, as a share
  std::optional<double> budget_ms;  // for the samples of one case, where not the worker's default
  double wait_s = 60;
  bool report_only = false;
  bool renew = false;
  bool prune = false;
  bool bisect = false;

  // Files to write.
  std::filesystem::path out;
  std::filesystem::path json;
  std::filesystem::path junit;
  std::filesystem::path markdown;
  std::filesystem::path csv;
  std::filesystem::path reports;

  bool kernels = false;                  // list
  bool counted_first = false;            // list
  bool counters = false;                 // list
  std::string kind;                      // list
  std::string sanitizer;                 // verify
  bool check_counters = false;           // profile --check
  std::vector<std::string> build_words;  // try: further sources, and flags for nvcc
  std::string arch = "89";               // try, without a GPU
  std::filesystem::path file;            // import, try
  std::filesystem::path old_file;        // diff
  std::filesystem::path new_file;        // diff
};

}  // namespace kernelgate::cli
