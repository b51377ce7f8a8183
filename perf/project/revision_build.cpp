#include "project/revision_build.hpp"

#include <fmt/format.h>
#include <map>
#include <regex>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "model/fingerprint.hpp"
#include "project/suites.hpp"
#include "report/text.hpp"
#include "supervise/python_suite.hpp"

namespace kernelgate::project {
namespace {

namespace fs = std::filesystem;

struct CacheEntry {
  std::string type;
  std::string value;
};

// Each line is NAME:TYPE=VALUE.
std::map<std::string, CacheEntry> cmake_cache(const fs::path& build_folder) {
  const std::string text = io::read_file(build_folder / "CMakeCache.txt", io::limits::run_bytes);
  std::map<std::string, CacheEntry> cache;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = io::take_line(rest);
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const std::string name = take_field(line, ':');
    const std::string type = take_field(line, '=');
    const bool quoted = line.size() > 1 && line.starts_with('\'') && line.ends_with('\'');
    cache[name] = {type, std::string(quoted ? line.substr(1, line.size() - 2) : line)};
  }
  return cache;
}

fs::path source_of(const fs::path& suite, const std::string& revision) {
  if (supervise::is_python(suite)) return suite;
  if (const auto target = target_of(suite)) {
    return cmake_cache(target->folder)["CMAKE_HOME_DIRECTORY"].value;
  }
  throw io::Error(fmt::format(
      "there is no file {0}. It could be a git revision, but {1} lies in no CMake build that "
      "could make the suite of {0}",
      revision, suite.string()));
}

std::string existing_commit(const Git& git, const std::string& revision) {
  if (auto commit = git.commit_named(revision)) return *commit;
  throw io::Error(fmt::format("{} is neither a file nor a commit of this repository", revision));
}

}  // namespace

RevisionBuild::RevisionBuild(const fs::path& suite, const std::string& revision, Print print)
    : suite_(suite),
      revision_(revision),
      print_(std::move(print)),
      source_(source_of(suite, revision)),
      git_(source_),
      commit_(existing_commit(git_, revision)),
      folder_(fs::path(git_.line_of({"rev-parse", "--absolute-git-dir"})) / "kernelgate-compare"),
      lock_("build-" + model::fingerprint(folder_.string()),
            [this] { print_("Waiting for another `kernelgate compare` in this repository"); }) {}

fs::path RevisionBuild::build() const {
  check_out();
  if (!fs::exists(in_old_source(source_))) {
    throw io::Error(fmt::format("{} has no {}", revision_, source_.string()));
  }
  const auto present = target_of(suite_);
  if (!present) return in_old_source(suite_);
  print_(fmt::format("Building {} of {}", present->name, revision_));
  configure(*present);
  BuildTarget old = *present;
  old.folder = folder_ / "build";
  const fs::path manifest =
      old.folder / manifests_folder / fmt::format("{}-{}.txt", old.name, old.configuration);
  if (!fs::exists(manifest))
    throw io::Error(fmt::format("{} has no suite {}", revision_, old.name));
  old.product = read_build_target(manifest).product;
  if (std::error_code unbuilt; fs::equivalent(old.product, suite_, unbuilt)) {
    throw io::Error(fmt::format("building {} would overwrite {}", revision_, suite_.string()));
  }
  bring_up_to_date(old, print_);
  return old.product;
}

void RevisionBuild::check_out() const {
  const fs::path copy = folder_ / "source";
  if (!fs::exists(copy / ".git")) {
    std::ignore = git_.output_of(
        {"clone", "--quiet", "--shared", "--no-checkout", git_.root().string(), copy.string()});
    // git shares no objects with a shallow clone of its own accord.
    const fs::path objects = git_.root() / git_.line_of({"rev-parse", "--git-path", "objects"});
    io::write_file(copy / ".git/objects/info/alternates", objects.generic_string() + '\n');
  }
  const Git old(copy);
  // Were the copy damaged, git would find the user's own repository, and discard their edits.
  if (!fs::equivalent(old.root(), copy)) throw io::Error("delete the damaged " + copy.string());
  std::ignore = old.output_of({"checkout", "--quiet", "--force", "--detach", commit_});
  if (fs::exists(copy / ".gitmodules")) {
    std::ignore = old.output_of({"submodule", "--quiet", "update", "--init", "--recursive"});
  }
}

