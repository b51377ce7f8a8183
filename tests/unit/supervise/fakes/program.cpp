// A small program to start. Its first argument says what it does.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "supervise/benchmark.hpp"
#include "worker/serve.hpp"

namespace {

// Through the worker's real loop, as a launcher that gives up or hangs.
kernelgate::worker::Reply misbehave(const std::string& request) {
  std::this_thread::sleep_for(std::chrono::milliseconds(50));  // time for a reader to get ahead
  std::puts(request == "exit" ? "CUDA error at mine.cu:12" : "hanging");
  if (request == "exit") std::exit(1);
  std::fflush(stdout);
  std::this_thread::sleep_for(std::chrono::seconds(40));
  return {"{}"};
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty()) return 2;
  if (words[0] == "serve") kernelgate::worker::serve(misbehave);
  if (words[0] == "sleep") {
    std::fputs("asleep\n", stderr);
    std::fflush(stderr);
    std::ofstream("asleep").close();
    std::this_thread::sleep_for(std::chrono::seconds(60));
  }
  if (words[0] == "supervise") {  // COMMAND; dies once that sleeps
    std::thread([&] { kernelgate::supervise::run_benchmark({words[1]}); }).detach();
    while (!std::filesystem::exists("asleep")) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    std::_Exit(1);
  }
  if (words[0] == "echo") {
    for (std::size_t i = 1; i < words.size(); ++i) std::printf("[%s]\n", words[i].c_str());
  }
  if (words[0] == "fail") {
    for (int line = 1; line <= 30; ++line) std::printf("test %d failed\n", line);
    return 1;
  }
  if (words[0] == "benchmark") {  // NAME FILE
    std::ofstream(std::filesystem::path(words[2]))
        << R"({"context": {}, "benchmarks": [{"real_time": 5, "time_unit": "us", "name": ")"
        << words[1] << "\"}]}";
  }
  return 0;
}
