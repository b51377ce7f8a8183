// The first step of `try`. The card has nothing else to do while the compiler runs, so it is found,
// and the last good build is measured, meanwhile.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/error.hpp"
#include "project/cached_build.hpp"
#include "session/early_run.hpp"

namespace kernelgate::session {

struct TryTarget {
  std::string arch;
  std::optional<io::Error> no_gpu;
  // Times compare only on one card and under one harness, and without a GPU no build is verified.
  std::string setting;
  model::Device device;
};

struct TryBuild {
  TryTarget target;
  std::filesystem::path last_good;  // empty without one
  std::optional<EarlyRun> early;    // of that build
};

TryBuild build_and_measure_old(project::CachedBuild& cache, Options options,
                               const std::string& arch_without_gpu);

}  // namespace kernelgate::session
