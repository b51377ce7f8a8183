#include "project/cached_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cstdlib>
#include <set>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "project/build_errors.hpp"
#include "project/failed_build.hpp"
#include "project/provenance.hpp"
#include "project/python_build.hpp"
#include "report/text.hpp"
#include "supervise/python_suite.hpp"

namespace kernelgate::project {
namespace {

namespace fs = std::filesystem;

// The worker has the program's `main`. The source's own becomes a template that nothing
// instantiates, so what it alone calls need not link.
constexpr const char* wrapper_text =
    R"(#define main(...) kernelgate_no_main(); template <class = void> auto kernelgate_main(__VA_ARGS__)
#include "{}"
)";

constexpr const char* project_text = R"(cmake_minimum_required(VERSION 3.25)
include([==[{home}/kernelgateCompilers.cmake]==] OPTIONAL)
set(CMAKE_CUDA_ARCHITECTURES {arch})
project(kernelgate_try LANGUAGES CXX CUDA)
find_package(kernelgate REQUIRED NO_DEFAULT_PATH PATHS [==[{home}]==] [==[{home}/..]==])
_kernelgate_try(SOURCES{sources} FLAGS{flags} LIBRARIES{libraries})
)";

fs::path cache_root() {
  const auto variable = [](const char* name) -> fs::path {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  if (auto chosen = variable("KERNELGATE_CACHE_DIR"); !chosen.empty()) return chosen;
  for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
    if (!variable(name).empty()) return variable(name) / "kernelgate";
  }
  if (!variable("HOME").empty()) return variable("HOME") / ".cache" / "kernelgate";
  throw io::Error("there is no home folder to build in: name a folder in KERNELGATE_CACHE_DIR");
}

// Build tools disagree on every other character.
std::string plain_stem(const fs::path& file) {
  std::string stem = file.stem().string().substr(0, 24);
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
  return stem;
}

fs::path cache_folder_of(const fs::path& file) {
  const auto hash = std::hash<std::string>{}(own_program().string() + '\n' + file.string());
  return fs::absolute(cache_root()) /
         fmt::format("{}-{:08x}", plain_stem(file), hash & 0xffffffffU);
}

bool holds_text(const fs::path& file, const std::string& text) {
  return fs::exists(file) && io::read_file(file, io::limits::run_bytes) == text;
}

std::string cmake_arguments(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    if (word.find(';') != std::string::npos || word.find("]==]") != std::string::npos) {
      throw io::Error(fmt::format("CMake cannot pass on {}, since it splits words at `;`", word));
    }
    text += fmt::format(" [==[{}]==]", word);
  }
  return text;
}

fs::path find_cmake() {
  if (auto cmake = supervise::find_cuda_tool("cmake")) return *cmake;
  throw io::Error(
      "cmake is not on PATH. Install CMake 3.25 or newer; Visual Studio's is in its Developer "
      "PowerShell.");
}

// What nvcc has read, from its rules for make: "target : file \", and then a file a line.
std::vector<fs::path> files_in_rules(const fs::path& rules) {
  const std::string text = io::read_file(rules, io::limits::run_bytes);
  std::vector<fs::path> files;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = io::take_line(rest);
    line = io::text_after(line, " : ").value_or(line);
    if (line.ends_with(" \\")) line.remove_suffix(2);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    files.emplace_back(report::replaced(line, "\\ ", " "));
  }
  return files;
}

}  // namespace

CachedBuild::CachedBuild(BuildInputs inputs, Print print)
    : inputs_(std::move(inputs)),
      print_(std::move(print)),
      folder_(cache_folder_of(inputs_.sources.front())),
      lock_("build-" + folder_.filename().string(),
            [this] { print_("Waiting for another `kernelgate try` of this file"); }) {
  if (supervise::is_python(suite())) begin_python_build(suite(), inputs_.sources.front());
}

fs::path CachedBuild::suite() const {
  const fs::path& source = inputs_.sources.front();
  if (supervise::is_python(source)) return folder_ / "copy" / source.filename();
  fs::path program = folder_ / "build" / "bin" / "suite";
  return own_program().extension() == ".exe" ? program.concat(".exe") : program;
}

