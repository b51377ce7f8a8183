// The options that several commands share. Each command declares its others itself. A path that was
// not given is empty.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelgate::supervise {
class Spares;
}  // namespace kernelgate::supervise

namespace kernelgate::session {

inline constexpr std::uint32_t default_seed = 1;

struct ReportFiles {
  std::filesystem::path json;
  std::filesystem::path junit;
  std::filesystem::path markdown;
  std::filesystem::path csv;
  std::filesystem::path folder;  // --reports
};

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
  std::vector<std::array<int, 3>> shapes;  // M, N and K

  std::string sanitizer;
  double wait_s = 60;
  std::optional<int> processes;
  std::optional<double> budget_ms;  // for the samples of one case, where not the worker's default
  supervise::Spares* spares = nullptr;

  // What is judged or recorded, and against what.
  std::vector<std::filesystem::path> runs;
  std::string exec;
  std::filesystem::path baseline;
  std::filesystem::path baselines;  // read it through baselines_folder()
  std::filesystem::path against;
  std::filesystem::path resources;  // with --resources alone: resources/<suite> beside the suite
  std::optional<double> tolerance;  // the least that a line gets, as a share

  ReportFiles files;
  bool report_only = false;
};

}  // namespace kernelgate::session
