#include "worker/serve.hpp"

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <thread>
#ifndef _WIN32
#include <poll.h>
#include <unistd.h>
#endif

namespace kernelgate::worker {
namespace {

std::atomic<bool> answering = false;

// A hung kernel must not keep the GPU once the supervisor has died. On Windows the supervisor's job
// object sees to that. No read may be pending meanwhile: it holds a lock that a launcher's `exit`
// waits for, as does a DLL that Windows loads.
void end_with_supervisor() {
#ifndef _WIN32
  std::thread([] {
    pollfd hang_up{.fd = STDIN_FILENO, .events = 0};
    while (poll(&hang_up, 1, -1) < 0) {
    }
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    } while (!answering);
    std::_Exit(1);
  }).detach();
#endif
}

}  // namespace

void send(const std::string& json) {
  // On a line of its own, whatever a kernel has printed.
  std::printf("\n@kernelgate %s\n", json.c_str());
  std::fflush(stdout);
}

void serve(const std::function<Reply(const std::string&)>& answer) {
  end_with_supervisor();
  for (std::string request; std::getline(std::cin, request) && !request.empty();) {
    answering = true;
    const Reply reply = answer(request);
    answering = false;
    send(reply.json);
    if (reply.fatal) std::_Exit(3);
  }
}

}  // namespace kernelgate::worker
