#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/error.hpp"
#include "model/baseline.hpp"

namespace kernelgate::model {
namespace {

std::vector<std::filesystem::path> yaml_files_in(const std::filesystem::path& folder) {
  std::error_code code;
  const std::filesystem::directory_iterator entries(folder, code);
  if (code && code != std::errc::no_such_file_or_directory) {
    throw io::Error(fmt::format("{}: cannot read the folder: {}", folder.string(), code.message()));
  }
  std::vector<std::filesystem::path> paths;
  for (const std::filesystem::directory_entry& entry : entries) {
    const std::filesystem::path& path = entry.path();
    const bool hidden = path.filename().string().starts_with('.');  // such as an editor's lock
    if (!hidden && (path.extension() == ".yaml" || path.extension() == ".yml")) {
      paths.push_back(path);
    }
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace

std::string baseline_file_name(const std::string& device_name) {
  // The driver calls the common H100 after its memory, and the others after their form.
  const std::string name = device_name == "NVIDIA H100 80GB HBM3" ? "H100" : device_name;
  std::string stem;
  std::string word;
  for (const char c : name + ' ') {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80 && std::isalnum(byte) != 0) {
      word += static_cast<char>(std::tolower(byte));
      continue;
    }
    if (!word.empty() && word != "nvidia" && word != "geforce" && word != "tesla" &&
        word != "gpu") {
      const bool model_number = (stem == "rtx" || stem == "gtx") && word[0] <= '9';
      stem += (stem.empty() || model_number ? "" : "-") + word;
    }
    word.clear();
  }
  return (stem.empty() ? "gpu" : stem.substr(0, 100)) + ".yaml";
}

BaselineFile choose_baseline(const std::filesystem::path& folder, const std::string& device_name) {
  BaselineFile chosen;
  for (const std::filesystem::path& path : yaml_files_in(folder)) {
    BaselineFile file = read_baseline(path);
    if (file.baseline.device_name != device_name) continue;
    if (chosen.exists) {
      throw io::Error(
          fmt::format("{} and {} are both for {}; remove one, or choose with --baseline",
                      chosen.path.string(), path.string(), device_name));
    }
    chosen = std::move(file);
  }
  if (chosen.exists) return chosen;
  chosen.path = folder / baseline_file_name(device_name);
  const std::string stem = chosen.path.stem().string();
  for (int number = 2; std::filesystem::exists(chosen.path); ++number) {
    chosen.path = folder / fmt::format("{}-{}.yaml", stem, number);
  }
  return chosen;
}

}  // namespace kernelgate::model
