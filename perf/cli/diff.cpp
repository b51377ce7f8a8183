// `diff`: tells a reviewer what a change to baselines does.
#include "cli/command_line.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "project/baseline_review.hpp"
#include "project/branch_review.hpp"
#include "report/review.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"

namespace kernelgate::cli {
namespace {

struct DiffOptions {
  std::filesystem::path old_file;
  std::filesystem::path new_file;
};

io::Exit diff_command(const Options& options, const DiffOptions& own) {
  report::Review found;
  if (!options.against.empty()) {
    found = project::review_branch(options.against.string());
  } else if (own.new_file.empty()) {
    throw io::Error("name the old and the new baseline, or a git revision with --against");
  } else {
    const auto read = [&](const std::filesystem::path& file) {
      protect_input(options, file);
      return project::BaselineText{file.string(), io::read_file(file, io::limits::baseline_bytes)};
    };
    found.files.push_back(project::review(read(own.old_file), read(own.new_file)));
  }
  const bool named = options.against.empty();
  const report::Document document = named ? found.files.front().document() : found.document();
  const std::string markdown = report::markdown(document);
  print_report(document);
  write_output(options.files.markdown, markdown);
  write_output(options.files.json, found.json());
  publish_to_github("", markdown);
  return found.exit_code();
}

void declare_diff(CommandLine& line) {
  auto& own = line.begin("diff", "Tell a reviewer what a baseline change does", diff_command);
  auto* old = line.value("old", own.old_file, "FILE", "The baseline before");
  line.value("new", own.new_file, "FILE", "The baseline after");
  line.value("--against", line.options().against, "REVISION",
             "Every baseline that changed since this branch left REVISION")
      ->excludes(old);
  line.markdown_flag();
  line.json_flag();
}

const Command diff_registration{60, declare_diff};

}  // namespace
}  // namespace kernelgate::cli
