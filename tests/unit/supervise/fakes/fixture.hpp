#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kernelgate::testing {

// A temporary working folder with a scripted suite (see suite.cpp), locks of its own, and none of
// the variables of a CI job.
class FakeProject {
 public:
  explicit FakeProject(const std::string& text);
  ~FakeProject();
  FakeProject(const FakeProject&) = delete;
  FakeProject& operator=(const FakeProject&) = delete;

  // Gives the program `name` a new script and an empty log, and returns its path.
  std::string script(const std::string& text, const std::string& name = "suite") const;
  // The same for a Python file, whose interpreter the fake then plays.
  std::string python_script(const std::string& text, const std::string& name = "suite.py");
  [[nodiscard]] std::string suite() const { return program("suite"); }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  // How often the suite, or else the one at the path `by`, has logged this line.
  [[nodiscard]] int logged(const std::string& line, const std::string& by = "") const;
  [[nodiscard]] bool logs_soon(const std::string& line, int times = 1) const;

  // Until the fixture ends. No value removes the variable.
  void set(const std::string& variable, const std::optional<std::string>& value);

 private:
  [[nodiscard]] std::string program(const std::string& name) const;

  std::filesystem::path previous_folder_ = std::filesystem::current_path();
  std::filesystem::path folder_;
  std::vector<std::pair<std::string, std::optional<std::string>>> previous_variables_;
};

std::string contents(const std::filesystem::path& file);

}  // namespace kernelgate::testing
