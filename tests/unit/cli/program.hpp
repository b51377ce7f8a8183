// Runs the built program, with a fake suite, as a user would.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "fixture.hpp"
#include "io/document.hpp"
#include "supervise/process.hpp"

namespace kernelgate::testing {

using Catch::Matchers::ContainsSubstring;
using Words = std::vector<std::string>;

inline Words with_program(Words words) {
  words.insert(words.begin(), KERNELGATE_PROGRAM);
  return words;
}

// Checks the exit code, and returns what was printed.
inline std::string expect(int code, const Words& words,
                          supervise::Errors errors = supervise::Errors::with_output) {
  const auto finished = supervise::run_program(with_program(words), errors, supervise::Seconds(60));
  INFO(finished.output);
  CAPTURE(words);
  CHECK(finished.status == code);
  return finished.output;
}

class Project : public FakeProject {
 public:
  using FakeProject::FakeProject;

  [[nodiscard]] Words on_suite(Words words) const {
    words.insert(words.end(), {"--suite", suite()});
    return words;
  }
  std::string gives(int code, const Words& words) const { return expect(code, on_suite(words)); }
  // Standard output alone.
  std::string report(int code, const Words& words) const {
    return expect(code, on_suite(words), supervise::Errors::discarded);
  }
};

inline void install_fake_sanitizer(Project& project) {
  project.script("", "compute-sanitizer");
  project.set("PATH", project.folder().string() +
                          (std::filesystem::path::preferred_separator == '/' ? ":" : ";") +
                          std::getenv("PATH"));
}

// The fake suite's `verify` requests, each with its seed and options: "k/a 1 smallest, k/b 1".
inline std::string requests(const Project& project) {
  std::ifstream log(project.suite() + ".log");
  std::string text;
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with("asked "))
      text += (text.empty() ? "" : ", ") + line.substr(line.find(' ') + 1);
  }
  return text;
}

inline io::Node json_file(const std::string& file) { return io::parse_json(contents(file), file); }

// Each case's verdict in a --json file: "k/a pass, k/b wrong".
inline std::string verdicts(const std::string& file) {
  const io::Node root = json_file(file);
  std::string text;
  for (const auto& item : root.at("cases").items()) {
    text += (text.empty() ? "" : ", ") + item.at("name").text() + " " + item.at("verdict").text();
  }
  return text;
}

inline std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace kernelgate::testing
