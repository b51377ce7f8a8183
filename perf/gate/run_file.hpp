// Run files, format 1. Bad input throws `Error` with file, line and cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "gate/document.hpp"
#include "gate/run.hpp"

namespace kernelgate::gate {

Run parse_run(std::string_view text, const std::string& file);
Run read_run(const std::filesystem::path& path);
// Also refuses files that are not all of one build, card and method, and names the two that differ.
std::vector<Run> read_runs(const std::vector<std::filesystem::path>& paths);

std::string format_run(const Run& run);
void write_run(const std::filesystem::path& path, const Run& run);

// Parts of a run file, which a worker's replies share. For example:
//   const Node reply = parse_json(line, "the worker's reply");
//   run.device = parse_device(reply.at("device"));
Case parse_case(const Node& object);          // a case that is `ok` must have samples
Case parse_untimed_case(const Node& object);  // a reply to `verify` or `profile`
Device parse_device(const Node& object);
Machine parse_machine(const Node& object);  // also reads the reply to `controls`
// These read their own key of `parent`, and give nothing where it is absent.
std::map<std::string, std::string> parse_software(const Node& parent);
std::vector<Control> parse_controls(const Node& parent);
std::vector<Rule> parse_rules(const Node& parent);
std::vector<std::string> parse_notes(const Node& parent);

}  // namespace kernelgate::gate
