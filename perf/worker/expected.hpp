// Runs what a case gives to judge its results by.
#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Leaves the right answer in the case's results.
void write_expected(Case::State& c, cudaStream_t stream);

// The same for the reference's own results.
void write_reference_results(Case::State& c, cudaStream_t stream);

// Whether the case's `check`, if it has one, accepts what the buffers hold. The GPU must be idle.
bool passes_check(const Case::State& c);

// Runs `expect` on inputs that differ a little from the case's own. The results must hold the right
// answer, and `restore` puts that and the inputs back.
class NearbyAnswers {
 public:
  // `through_setup` also changes what the Setup derives from the inputs.
  NearbyAnswers(Case::State& c, cudaStream_t stream, bool through_setup = false);

  // Leaves that answer in the results. Returns false if `expect` refuses those inputs.
  bool write(const Perturbation& perturbation);
  // A packed copy of the answer for the case's own inputs.
  [[nodiscard]] const std::byte* original(const Buffer& result) const;
  void restore();

 private:
  bool write_inputs(const Perturbation& perturbation);

  Case::State& case_;
  cudaStream_t stream_;
  bool through_setup_;
  std::map<const Buffer*, Bytes> originals_;
};

}  // namespace kernelgate::worker
