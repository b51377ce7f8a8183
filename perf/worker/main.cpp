// A suite's entry point: one reply for each request, for as long as the input stays open.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <iostream>
#include <string>
#include <string_view>

#include "worker/requests.hpp"

namespace {

// Reads ahead while a request is served, so that it sees the supervisor die in the middle of a
// hang.
std::string next_request(const std::shared_future<void>& served) {
  std::string line;
  if (std::getline(std::cin, line)) return line;
  if (served.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) std::_Exit(1);
  return {};
}

void serve() {
  std::cin.tie(nullptr);
  kernelgate::worker::Responder responder;
  std::string request;
  std::getline(std::cin, request);
  while (!request.empty()) {
    std::promise<void> served;
    auto next = std::async(std::launch::async, next_request, served.get_future().share());
    const kernelgate::worker::Reply reply = responder.answer(request);
    served.set_value();
    // On a line of its own, whatever a kernel has printed.
    std::printf("\n@kernelgate %s\n", reply.json.c_str());
    std::fflush(stdout);
    if (reply.fatal) std::_Exit(3);
    request = next.get();
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[1]) != "--worker") {
    std::fprintf(stderr, "This is a suite. Run it with: kernelgate check --suite %s\n", argv[0]);
    return 2;
  }
  try {
    serve();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
