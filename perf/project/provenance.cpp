#include "project/provenance.hpp"

#include <fmt/format.h>
#include <cstdlib>
#include <fstream>
#include <sstream>
#ifdef _WIN32
#include <windows.h>
#endif

#include "io/error.hpp"
#include "project/git.hpp"

namespace kernelgate::project {
namespace {

std::optional<Git> checkout_around(const std::filesystem::path& place) {
  try {
    return place.empty() ? std::nullopt : std::optional(Git(place));
  } catch (const io::Error&) {
    return std::nullopt;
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
  for (const std::filesystem::path& folder : {place, here}) {
    const auto git = checkout_around(folder);
    if (git) return {git->root(), git->commit_named("HEAD").value_or("").substr(0, 7)};
  }
  const char* workspace = std::getenv("GITHUB_WORKSPACE");
  return {workspace != nullptr ? workspace : here, ""};
}

std::string relative_to(const std::filesystem::path& root, const std::filesystem::path& file) {
  if (!file.is_absolute()) return file.generic_string();
  std::error_code unreadable;
  const auto inside = std::filesystem::relative(file, root, unreadable);
  return (inside.empty() || *inside.begin() == ".." ? file : inside).generic_string();
}

std::filesystem::path own_program() {
#ifdef _WIN32
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name;
#else
  // Once, since the link changes when a build replaces this program.
  static const auto program = std::filesystem::read_symlink("/proc/self/exe");
  return program;
#endif
}

}  // namespace kernelgate::project
