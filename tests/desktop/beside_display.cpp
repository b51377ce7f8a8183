// Runs a command beside a stand-in for a display, and returns its exit code:
//   beside-display 60 1000 build/kernelgate selftest
#include <chrono>
#include <future>
#include <iostream>
#include <reproc++/run.hpp>
#include <string>
#include <vector>

#include "display.hpp"

int main(int argc, char** argv) try {
  using namespace std::chrono;
  const std::vector<std::string> words(argv, argv + argc);
  const int hz = words.size() > 3 ? std::stoi(words[1]) : 0;
  const int busy_us = words.size() > 3 ? std::stoi(words[2]) : 0;
  if (hz < 1 || hz > 1000 || busy_us < 1 || busy_us > 100'000) {
    std::cerr << "usage: beside-display HZ BUSY_US COMMAND..., up to 1000 Hz and 100000 us\n";
    return 2;
  }
  kernelgate::desktop::draw_frame(0);
  auto command = std::async(
      std::launch::async, [&] { return reproc::run(std::vector(words.begin() + 3, words.end())); });
  auto frame = steady_clock::now();
  while (command.wait_until(frame) != std::future_status::ready) {
    kernelgate::desktop::draw_frame(1000ULL * busy_us);
    // A late frame is dropped, as a compositor drops it.
    frame = std::max(frame + microseconds(1'000'000 / hz), steady_clock::now());
  }
  const auto [status, error] = command.get();
  if (error) throw std::system_error(error, words[3]);
  return status;
} catch (const std::exception& error) {
  std::cerr << "beside-display: " << error.what() << '\n';
  return 2;
}
