// `diff`: tells a reviewer what a baseline change does.
#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/reports.hpp"
#include "cli/resources.hpp"
#include "report/report.hpp"

namespace kernelgate::cli {
namespace {

io::Exit diff_command(const Options& options) {
  for (const auto& input : {options.old_file, options.new_file}) protect_input(options, input);
  if (is_resource_baseline(options.new_file) || is_resource_baseline(options.old_file)) {
    return diff_resources_command(options);
  }
  const auto before = model::read_baseline(options.old_file);
  const auto after = model::read_baseline(options.new_file);
  const auto difference = gate::diff(before.baseline, after.baseline);
  const std::string markdown = report::markdown(difference);
  print_report(report::terminal(difference));
  write_output(options.markdown, markdown);
  publish_to_github("", markdown);
  return difference.exit_code();
}

void declare_diff(CommandLine& line) {
  line.begin("diff", "Tell a reviewer what a baseline change does", diff_command);
  line.value("old", line.options().old_file, "FILE", "The baseline before")->required();
  line.value("new", line.options().new_file, "FILE", "The baseline after")->required();
  line.markdown_flag();
}

const Command diff_registration{60, declare_diff};

}  // namespace
}  // namespace kernelgate::cli
