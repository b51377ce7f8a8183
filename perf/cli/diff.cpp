// `diff`: tells a reviewer what a baseline change does.
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "report/report.hpp"

namespace kernelgate::cli {

io::Exit diff_command(const Options& options) {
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

}  // namespace kernelgate::cli