void CachedBuild::build(const std::function<std::string()>& arch) {
  if (supervise::is_python(suite())) return;
  sources_ = inputs_.sources;
  if (const auto file = file_that_registers(sources_)) sources_.push_back(*file);
  const std::size_t certain = sources_.size();
  std::ranges::move(files_added_last_time(), std::back_inserter(sources_));
  fs::remove(folder_ / "added.txt");  // a file that no longer compiles may no longer be needed

  const fs::path arch_file = folder_ / "arch.txt";
  const std::string assumed =
      fs::exists(arch_file) ? io::read_file(arch_file, io::limits::run_bytes) : arch();
  supervise::Finished finished = attempt(assumed);
  io::write_file(arch_file, arch());
  if (arch() != assumed) finished = attempt(arch());
  if (sources_.size() > certain && !link_errors(finished.output).repeated.empty()) {
    sources_.resize(certain);
    finished = attempt(arch());
  }
  while (finished.status != 0 && add_missing_files(finished.output)) finished = attempt(arch());

  for (std::size_t i = inputs_.sources.size(); i < sources_.size(); ++i) {
    print_(fmt::format("Also using {}", fs::proximate(sources_[i]).string()));
  }
  if (finished.status != 0)
    explain_failed_build(finished.output, sources_, inputs_.compile_flags, print_);
  print_compiler_text(finished.output, print_);
  std::string added;
  for (std::size_t i = certain; i < sources_.size(); ++i) added += sources_[i].string() + '\n';
  io::write_file(folder_ / "added.txt", added);
}

Files CachedBuild::files_added_last_time() const {
  const fs::path list = folder_ / "added.txt";
  const std::string text = fs::exists(list) ? io::read_file(list, io::limits::run_bytes) : "";
  Files files;
  for (std::string_view rest = text; !rest.empty();) {
    const fs::path file = io::take_line(rest);
    if (fs::exists(file) && std::ranges::count(sources_, file) == 0) files.push_back(file);
  }
  return files;
}

bool CachedBuild::add_missing_files(std::string_view output) {
  std::set<fs::path> needed;
  for (const std::string& symbol : link_errors(output).missing) {
    const Files files = files_that_define(symbol, sources_);
    // One in another folder may be another project's, so the user decides.
    if (files.size() == 1 && files.front().parent_path() == sources_.front().parent_path())
      needed.insert(files.front());
  }
  sources_.insert(sources_.end(), needed.begin(), needed.end());
  return !needed.empty();
}

supervise::Finished CachedBuild::attempt(const std::string& arch) const {
  const std::vector<std::string> wrappers = write_wrappers();
  configure(fmt::format(project_text,
                        fmt::arg("home", own_program().parent_path().generic_string()),
                        // wgmma exists only in sm_90a.
                        fmt::arg("arch", arch + (arch == "90" ? "a-real" : "-real")),
                        fmt::arg("sources", cmake_arguments(wrappers)),
                        fmt::arg("flags", cmake_arguments(inputs_.compile_flags)),
                        fmt::arg("libraries", cmake_arguments(inputs_.libraries))));
  // A build tool goes by dates, so it misses an older file that was moved back into place.
  const fs::path stamp = folder_ / "inputs.txt";
  const Hashes hashes = input_hashes(wrappers, {});
  if (!holds_text(stamp, fmt::to_string(hashes))) {
    for (const std::string& wrapper : wrappers)
      fs::last_write_time(folder_ / wrapper, fs::file_time_type::clock::now());
  }
  fs::remove(stamp);
  supervise::Finished finished = compile();
  if (finished.status == 0) io::write_file(stamp, fmt::to_string(input_hashes(wrappers, hashes)));
  return finished;
}

CachedBuild::Hashes CachedBuild::input_hashes(const std::vector<std::string>& wrappers,
                                              const Hashes& known) const {
  std::vector<fs::path> files = sources_;
  files.insert(files.end(), inputs_.libraries.begin(), inputs_.libraries.end());
  for (const std::string& wrapper : wrappers) {
    const fs::path rules = folder_ / "build" / (wrapper + ".rules");
    if (fs::exists(rules)) std::ranges::move(files_in_rules(rules), std::back_inserter(files));
  }
  Hashes hashes;
  for (const fs::path& file : files) {
    const auto earlier = known.find(file.string());
    hashes[file.string()] = earlier != known.end() ? earlier->second : build_id(file);
  }
  return hashes;
}

