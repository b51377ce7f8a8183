#include "supervise/provenance.hpp"

#include <fmt/format.h>
#include <cstdlib>
#include <fstream>
#include <sstream>
#ifdef _WIN32
#include <windows.h>
#endif

#include "io/error.hpp"
#include "supervise/process.hpp"

namespace kernelgate::supervise {
namespace {

std::optional<Repository> ask_git(std::filesystem::path folder) {
  folder = std::filesystem::absolute(folder);
  while (!std::filesystem::is_directory(folder) && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  try {
    // Before the first commit this prints the root alone.
    std::istringstream lines(run_program({"git", "-C", folder.string(), "rev-parse",
                                          "--show-toplevel", "--quiet", "--short", "HEAD"},
                                         Errors::discarded, Seconds(10))
                                 .output);
    std::string root;
    std::string commit;
    if (!std::getline(lines, root)) return std::nullopt;
    std::getline(lines, commit);
    return Repository{root, commit};
  } catch (const io::Error&) {
    return std::nullopt;  // git is not installed
  }
}

}  // namespace

std::string build_id(const std::filesystem::path& program) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(program, std::ios::binary).rdbuf())) return "";
  return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes.view()));
}

Repository find_repository(const std::filesystem::path& place) {
  const auto here = std::filesystem::current_path();
  if (auto found = place.empty() ? std::nullopt : ask_git(place)) return *found;
  if (auto found = ask_git(here)) return *found;
  const char* workspace = std::getenv("GITHUB_WORKSPACE");
  return {workspace != nullptr ? workspace : here, ""};
}

std::string relative_to(const std::filesystem::path& root, const std::filesystem::path& file) {
  if (!file.is_absolute()) return file.generic_string();
  std::error_code unreadable;
  const auto inside = std::filesystem::relative(file, root, unreadable);
  return (inside.empty() || *inside.begin() == ".." ? file : inside).generic_string();
}

std::string today() {
  const std::chrono::year_month_day date{
      std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now())};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::filesystem::path own_program() {
#ifdef _WIN32
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name;
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

}  // namespace kernelgate::supervise
