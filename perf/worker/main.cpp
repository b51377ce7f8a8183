// A suite's entry point.
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>

#include "worker/serve.hpp"

int main(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[1]) != "--worker") {
    std::fprintf(stderr, "This is a suite. Run it with: kernelgate check --suite \"%s\"\n",
                 argv[0]);
    return 2;
  }
  try {
    kernelgate::worker::Responder responder;
    kernelgate::worker::serve([&](const std::string& line) { return responder.answer(line); });
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
