#include <fmt/format.h>
#include <algorithm>
#include <initializer_list>

#include "io/error.hpp"
#include "io/lines.hpp"
#include "project/cached_build.hpp"

namespace kernelgate::project {
namespace {

namespace fs = std::filesystem;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

fs::path existing_input(const fs::path& file) {
  if (!fs::is_regular_file(file))
    throw io::Error(fmt::format("there is no file {}", file.string()));
  return fs::canonical(file);
}

std::string absolute_word(const std::string& path) { return fs::absolute(path).generic_string(); }

// A tutorial's own command line has these, but the build is always C++20 for the card at hand.
bool is_chosen_by_the_build(std::string_view flag) {
  return is_one_of(flag, {"-o", "--output-file", "-std", "--std", "-arch", "--gpu-architecture",
                          "-code", "--gpu-code", "-gencode", "--generate-code"});
}

}  // namespace

BuildInputs build_inputs(const fs::path& file, const std::vector<std::string>& words) {
  BuildInputs inputs{.sources = {existing_input(file)}};
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string word = words[at];
    const bool has_next = at + 1 < words.size();
    if (is_one_of(word, {"-I", "-L", "-l", "-D"}) && has_next) word += words[++at];
    if (is_one_of(word, {"-rdc", "--relocatable-device-code"}) && has_next) {
      word += "=" + words[++at];
    }
    const std::string extension = word.starts_with('-') ? "" : fs::path(word).extension().string();
    if (is_one_of(word, {"-isystem", "-include"}) && has_next) {
      inputs.compile_flags.insert(inputs.compile_flags.end(), {word, absolute_word(words[++at])});
    } else if (word.starts_with("-I") && word.size() > 2) {
      inputs.compile_flags.push_back("-I" + absolute_word(word.substr(2)));
    } else if (word.starts_with("-L") && word.size() > 2) {
      inputs.libraries.push_back("-L" + absolute_word(word.substr(2)));
    } else if (word.starts_with("-l") && !is_one_of(word, {"-lineinfo", "-link", "-lto"})) {
      inputs.libraries.push_back(word);
    } else if (is_one_of(extension, {".a", ".so", ".lib", ".o", ".obj"})) {
      inputs.libraries.push_back(existing_input(word).generic_string());
    } else if (is_one_of(extension, {".cu", ".cuh", ".cpp", ".cc", ".cxx", ".c", ".h", ".hpp"})) {
      const fs::path source = existing_input(word);
      if (std::ranges::count(inputs.sources, source) == 0) inputs.sources.push_back(source);
    } else if (is_one_of(word, {"-G", "--device-debug"})) {
      throw io::Error("-G turns the optimiser off, so its times would say nothing. Leave it out.");
    } else if (is_chosen_by_the_build(io::text_until(word, "="))) {
      if (is_chosen_by_the_build(word)) ++at;  // its value is the next word
    } else {
      inputs.compile_flags.push_back(word);
    }
  }
  return inputs;
}

}  // namespace kernelgate::project