fs::path RevisionBuild::in_old_source(const fs::path& path) const {
  return (folder_ / "source" / fs::relative(path, git_.root())).lexically_normal();
}

// A path into the build or the sources moves with them. One to what git does not track, such as
// libraries that were installed in the checkout, stays.
std::string RevisionBuild::for_old_build(std::string value, const BuildTarget& present) const {
  const std::string source = (folder_ / "source").generic_string();
  // CMake keeps a symbolic link in a path, and git does not.
  const fs::path as_cmake_spells =
      (source_ / fs::relative(git_.root(), source_) / "").lexically_normal();
  for (const fs::path& spelling : {git_.root(), as_cmake_spells.parent_path()}) {
    const std::string root = spelling.generic_string();
    for (auto at = value.find(root); at != std::string::npos; at = value.find(root, at + 1)) {
      const std::string rest(io::text_until(std::string_view(value).substr(at + root.size()), ";"));
      if (!rest.empty() && !rest.starts_with('/')) continue;
      const std::string entry = rest.substr(0, rest.find('/', 1));
      const bool tracked = !git_.output_of({"ls-files", "--", '.' + entry}).empty();
      if (tracked || (entry != "/.git" && fs::exists(source + entry)))
        value.replace(at, root.size(), source);
    }
  }
  return report::replaced(value, present.folder.generic_string() + '/',
                          (folder_ / "build").generic_string() + '/');
}

// The cache does not tell a user's choice from a project's default. Where the default has changed,
// that is part of what is compared, so the revision gets its own.
std::set<std::string> RevisionBuild::changed_defaults() const {
  const std::string changes =
      git_.output_of({"--no-literal-pathspecs", "diff", "--no-color", "--no-ext-diff",
                      "--unified=1", commit_, "--", "*CMakeLists.txt", "*.cmake"});
  const std::regex definition(R"((?:set|option)\s*\(\s*(\w+))", std::regex::icase);
  std::set<std::string> names;
  for (std::sregex_iterator found(changes.begin(), changes.end(), definition), end; found != end;
       ++found) {
    names.insert((*found)[1]);
  }
  return names;
}

void RevisionBuild::configure(const BuildTarget& present) const {
  const std::set<std::string> changed = changed_defaults();
  std::string settings = fmt::format("# For {}\n", source_.generic_string());
  for (const auto& [name, entry] : cmake_cache(present.folder)) {
    const bool derived = entry.type == "INTERNAL" || entry.type == "STATIC";
    if (derived ? !name.starts_with("CMAKE_GENERATOR") : name.ends_with("OUTPUT_DIRECTORY"))
      continue;
    if (changed.contains(name) && name != "CMAKE_BUILD_TYPE" && entry.type != "UNINITIALIZED") {
      print_(fmt::format("{} gets its own default for {}", revision_, name));
      settings += fmt::format("# {} as at {}\n", name, commit_);
      continue;
    }
    settings += fmt::format("set([==[{}]==] [==[{}]==] CACHE {} \"\")\n", name,
                            for_old_build(entry.value, present),
                            entry.type == "UNINITIALIZED" ? "STRING" : entry.type);
  }
  // A setting left over from an earlier call could make the two builds differ.
  const fs::path build = folder_ / "build";
  const fs::path file = build / "settings.cmake";
  if (!fs::exists(file) || io::read_file(file, io::limits::run_bytes) != settings) {
    fs::remove_all(build);
    io::write_file(file, settings);
  }
  const supervise::Finished finished =
      run_cmake(present.cmake,
                {"-S", in_old_source(source_).string(), "-B", build.string(), "-C", file.string()});
  if (finished.status == 0) return;
  print_compiler_text(finished.output, print_);
  throw io::Error(fmt::format("CMake could not set up {}, so nothing was compared", revision_));
}

}  // namespace kernelgate::project