std::vector<std::string> CachedBuild::write_wrappers() const {
  std::vector<std::string> wrappers;
  for (const fs::path& source : sources_) {
    std::string stem = plain_stem(source);
    while (std::ranges::count(wrappers, stem + ".cu") != 0) stem += '_';
    const std::string text = fmt::format(wrapper_text, source.generic_string());
    const fs::path wrapper = folder_ / wrappers.emplace_back(stem + ".cu");
    if (!holds_text(wrapper, text)) io::write_file(wrapper, text);
  }
  return wrappers;
}

void CachedBuild::configure(const std::string& project) const {
  const fs::path build = folder_ / "build";
  // Written last, so a configuration that was interrupted is done again.
  const fs::path configured = build / "configured.txt";
  if (holds_text(configured, project)) return;
  std::vector<std::string> arguments{"-S", folder_.string(), "-B", build.string(),
                                     "-DCMAKE_BUILD_TYPE=Release"};
  if (!fs::remove(configured)) {
    print_(fmt::format("Setting up {}", folder_.string()));
    fs::remove_all(build);
    // Visual Studio's generator finds its own compilers, from any shell.
    const bool finds_compilers = own_program().extension() == ".exe";
    const auto nvcc = supervise::find_cuda_tool("nvcc");
    if (!finds_compilers && nvcc && std::getenv("CUDACXX") == nullptr) {
      arguments.push_back("-DCMAKE_CUDA_COMPILER=" + nvcc->string());
    }
    if (!finds_compilers && supervise::find_cuda_tool("ninja")) arguments.emplace_back("-GNinja");
  }
  io::write_file(folder_ / "CMakeLists.txt", project);
  const supervise::Finished finished = run_cmake(find_cmake(), arguments);
  if (finished.status != 0) {
    print_compiler_text(finished.output, print_);
    throw io::Error(fmt::format("CMake could not set up {}", folder_.string()));
  }
  io::write_file(configured, project);
}

supervise::Finished CachedBuild::compile() const {
  BuildTarget target{.folder = folder_ / "build", .cmake = find_cmake()};
  supervise::Finished all = run_build(target);
  if (all.status == 0) return all;
  fs::remove_all(suite().parent_path() / "resources");
  if (link_errors(all.output).any()) return all;
  // Each source is also compiled for its resources, and so has given every error twice.
  target.name = "suite";
  supervise::Finished suite_alone = run_build(target);
  if (suite_alone.status == 0) {
    suite_alone.output =
        all.output +
        "warning: the suite was built, but its registers and spills could not be counted\n";
  }
  return suite_alone;
}

bool CachedBuild::is_this_build(const fs::path& kept) const {
  if (build_id(kept) != build_id(suite())) return false;
  const ChangedFiles changed = files_changed_since(kept);
  return changed.kept.empty() && changed.lost.empty();
}

std::optional<fs::path> CachedBuild::last_good(const std::string& setting) const {
  for (const char* name : {"last", "before"}) {
    fs::path program = folder_ / "good" / setting / name / suite().filename();
    if (fs::exists(program) && !is_this_build(program)) return program;
  }
  return std::nullopt;
}

fs::path CachedBuild::last_kept(const std::string& setting) const {
  return folder_ / "good" / setting / "last" / suite().filename();
}

void CachedBuild::keep(const std::string& setting) const {
  const fs::path kept = folder_ / "good" / setting;
  const bool python = supervise::is_python(suite());
  if (is_this_build(last_kept(setting))) {
    if (python) keep_python_files(suite(), last_kept(setting));
    return;
  }
  fs::create_directories(kept);
  fs::remove_all(kept / "new");
  fs::copy(suite().parent_path(), kept / "new", fs::copy_options::recursive);
  if (python) keep_python_files(suite(), kept / "new" / suite().filename());
  if (fs::exists(kept / "last")) {
    fs::remove_all(kept / "before");
    fs::rename(kept / "last", kept / "before");
  }
  fs::rename(kept / "new", kept / "last");
}

}  // namespace kernelgate::project
