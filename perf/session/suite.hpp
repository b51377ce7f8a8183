// What every command that uses a suite starts with.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/baseline.hpp"
#include "session/options.hpp"
#include "supervise/gpu_lock.hpp"
#include "supervise/worker.hpp"

namespace kernelgate::session {

// The one suite of the project in the working folder, or else kernelgate-suite beside this program.
std::filesystem::path default_suite();

// The suite that holds only the control kernels.
std::filesystem::path controls_suite();

// A note where the default is kernelgate's own suite, though this folder is not kernelgate's.
std::optional<std::string> own_suite_note(const Options& options);
// Builds what the command is about to read, so that no old code is judged. Throws where that fails.
void bring_up_to_date(const Options& options);

// Suite, device and deadline from the command line; a kernel's own output goes to standard error.
supervise::WorkerOptions worker_options(const Options& options);

// Lets the interpreters that a command is likely to need import side by side: `turns` of them for
// the suite and for `options.against`, and then `further` for the suite. Nothing for a built suite.
void expect_interpreters(Options& options, supervise::Spares& spares, int turns, int further = 0);

// The cases of these kinds that the filters match, and any timed case that a filter names exactly,
// with sources relative to the repository. Throws where a filter matches nothing.
std::vector<supervise::ListedCase> select_cases(const supervise::Listing& listing,
                                                const Options& options,
                                                const std::vector<supervise::Kind>& kinds);

// `time` cases, and `sweep` cases too with --sweeps.
std::vector<supervise::ListedCase> timed_cases(const supervise::Listing& listing,
                                               const Options& options);

// Waits for the card, saying so on standard error.
supervise::GpuLock lock_gpu(const model::Device& device);

// --baselines, or else the suite's own folder (asking the suite, if it is built), or ./baselines.
std::filesystem::path baselines_folder(const Options& options);
std::filesystem::path baselines_folder(const Options& options, const supervise::Listing& listing);

// --baseline, or else this card's file in `folder`, which need not exist.
model::BaselineFile find_baseline(const Options& options, const std::filesystem::path& folder,
                                  const model::Device& device);

// The words that start `command` again with the same suite, card and seed.
std::vector<std::string> command_words(const Options& options, const std::string& command);
// The flags that select the same cases.
std::vector<std::string> selection_words(const Options& options);

// Where the build keeps the suite's ptxas output.
std::filesystem::path ptxas_folder(const std::filesystem::path& suite);

}  // namespace kernelgate::session
