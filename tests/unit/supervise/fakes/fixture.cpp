#include "fixture.hpp"

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <random>
#include <thread>

#include "io/files.hpp"

namespace kernelgate::testing {
namespace {

namespace fs = std::filesystem;

void set_variable(const std::string& name, const std::optional<std::string>& value) {
#ifdef _WIN32
  _putenv_s(name.c_str(), value.value_or("").c_str());
#else
  value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
#endif
}

}  // namespace

FakeProject::FakeProject(const std::string& text)
    : folder_(fs::canonical(fs::temp_directory_path()) /
              ("kernelgate tést " + std::to_string(std::random_device()()))) {
  fs::create_directory(folder_);
  fs::current_path(folder_);
  for (const char* name : {"GITHUB_ACTIONS", "GITHUB_WORKSPACE", "KERNELGATE_REQUIRE_GPU"}) {
    set(name, std::nullopt);
  }
  set("KERNELGATE_LOCK_DIR", folder_.string());
  script(text);
}

FakeProject::~FakeProject() {
  for (auto saved = previous_variables_.rbegin(); saved != previous_variables_.rend(); ++saved) {
    set_variable(saved->first, saved->second);
  }
  std::error_code ignored;
  fs::current_path(previous_folder_, ignored);
  fs::remove_all(folder_, ignored);
}

std::string FakeProject::program(const std::string& name) const {
  return (folder_ / name).replace_extension(fs::path(FAKE_SUITE).extension()).string();
}

std::string FakeProject::script(const std::string& text, const std::string& name) const {
  std::string file = program(name);
  if (!fs::exists(file)) fs::copy_file(FAKE_SUITE, file);  // MinGW ignores skip_existing
  std::ofstream(file + ".yaml") << text << '\n';
  fs::remove(file + ".log");
  return file;
}

std::string FakeProject::python_script(const std::string& text, const std::string& name) {
  set("KERNELGATE_PYTHON", FAKE_SUITE);
  std::string file = (folder_ / name).string();
  io::write_file(file, "");
  io::write_file(file + ".yaml", text + '\n');
  fs::remove(file + ".log");
  return file;
}

int FakeProject::logged(const std::string& line, const std::string& by) const {
  std::ifstream log((by.empty() ? suite() : by) + ".log");
  int count = 0;
  for (std::string entry; std::getline(log, entry);) count += entry == line ? 1 : 0;
  return count;
}

bool FakeProject::logs_soon(const std::string& line, int times) const {
  for (int tries = 0; tries < 2000 && logged(line) < times; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return logged(line) >= times;
}

void FakeProject::set(const std::string& variable, const std::optional<std::string>& value) {
  const char* old = std::getenv(variable.c_str());
  previous_variables_.emplace_back(variable,
                                   old != nullptr ? std::optional<std::string>(old) : std::nullopt);
  set_variable(variable, value);
}

std::string contents(const fs::path& file) { return io::read_file(file, 1 << 20); }

}  // namespace kernelgate::testing
