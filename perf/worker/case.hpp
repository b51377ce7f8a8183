// What a Setup has declared.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worker/buffer.hpp"
#include "worker/wrong_result.hpp"

namespace kernelgate::worker {

struct SanitizerMode {
  bool bare = false;
  std::size_t most_bytes = 0;  // 0 for no limit
};

}  // namespace kernelgate::worker

struct kernelgate::Case::State {
  State(Setup its_setup, worker::SanitizerMode sanitizer_mode, bool at_random_places);

  static State& of(Case& c) { return c.state_; }

  // Runs the Setup, in place of what it declared before. Throws where it declares no launch.
  void declare();
  worker::Buffer& add(worker::BufferSpec spec);
  void choose_values(std::uint64_t seed);
  void reset_all(cudaStream_t stream);
  void reset_matrices(cudaStream_t stream);
  void reset_inouts(cudaStream_t stream);
  [[nodiscard]] bool has_answer() const { return expect || expect_on_host; }
  // The stream to queue on around each, where the harness's own is `given`.
  [[nodiscard]] cudaStream_t launch_stream(cudaStream_t given) const;
  [[nodiscard]] cudaStream_t reference_stream(cudaStream_t given) const;
  void collect_results() const;
  void reserve_snapshots();
  void take_snapshots(cudaStream_t stream);

  std::chrono::steady_clock::time_point created = std::chrono::steady_clock::now();
  Setup setup;
  worker::SanitizerMode sanitizer;
  bool scattered;
  std::size_t data_bytes = 0;
  // Before the launches, which may own graphs and streams that use them.
  std::vector<worker::Buffer> buffers;
  std::map<const void*, std::string> if_read;
  std::vector<std::pair<std::string, Setup>> suggestions;  // each advice, and what would prove it
  Launch launch;
  bool launch_on_default_stream = false;
  // Untimed, on the default stream: copies results that the launch has left in memory of its own.
  std::function<void()> collect;
  Launch expect;
  std::function<void(const Host&)> expect_on_host;
  std::string unchecked;  // why its values are; empty where they must be checked
  Launch reference;
  bool reference_on_default_stream = false;
  std::string reference_name;
  std::string reference_version;
  std::optional<double> flops;
  std::optional<double> bytes;
  std::optional<double> intensity;
  std::optional<Bound> bound;
  bool host_time = false;
  std::vector<std::string> notes;
};

namespace kernelgate::worker {

// Also reports a failed launch whose error the launcher ignored.
void run_launch(const Launch& launch, cudaStream_t stream);

}  // namespace kernelgate::worker
