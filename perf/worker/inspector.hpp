// Judges what a launch left in a case's buffers. Each check throws a WrongResult.
#pragma once

#include <vector>

#include "worker/case.hpp"

namespace kernelgate::worker {

class Inspector {
 public:
  Inspector(Case::State& c, cudaStream_t stream);

  // Judges the launch whose results the snapshots hold: guard bands, inputs, then every element.
  // Afterwards the snapshots hold the right answer.
  void judge_snapshots();

  // Each queues a search that sees the buffers as they are at that point of `stream`.
  void look_for_wrong_results(cudaStream_t stream);  // needs `judge_snapshots` first
  void look_for_writes(cudaStream_t stream);
  // Whether those have found anything since `forget`. The GPU must be idle.
  void forget();
  [[nodiscard]] bool found_any() const;

 private:
  template <class Find>
  Finding search(Find find);
  [[nodiscard]] Finding* slot() const { return reinterpret_cast<Finding*>(scratch_.get()); }

  void check_guards(const Buffer& buffer, const std::byte* data);
  void check_unchanged(const Buffer& buffer, const std::byte* data);
  void check_written(const Buffer& buffer);
  void check_has_numbers(const Buffer& buffer, const std::byte* want);
  Tolerance resolve(Tolerance tolerance, const Buffer& buffer, const std::byte* want);
  bool passes_zeros(const Buffer& buffer, const std::byte* want, const Tolerance& tolerance);
  Tolerance tighten(Buffer& buffer, const std::byte* want);
  void check_matches(Buffer& buffer, const std::byte* want, const Tolerance& tolerance);

  Case::State& case_;
  cudaStream_t stream_;
  Bytes scratch_;
  std::vector<Tolerance> tolerances_;  // of the results, in their order
};

}  // namespace kernelgate::worker
