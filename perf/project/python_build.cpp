#include "project/python_build.hpp"

#include <fmt/format.h>
#include <cstdint>
#include <cstdlib>
#include <map>

#include "io/files.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "project/provenance.hpp"

namespace kernelgate::project {
namespace {

namespace fs = std::filesystem;

// A larger file, such as a library of PyTorch or a model's weights, goes by its size and date.
constexpr std::uintmax_t most_hashed_bytes = 4 << 20;

std::string text_beside(const fs::path& copy, const char* name) {
  const fs::path file = copy.parent_path() / name;
  return fs::exists(file) ? io::read_file(file, io::limits::run_bytes) : "";
}

fs::path kept_module(const fs::path& copy, const fs::path& file) {
  return copy.parent_path() / "modules" / file.relative_path();
}

// Empty for a file that is gone.
std::string stamp_of(const fs::path& file) {
  std::error_code gone;
  const std::uintmax_t bytes = fs::file_size(file, gone);
  if (gone) return "";
  if (bytes <= most_hashed_bytes) return build_id(file);
  const auto date = fs::last_write_time(file, gone).time_since_epoch().count();
  return fmt::format("{}-{}", bytes, static_cast<std::int64_t>(date));
}

std::map<std::string, std::string> stamps_of(const fs::path& kept) {
  std::map<std::string, std::string> stamps;
  const std::string text = text_beside(kept, "stamps.txt");
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = io::take_line(rest);
    stamps.emplace(io::text_after(line, " ").value_or(""), io::text_until(line, " "));
  }
  return stamps;
}

}  // namespace

void begin_python_build(const fs::path& copy, const fs::path& suite) {
  fs::remove_all(copy.parent_path());
  fs::create_directories(copy.parent_path() / "modules");
  io::write_file(copy, io::read_file(suite, io::limits::run_bytes));
  io::write_file(fs::path(copy).concat(".origin"), suite.string());
  io::write_file(copy.parent_path() / "used.txt", "");
#ifdef _WIN32
  _wputenv_s(L"KERNELGATE_NEW_BUILD", copy.c_str());
#else
  setenv("KERNELGATE_NEW_BUILD", copy.c_str(), 1);
#endif
}

void keep_python_files(const fs::path& copy, const fs::path& kept) {
  fs::copy(copy.parent_path(), kept.parent_path(),
           fs::copy_options::recursive | fs::copy_options::skip_existing);
  auto stamps = stamps_of(kept);
  const std::string used = text_beside(copy, "used.txt");
  for (std::string_view rest = used; !rest.empty();) {
    const auto [entry, added] = stamps.try_emplace(std::string(io::take_line(rest)));
    if (added) entry->second = stamp_of(entry->first);
  }
  std::string text;
  for (const auto& [file, stamp] : stamps) text += fmt::format("{} {}\n", stamp, file);
  io::write_file(kept.parent_path() / "stamps.txt", text);
}

ChangedFiles files_changed_since(const fs::path& kept) {
  ChangedFiles changed;
  for (const auto& [name, stamp] : stamps_of(kept)) {
    const fs::path file = name;
    if (const fs::path module = kept_module(kept, file); fs::exists(module)) {
      if (build_id(module) == build_id(file)) continue;
      // pytest looks for this one itself.
      const bool unseen = file.filename() == "conftest.py" && !fs::exists(file);
      (unseen ? changed.lost : changed.kept).push_back(fs::proximate(file).string());
    } else if (const std::string now = stamp_of(file); !now.empty() && now != stamp) {
      // One that is gone was a cache's, or else the old build fails without it.
      changed.lost.push_back(fs::proximate(file).string());
    }
  }
  return changed;
}

}  // namespace kernelgate::project
