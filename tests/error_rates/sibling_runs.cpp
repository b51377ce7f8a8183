// tests/data/cards: one build on three H100s. Each is judged against a recording of each other.
#include "tally.hpp"

namespace kernelgate::gate {
namespace {

Runs run_on_h100(int card) {
  return {read_run(test_data / "cards" / fmt::format("h100-{}.json", card))};
}

TEST_CASE("a baseline from another card of the model") {
  Tallies tallies;
  for (const auto& [recorded, checked] :
       {std::pair{1, 2}, {1, 3}, {2, 1}, {2, 3}, {3, 1}, {3, 2}}) {
    const Baseline baseline = record(run_on_h100(recorded), {}).baseline;
    const Runs runs = run_on_h100(checked);
    tallies["unchanged"].unchanged(judge(runs, baseline));
    for (const CaseResult& measured : runs[0].cases) {
      for (const double factor : {1.03, 1.05, 1.10}) {
        tallies[fmt::format("one kernel x{:.2f}", factor)].changed(
            judge(scaled(runs, measured.name, factor), baseline), measured.name);
      }
    }
  }
  tallies.check("three H100s");
}

}  // namespace
}  // namespace kernelgate::gate
