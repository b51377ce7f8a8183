// kernelgate-fit RUN.json FOLDER: the last step of the `tune` target.
#include <fmt/format.h>

#include "fit.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "model/run_file.hpp"

int main(int argc, char** argv) try {
  using namespace kernelgate;
  if (argc != 3) throw io::Error("usage: kernelgate-fit RUN.json FOLDER");
  const model::Run run = model::read_run(argv[1]);
  const kernels::HardwareInfo& card = kernels::current_hardware();
  const std::string text =
      tune::tuning_file(tune::fit(tune::measured_trials(run, card), card), run);
  const auto file = std::filesystem::path(argv[2]) / tune::tuning_file_name(card);
  io::write_file(file, text);
  fmt::print(
      "{}\nWrote {}. Record the baseline again, and commit both:\n"
      "  kernelgate record --reason \"tuned for this card\"\n",
      text, file.string());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "Nothing was written: %s\n", error.what());
  return 2;
}
