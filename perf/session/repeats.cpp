#include "session/repeats.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "model/filter.hpp"
#include "report/text.hpp"
#include "session/session.hpp"
#include "session/suite.hpp"

namespace kernelgate::session {
namespace {

std::vector<std::string> with_selection(std::vector<std::string> words, const Options& options) {
  std::ranges::copy(selection_words(options), std::back_inserter(words));
  return words;
}

std::vector<std::string> with_filter(const CommandWords& words, Options options,
                                     const std::string& glob, std::uint32_t seed) {
  options.filters = {glob};
  options.sweeps = false;
  options.seed = seed;
  return with_selection(words(options), options);
}

}  // namespace

void Repeater::assume_the_worst(model::VerifiedCase& failure, const Circumstances& how) const {
  failure.repeat = how.alone ? with_filter(words, options, model::glob_for(failure.result.name),
                                           how.steps.back().seed)
                             : with_selection(words(options), options);
}

void Repeater::narrow(model::VerifiedCase& failure, const Circumstances& how) const {
  // A shorter command is not worth another deadline.
  if (how.alone || how.hung) return;
  Step by_itself = how.steps.back();
  by_itself.smallest = true;
  if (fails({by_itself})) {
    failure.repeat =
        with_filter(words, options, model::glob_for(failure.result.name), by_itself.seed);
    return;
  }
  const bool own_state = how.steps.size() > 1 && fails(how.steps);
  failure.diagnosis.push_back(fmt::format(
      "It is right alone but wrong after other cases, so the kernel keeps state, such as a static "
      "grid size or workspace{}.",
      own_state ? "" : ", or it fails only now and then"));
  if (own_state && selects_whole(failure.kernel)) {
    failure.repeat =
        with_filter(words, options, model::glob_for(failure.kernel) + "/*", options.seed);
  }
}

std::string how_to_repeat(const model::Run& run, const Options& options,
                          std::vector<std::string> words) {
  if (!has_wrong_case(run)) return "";
  const std::string command = report::shell_command(with_selection(std::move(words), options));
  return "Repeat: " + report::plain_text(command) + '\n';
}

}  // namespace kernelgate::session
