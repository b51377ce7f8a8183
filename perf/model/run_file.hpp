// Run files, format 1. Bad input throws `Error` with file, line and cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/document.hpp"
#include "model/run.hpp"

namespace kernelgate::model {

Run parse_run(std::string_view text, const std::string& file);
Run read_run(const std::filesystem::path& path);
// Also refuses files that are not all of one build, card and method, and names the two that differ.
// A run that is given again counts once, with a note.
std::vector<Run> read_runs(const std::vector<std::filesystem::path>& paths);

std::string format_run(const Run& run);

// Parts of a run file, which a worker's replies share. For example:
//   const Node reply = parse_json(line, "the worker's reply");
//   run.device = parse_device(reply.at("device"));
CaseResult parse_case(const io::Node& object);          // a case that is `ok` must have samples
CaseResult parse_untimed_case(const io::Node& object);  // a reply to `verify` or `profile`
Device parse_device(const io::Node& object);
Machine parse_machine(const io::Node& object);  // also reads the reply to `controls`
// These read their own key of `parent`, and give nothing where it is absent.
std::map<std::string, std::string> parse_software(const io::Node& parent);
std::vector<Control> parse_controls(const io::Node& parent);
std::vector<Rule> parse_rules(const io::Node& parent);
std::vector<std::string> parse_notes(const io::Node& parent);

}  // namespace kernelgate::model
