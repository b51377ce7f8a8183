// What a Setup has declared.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "worker/buffer.hpp"
#include "worker/wrong_result.hpp"

namespace kernelgate::worker {

// What the case is doing, which tells the cause if its process dies.
struct Stage {
  enum Name { checking, fence, outside, alignment, extremes, loop };
  Name name = checking;
  std::string fault;  // what an illegal address would show
};

struct CaseOptions {
  Surroundings surroundings = Surroundings::guard_bands;
  bool scattered = false;      // its buffers lie at random places, as a timed case's do
  std::size_t most_bytes = 0;  // 0 for no limit
  std::function<void(const Stage&)> announce;
  bool traced = true;      // false under a profiler, which needs CUPTI for itself
  std::uint64_t seed = 1;  // of the values that the Setup sees at first
};

// What a case needs whose launch calls an array library, such as PyTorch. Each may be empty. All
// work is untimed, and on the default stream.
struct LibraryHooks {
  // Copies results that the launch has left in memory of its own.
  std::function<void()> collect;
  // Runs before each launch, once the buffers are reset: a backward pass uses up a forward pass.
  std::function<void()> prepare;
  std::function<void()> prepare_reference;
  // Without its pool, the library asks the driver for each array.
  std::function<void(bool)> use_pool;
  // Of the array at that address which the last launch returned, or else empty.
  std::function<std::string(std::uintptr_t)> name_at;
  // Writes the reference's own results where `expect` writes the answer.
  Launch reference_results;
  std::vector<std::string> gradients;  // the names of those results
};

}  // namespace kernelgate::worker

struct kernelgate::Case::State {
  State(Setup its_setup, worker::CaseOptions its_options);

  static State& of(Case& c) { return c.state_; }

  // Runs the Setup, in place of what it declared before. Throws where it declares no launch.
  void declare();
  // Runs it again with the same memory and seed. Returns false if it then fails or declares other
  // buffers, after which the case cannot be launched.
  bool redeclare(worker::Position next);
  void enter(worker::Stage next);
  // For all that a right kernel does not read. Without a large one it is NaN.
  void set_poison(std::optional<worker::LargePoison> large);
  [[nodiscard]] bool is_bare() const { return options.surroundings == worker::Surroundings::bare; }
  worker::Buffer& add(worker::BufferSpec spec);
  // Where a `redeclare` follows.
  void set_seed(std::uint64_t chosen);
  // May declare the case anew, with other buffers.
  void choose_values(std::uint64_t chosen);
  // After the inputs' values have changed, renews what the Setup has derived from them. Returns
  // what `redeclare` does.
  bool follow_values();
  // Each of the four leaves the case ready for a launch.
  void reset_all(cudaStream_t stream);
  void reset_matrices(cudaStream_t stream);
  void reset_writable(cudaStream_t stream);  // all matrices but the inputs
  void reset_inouts(cudaStream_t stream, bool for_reference = false);
  void prepare_launch(cudaStream_t stream, bool for_reference = false) const;
  [[nodiscard]] bool has_answer() const { return expect || expect_on_host; }
  // The stream to queue on around each, where the harness's own is `given`.
  [[nodiscard]] cudaStream_t launch_stream(cudaStream_t given) const;
  [[nodiscard]] cudaStream_t reference_stream(cudaStream_t given) const;
  void collect_results() const;
  void reserve_snapshots();
  void take_snapshots(cudaStream_t stream);
  void complete_suggestions();  // once it has failed

  std::chrono::steady_clock::time_point created = std::chrono::steady_clock::now();
  Setup setup;
  worker::CaseOptions options;
  std::uint64_t seed = options.seed;
  // The Setup has run work of its own on the GPU, where the inputs already held their values.
  bool derives_from_values = false;
  worker::Position position = worker::Position::guarded;
  worker::Stage stage;
  std::optional<worker::LargePoison> large_poison;
  struct Redeclaration {
    std::size_t added = 0;
    bool differs = false;
  };
  std::optional<Redeclaration> redeclaration;  // while one runs
  std::size_t data_bytes = 0;
  // Before the launches, which may own graphs and streams that use them.
  std::vector<worker::Buffer> buffers;
  std::map<const void*, std::string> if_read;
  std::vector<std::pair<std::string, Setup>> suggestions;  // each advice, and what would prove it
  // Adds those that are too costly to work out each time that the Setup runs.
  std::function<void(Case&)> suggest_on_failure;
  std::string hint;  // follows the explanation of a wrong result or a crash
  std::set<const void*> constants;
  Launch launch;
  bool launch_on_default_stream = false;
  worker::LibraryHooks library;
  Launch expect;
  std::function<void(const Host&)> expect_on_host;
  std::function<bool(const Host&)> accepts;
  // Where not zero, `expect` is exact only in this many first rows, and the error is taken there.
  Index exact_rows = 0;
  std::string unchecked;  // why its values cannot be checked; empty where they must be
  Launch reference;
  bool reference_on_default_stream = false;
  std::string reference_name;
  std::string reference_version;
  std::optional<double> flops;
  std::optional<double> bytes;
  std::optional<double> intensity;
  std::optional<Bound> bound;
  bool host_time = false;
  std::string tuning;  // the settings that an autotuner has chosen
  std::vector<std::string> notes;

 private:
  void forget_declarations();
  void run_setup();
};

namespace kernelgate::worker {

// Also reports a failed launch whose error the launcher ignored.
void run_launch(const Launch& launch, cudaStream_t stream);

}  // namespace kernelgate::worker
