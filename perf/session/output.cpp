#include "session/output.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "io/files.hpp"
#include "io/shell.hpp"
#include "project/provenance.hpp"
#include "report/privacy.hpp"
#include "report/text.hpp"

namespace kernelgate::session {
namespace {

std::string publishable(std::string_view text) {
  static const auto root = project::find_repository({}).root;
  const char* home = std::getenv(io::native_shell == io::Shell::windows ? "USERPROFILE" : "HOME");
  return report::without_private_paths(std::string(text), root, home != nullptr ? home : "");
}

}  // namespace

void print_report(std::string_view text) { std::cout << text << std::flush; }

void print_report(const report::Document& document) { print_report(report::terminal(document)); }

void print_progress(std::string_view line) { std::cerr << report::plain_text(line) + '\n'; }

void write_output(const std::filesystem::path& file, std::string_view text) {
  if (!file.empty()) io::write_file(file, publishable(text));
}

void publish_to_github(std::string_view annotations, std::string_view markdown) {
  const char* actions = std::getenv("GITHUB_ACTIONS");
  if (actions == nullptr || std::string_view(actions) != "true") return;
  print_report(publishable(annotations));
  const char* summary = std::getenv("GITHUB_STEP_SUMMARY");
  if (summary == nullptr || markdown.empty()) return;
  if (!(std::ofstream(summary, std::ios::app | std::ios::binary)
        << publishable(markdown) << std::endl)) {
    print_progress(std::string("warning: cannot write the job's summary to ") + summary);
  }
}

}  // namespace kernelgate::session
