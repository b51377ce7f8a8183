#include "cli/verify_batch.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cstdlib>
#include <set>

#include "cli/output.hpp"
#include "cli/suite.hpp"
#include "io/document.hpp"
#include "io/files.hpp"
#include "io/json_output.hpp"
#include "io/limits.hpp"
#include "model/filter.hpp"

namespace kernelgate::cli {
namespace {

namespace fs = std::filesystem;

std::string hashed(const std::string& text) {
  return fmt::format("{:016x}", std::hash<std::string>{}(text));
}

std::string kernel_filter(const supervise::ListedCase& listed) {
  return model::glob_for(listed.kernel) + "/*";
}

void store_output(const fs::path& file, const VerifyOutput& output) {
  io::write_file(file, io::json_line({{"exit", static_cast<int>(output.exit)},
                                      {"terminal", output.terminal},
                                      {"markdown", output.markdown},
                                      {"json", output.json},
                                      {"annotations", output.annotations},
                                      {"ctest_labels", output.ctest_labels}}));
}

VerifyOutput stored_output(const fs::path& file) {
  const io::Node root = io::parse_json(io::read_file(file, io::limits::run_bytes), file.string());
  return {static_cast<io::Exit>(root.at("exit").count()),
          root.text_or_empty("terminal"),
          root.text_or_empty("markdown"),
          root.text_or_empty("json"),
          root.text_or_empty("annotations"),
          root.text_or_empty("ctest_labels")};
}

}  // namespace

VerifyOutput output_of(const report::Verification& found) {
  return {found.exit_code(), found.terminal(),    found.markdown(),
          found.json(),      found.annotations(), found.ctest_labels()};
}

std::optional<VerifyBatch> VerifyBatch::of_this_ctest(const Options& options) {
  const char* folder = std::getenv("KERNELGATE_CTEST_BATCH");
  if (folder == nullptr || options.filters.size() != 1 || !options.sanitizer.empty()) return {};
  // A VERIFY_WITH program may choose other options, and a suite may be rebuilt meanwhile.
  std::error_code unbuilt;
  std::string setting =
      fmt::to_string(fs::last_write_time(options.suite, unbuilt).time_since_epoch().count());
  for (const std::string& word : command_words(options, "verify")) setting += '\n' + word;
  return VerifyBatch(options, fs::path(folder) / hashed(setting));
}

fs::path VerifyBatch::report_file(const std::string& filter) const {
  return folder_ / (hashed(filter) + ".json");
}

std::optional<VerifyOutput> VerifyBatch::take() const {
  const std::string& filter = options_.filters.front();
  if (!fs::exists(folder_ / "first")) {
    io::write_file(folder_ / "first", filter);
    return {};
  }
  const std::string first = io::read_file(folder_ / "first", io::limits::run_bytes);
  if (filter != first && !fs::exists(folder_ / "second")) {
    io::write_file(folder_ / "second", filter);
    verify_all_but(first);
  }
  if (!fs::exists(report_file(filter))) return {};
  VerifyOutput output = stored_output(report_file(filter));
  fs::remove(report_file(filter));
  return output;
}

void VerifyBatch::verify_all_but(const std::string& first_filter) const {
  print_progress("Verifying the kernels of the later tests too, to start CUDA only once");
  Options unfiltered = options_;
  unfiltered.filters.clear();
  Verifier verifier(unfiltered);
  auto cases = select_cases(verifier.listing(), unfiltered, {supervise::Kind::test});
  std::erase_if(cases, [&](const auto& listed) { return kernel_filter(listed) == first_filter; });
  if (cases.empty()) return;
  report::Verification found = verifier.verify(cases);
  const auto all = std::move(found.cases);

  std::set<std::string> filters;
  for (const auto& listed : cases) filters.insert(kernel_filter(listed));
  for (const std::string& filter : filters) {
    found.cases.clear();
    std::ranges::copy_if(all, std::back_inserter(found.cases), [&](const auto& verified) {
      return model::glob_matches(filter, verified.result.name);
    });
    store_output(report_file(filter), output_of(found));
  }
}

}  // namespace kernelgate::cli
