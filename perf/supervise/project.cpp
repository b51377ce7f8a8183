#include "supervise/project.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <string>

#include "io/lines.hpp"

namespace kernelgate::supervise {
namespace {

namespace fs = std::filesystem;

constexpr const char* manifests_folder = "kernelgate-suites";
// Visual Studio builds in out/build/x64-Release.
constexpr int deepest_build_folder = 3;
// A home folder is no project, and must not take minutes to search.
constexpr std::size_t most_searched_folders = 500;

// A file of one path a line.
struct SuiteManifest {
  fs::path program;
  std::vector<fs::path> inputs;  // sources and include folders
};

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code unreadable;
  const fs::directory_iterator entries(folder, unreadable);
  return {begin(entries), end(entries)};
}

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

std::vector<SuiteManifest> manifests_in(const fs::path& build_folder) {
  std::vector<SuiteManifest> manifests;
  for (const fs::path& file : entries_of(build_folder / manifests_folder)) {
    std::ifstream lines(file);
    std::vector<fs::path> paths;
    for (std::string line; std::getline(lines, line);) paths.emplace_back(line);
    std::error_code unbuilt;
    if (paths.empty() || !fs::is_regular_file(paths.front(), unbuilt)) continue;
    manifests.push_back({paths.front(), {paths.begin() + 1, paths.end()}});
  }
  return manifests;
}

std::vector<SuiteManifest> manifests_around(fs::path folder) {
  while (!is_folder(folder / manifests_folder) && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  return manifests_in(folder);
}

std::vector<SuiteManifest> manifests_below(const fs::path& top) {
  std::vector<SuiteManifest> manifests;
  std::vector<std::pair<fs::path, int>> folders{{top, 0}};
  for (std::size_t next = 0; next < std::min(folders.size(), most_searched_folders); ++next) {
    const auto [folder, depth] = folders[next];
    std::error_code unreadable;
    if (fs::exists(folder / "CMakeCache.txt", unreadable)) {
      std::ranges::move(manifests_in(folder), std::back_inserter(manifests));
    } else if (depth < deepest_build_folder) {
      for (const fs::path& entry : entries_of(folder)) {
        if (is_folder(entry) && !entry.filename().string().starts_with('.')) {
          folders.emplace_back(entry, depth + 1);
        }
      }
    }
  }
  return manifests;
}

// Angle brackets would lead through thousands of the toolkit's headers.
std::vector<fs::path> quoted_includes(const fs::path& source, std::vector<fs::path> folders) {
  folders.insert(folders.begin(), source.parent_path());
  std::vector<fs::path> headers;
  std::ifstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include \"")) continue;
    const auto name = io::text_until(io::text_after(line, "\"").value_or(""), "\"");
    std::error_code unreadable;
    const auto holder = std::ranges::find_if(
        folders, [&](const fs::path& folder) { return fs::exists(folder / name, unreadable); });
    if (holder != folders.end()) headers.push_back(*holder / name);
  }
  return headers;
}

}  // namespace

std::vector<fs::path> project_suites(const fs::path& folder) {
  auto manifests = manifests_below(folder);
  if (manifests.empty()) manifests = manifests_around(fs::absolute(folder));
  std::set<fs::path> programs;
  for (const SuiteManifest& manifest : manifests) programs.insert(manifest.program);
  return {programs.begin(), programs.end()};
}

std::optional<fs::path> source_newer_than(const fs::path& suite) {
  std::error_code absent;
  const auto linked = fs::last_write_time(suite, absent);
  if (absent) return std::nullopt;
  auto manifests = manifests_around(fs::absolute(suite).parent_path());
  if (manifests.empty()) manifests = manifests_below(".");  // its output folder lies elsewhere
  const auto own = std::ranges::find_if(
      manifests, [&](const auto& listed) { return fs::equivalent(listed.program, suite, absent); });
  if (own == manifests.end()) return std::nullopt;

  std::vector<fs::path> files;
  std::vector<fs::path> folders;
  for (const fs::path& input : own->inputs) (is_folder(input) ? folders : files).push_back(input);
  std::set<fs::path> seen;
  for (std::size_t next = 0; next < files.size(); ++next) {
    fs::path file = files[next].lexically_normal();
    if (!seen.insert(file).second) continue;
    const auto written = fs::last_write_time(file, absent);
    if (!absent && written > linked) return file;
    std::ranges::move(quoted_includes(file, folders), std::back_inserter(files));
  }
  return std::nullopt;
}

}  // namespace kernelgate::supervise
