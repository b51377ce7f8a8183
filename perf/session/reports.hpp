// A judgement and its evidence, to every place that the command line asks for.
#pragma once

#include <filesystem>
#include <vector>

#include "report/report.hpp"
#include "session/options.hpp"

namespace kernelgate::session {

// Throws where one of the reports would take the place of this file, which the command reads.
void protect_input(const Options& options, const std::filesystem::path& input);

// Removes what an earlier command left in --reports, which would pass for this one's.
void clear_reports(const Options& options);
// The same for proposed baselines, once `protect_input` has seen the one that is read.
void clear_proposals(const Options& options);

// As run-1.json, run-2.json and so on, in --reports.
void keep_runs(const Options& options, const std::vector<model::Run>& runs,
               const char* stem = "run");

// To `file` where a flag named one, and as `name` into --reports.
void write_report(const Options& options, const std::filesystem::path& file, const char* name,
                  std::string_view text);

void publish(const Options& options, const gate::Judgement& judgement,
             const report::Context& context);

}  // namespace kernelgate::session
