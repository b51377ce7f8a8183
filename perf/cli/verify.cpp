// `verify`: runs the correctness cases, also under compute-sanitizer.
#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/suite.hpp"
#include "cli/verify_batch.hpp"

namespace kernelgate::cli {
namespace {

VerifyOutput verify_selected(const Options& options) {
  Verifier verifier(options);
  return output_of(
      verifier.verify(select_cases(verifier.listing(), options, {supervise::Kind::test})));
}

io::Exit verify_command(const Options& options) {
  const auto batch = VerifyBatch::of_this_ctest(options);
  auto output = batch ? batch->take() : std::nullopt;
  if (!output) output = verify_selected(options);
  print_report(output->terminal);
  if (batch) print_report(output->ctest_labels);
  publish_to_github(output->annotations, output->markdown);
  write_output(options.json, output->json);
  return output->exit;
}

void declare_verify(CommandLine& line) {
  line.begin("verify", "Run the correctness cases", verify_command);
  line.gpu_flags();
  line.json_flag();
  line.sanitizer_flag();
}

const Command verify_registration{20, declare_verify};

}  // namespace
}  // namespace kernelgate::cli
