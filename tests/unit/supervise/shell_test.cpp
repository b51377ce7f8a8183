// Printed commands and `--exec`, in the shells themselves.
#include "io/shell.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fstream>
#include <iomanip>
#include <regex>
#include <sstream>

#include "fixture.hpp"
#include "io/error.hpp"
#include "supervise/benchmark.hpp"

namespace kernelgate::supervise {
namespace {

using Catch::Matchers::ContainsSubstring;
using io::Shell;
using Words = std::vector<std::string>;

const Words words_for_every_shell{"--filter",
                                  "sgemm/*/1024",
                                  "sum<T\\*, 4>",
                                  "why this is acceptable",
                                  "",
                                  "it's",
                                  "a&b|c^d",
                                  "(x);{}",
                                  "1,5",
                                  "@me",
                                  "#2",
                                  "0.5%",
                                  "C:\\a b\\c",
                                  ".\\out\\",
                                  "-O3.x",
                                  "RUNNER~1",
                                  "José",
                                  "a\u2013b",
                                  "007",
                                  "[x]!",
                                  "\"a b\" --out {}"};
const Words words_for_powershell{"$HOME", "a`b", "it's $5 \u2019", "\u201Cq\u201D", "C:\\a b\\"};

std::string echoed(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += '[' + word + "]\n";
  return text;
}

std::string copy_of_program(const std::filesystem::path& folder) {
  const auto file = folder / std::filesystem::path(FAKE_PROGRAM).filename();
  std::filesystem::create_directories(folder);
  std::filesystem::copy_file(FAKE_PROGRAM, file);
  return file.string();
}

std::string echo_line(const std::string& program, Words words, Shell shell) {
  words.insert(words.begin(), {program, "echo"});
  return io::shell_line(words, shell);
}

std::string output_of(const Words& command) {
  return run_program(command, Errors::with_output, Seconds(60)).output;
}

std::string output_when_pasted([[maybe_unused]] testing::FakeProject& project,
                               const std::string& line) {
#ifdef _WIN32
  project.set("PASTED", line);
  return output_of({"cmd", "/d", "/c", "%PASTED%"});
#else
  return output_of({"sh", "-c", line});
#endif
}

void check_in_powershell(const std::string& script, const std::string& expected) {
  std::ofstream("pasted.ps1") << "[Console]::OutputEncoding = [Text.UTF8Encoding]::new()\n"
                              << script;
  std::string output;
  try {
    output = output_of({"pwsh", "-NoProfile", "-ExecutionPolicy", "Bypass", "pasted.ps1"});
  } catch (const io::Error&) {
    SKIP("pwsh is not installed");
  }
  CHECK(output == expected);
}

TEST_CASE("a command is quoted only where it must be") {
  CHECK(io::shell_line({"a/b", "", "$(x) *"}, Shell::posix) == "a/b '' '$(x) *'");
  CHECK(io::shell_line({"build/k.exe", "C:\\José", "a/*"}, Shell::windows) ==
        R"(build\k.exe C:\José "a/*")");
  CHECK(io::shell_line({"C:/My Files/k.exe"}, Shell::windows) == R"(C:"\My Files\k.exe")");
}

TEST_CASE("a child gets its arguments as they are") {
  Words command{FAKE_PROGRAM, "echo"};
  Words words = words_for_every_shell;
  words.insert(words.end(), words_for_powershell.begin(), words_for_powershell.end());
  command.insert(command.end(), words.begin(), words.end());
  CHECK(output_of(command) == echoed(words));
}

TEST_CASE("a printed command pastes into sh, or into cmd.exe") {
  testing::FakeProject project("");
  for (const std::string& program :
       {copy_of_program(project.folder() / "José's (new)"), copy_of_program("my build")}) {
    const std::string line = echo_line(program, words_for_every_shell, io::native_shell);
    CAPTURE(line);
    CHECK(output_when_pasted(project, line) == echoed(words_for_every_shell));
#ifndef _WIN32
    CHECK(output_of({"sh", "-c", echo_line(program, words_for_powershell, Shell::posix)}) ==
          echoed(words_for_powershell));
#endif
  }
}

TEST_CASE("a command that Windows would print pastes into PowerShell", "[pwsh]") {
  const testing::FakeProject project("");
  std::string script;
  std::string expected;
  for (const std::string& program : {copy_of_program(project.folder() / "José's (new)"),
                                     copy_of_program("my build"), copy_of_program("./$build")}) {
    for (const Words& words : {words_for_every_shell, words_for_powershell}) {
      script += echo_line(program, words, Shell::windows) + '\n';
      expected += echoed(words);
    }
  }
  CAPTURE(script);
  check_in_powershell(script, expected);
}

// The lines of the manual's ```sh blocks. One for Linux alone is a ```bash block.
Words documented_commands() {
  const std::filesystem::path root = KERNELGATE_SOURCE_DIR;
  std::vector<std::filesystem::path> pages{root / "README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  Words commands;
  for (const auto& page : pages) {
    std::ifstream lines(page);
    bool in_block = false;
    for (std::string line; std::getline(lines, line);) {
      line.erase(0, line.find_first_not_of(' '));
      if (line.starts_with("```")) {
        in_block = line == "```sh";
      } else if (in_block && !line.empty()) {
        commands.push_back(line);
      }
    }
  }
  REQUIRE_FALSE(commands.empty());
  return commands;
}

Words words_of(const std::string& command) {
  std::istringstream text(command);
  Words words;
  for (std::string word; text >> std::quoted(word);) words.push_back(word);
  return words;
}

TEST_CASE("the manual's commands use only what bash, PowerShell and cmd.exe share") {
  // A program on PATH, then plain or double-quoted words. PowerShell splits `-a.b` in two.
  const std::regex shared(R"([\w-]+( +((?!-[^- ]+[.:])[\w./:=+,-]+|"[^"$`\\!]+"))*)");
  for (const char* command : {"ci/gate", "a 'b'", "a ~/b", "a # b", "a && b", "a \"$b\"", "a -Db.c",
                              "A=1 b", "a b/*", "a \\"}) {
    CAPTURE(command);
    CHECK_FALSE(std::regex_match(command, shared));
  }
  for (const std::string& command : documented_commands()) {
    CAPTURE(command);
    CHECK(std::regex_match(command, shared));
  }
}

TEST_CASE("the manual's commands paste into sh, or into cmd.exe") {
  testing::FakeProject project("");
  for (const std::string& command : documented_commands()) {
    CHECK(output_when_pasted(project, echo_line(FAKE_PROGRAM, {}, io::native_shell) + ' ' +
                                          command) == echoed(words_of(command)));
  }
}

TEST_CASE("the manual's commands paste into PowerShell", "[pwsh]") {
  const testing::FakeProject project("");
  std::string script;
  std::string expected;
  for (const std::string& command : documented_commands()) {
    script += echo_line(FAKE_PROGRAM, {}, Shell::windows) + ' ' + command + '\n';
    expected += echoed(words_of(command));
  }
  check_in_powershell(script, expected);
}

TEST_CASE("a benchmark may be named with slashes, as the manual does") {
  CHECK(io::with_path("./a/b --x=c/d {}", "r", Shell::windows) == R"(.\a\b --x=c/d "r")");
  const testing::FakeProject project("");
  copy_of_program("build");
  CHECK(run_benchmark({"./build/fake_program benchmark a/b {}"}).cases.at(0).name == "a/b");
}

TEST_CASE("a benchmark gets its file whatever the temporary folder is called") {
  testing::FakeProject project("");
  const std::string program = '"' + copy_of_program(project.folder() / "José") + "\" benchmark ";
  const auto temporary = project.folder() / "RUNNER~1 it's (R&D) $x";
  std::filesystem::create_directory(temporary);
  for (const char* variable : {"TMPDIR", "TMP"}) project.set(variable, temporary.string());
  const auto name_from = [&](const std::string& arguments) {
    return run_benchmark({program + arguments, {{"ADDED", "added"}}}).cases.at(0).name;
  };
  CHECK(name_from("señal {}") == "señal");
  CHECK(name_from("\"a b\" \"{}\"") == "a b");
#ifdef _WIN32
  project.set("MINE", "mine");
  CHECK(name_from("%MINE%/%ADDED% {}") == "mine/added");
#else
  CHECK(name_from("it\\'s/$ADDED '{}'") == "it's/added");
#endif
  CHECK(std::filesystem::is_empty(temporary));
}

TEST_CASE("a benchmark that fails shows the end of its standard output") {
  CHECK_THROWS_WITH(run_benchmark({"\"" FAKE_PROGRAM "\" fail"}),
                    ContainsSubstring("exit code 1") && ContainsSubstring("| test 11 failed") &&
                        ContainsSubstring("| test 30 failed") && !ContainsSubstring("test 10 "));
}

TEST_CASE("nothing that a benchmark started outlives its supervisor") {
  testing::FakeProject project("");
  for (const char* variable : {"TMPDIR", "TMP"}) project.set(variable, project.folder().string());
  // The sleeper shares this output, which so ends only once the sleeper has.
  const auto finished = run_program({FAKE_PROGRAM, "supervise", "\"" FAKE_PROGRAM "\" sleep"},
                                    Errors::with_output, Seconds(30));
  CHECK(finished.output == "asleep\n");
  CHECK_FALSE(finished.timed_out);
}

}  // namespace
}  // namespace kernelgate::supervise
