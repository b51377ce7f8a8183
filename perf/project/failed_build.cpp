#include "project/failed_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

#include "io/error.hpp"
#include "io/lines.hpp"
#include "project/build_errors.hpp"

namespace kernelgate::project {
namespace {

namespace fs = std::filesystem;

std::string shown(const fs::path& file) { return fs::proximate(file).string(); }

std::string explanation(const LinkErrors& errors, const Files& sources) {
  std::map<std::string, std::vector<std::string>> symbols_by_advice;
  for (const std::string& symbol : errors.missing) {
    std::vector<std::string> files;
    for (const fs::path& file : files_that_define(symbol, sources)) files.push_back(shown(file));
    const std::string advice =
        files.empty() ? "Add the source or library that does to the command."
                      : fmt::format("Add {} to the command.", fmt::join(files, " or "));
    symbols_by_advice[advice].push_back(symbol);
  }
  constexpr std::size_t most_symbols = 3;
  std::string text;
  for (const auto& [advice, symbols] : symbols_by_advice) {
    text += fmt::format("\n  None of the sources defines {}. {}",
                        io::first_few(symbols, most_symbols), advice);
  }
  if (errors.repeated.empty()) return text;
  return fmt::format(
      "{}\n  Two sources define {}. Leave one out, or make a header's function `inline`.", text,
      io::first_few({errors.repeated.begin(), errors.repeated.end()}, most_symbols));
}

}  // namespace

void explain_failed_build(std::string_view output, const Files& sources,
                          const std::vector<std::string>& compile_flags, const Print& print) {
  if (const auto file = utf16_file_in(output)) {
    throw io::Error(
        fmt::format("{} is in UTF-16, which nvcc cannot read. Save it as UTF-8.", shown(*file)));
  }
  const std::string name = sources.front().filename().string();
  if (const LinkErrors errors = link_errors(output); errors.any()) {
    throw io::Error(fmt::format("{} did not link.{}", name, explanation(errors, sources)));
  }
  print_compiler_text(output, print);
  throw io::Error(fmt::format(
      "{} did not build{}{}", name,
      compile_flags.empty() ? "" : ", with these flags for nvcc: ", fmt::join(compile_flags, " ")));
}

}  // namespace kernelgate::project
