// The one place that turns an outcome into an exit code.
#include "cli/command_line.hpp"
#include "supervise/console.hpp"

int main(int argc, char** argv) {
  using namespace kernelgate;
  const supervise::Utf8Console console;
  try {
    return cli::CommandLine().run(argc, argv);
  } catch (const io::Error& error) {
    return cli::show_error(error, error.code());
  } catch (const std::exception& error) {
    return cli::show_error(error, io::Exit::bad_input);
  }
}
