// Compares what a launch gave with the right answer.
#pragma once

#include "worker/case.hpp"
#include "worker/scanner.hpp"

namespace kernelgate::worker {

// Relative to the answer's own root mean square, in machine epsilons of the result's type.
struct RmsError {
  double eps;
  double slack_eps;  // what the rounding of `expect` itself can add
};

class Answer {
 public:
  // Runs `expect`. Until `keep`, the results hold the answer, and their snapshots what is judged.
  Answer(Case::State& c, cudaStream_t stream);

  // Throws a WrongResult that explains the first result that is wrong.
  void judge();
  // The same without the explanation, for a later launch on the same inputs.
  bool accepts();
  // Moves the answer into the snapshots, so that the case can be launched again.
  void keep();

  // After `keep`: queues a search for results that are wrong at that point of `stream`.
  void look_for_mismatches(Finding* finding, cudaStream_t stream);
  // Whether measuring the sensitivity could still excuse what that finds.
  [[nodiscard]] bool could_widen() const;
  // After `keep`: of the worst result as it is now. Empty where none has enough real numbers.
  std::optional<RmsError> error();

 private:
  struct Result {
    Buffer& buffer;
    Limits limits;
    Bytes movement{nullptr, nullptr};
    bool can_widen = false;
    bool through_setup = false;  // as in NearbyAnswers
  };

  AnswerSize size_of_answer(Buffer& buffer);
  void require_numbers(Buffer& buffer);
  bool passes_zeros(Result& result);
  void tighten(Result& result);
  double rms_excess(Result& result, const std::byte* got);
  bool matches(Result& result);
  bool matches_with_probes(Result& result);
  bool widen(Result& result);
  bool allow_for_reference(Result& result);
  bool setup_repeats_itself(Result& result);
  void probe_sensitivity(Result& result);
  std::string rounding_that_explains(Buffer& buffer);
  [[noreturn]] void explain(Result& result);

  Case::State& case_;
  cudaStream_t stream_;
  Scanner scan_;
  std::vector<Result> results_;  // but for those that are left to the case's `check`
  std::string unprobed_;         // a sentence on why a sensitivity could not be measured
};

}  // namespace kernelgate::worker
