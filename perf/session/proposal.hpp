// The baseline that `check --reports` offers, so that one pull request can carry it and the kernel.
#pragma once

#include <vector>

#include "gate/judge.hpp"
#include "session/session.hpp"

namespace kernelgate::session {

// Writes baseline.patch and proposed/<gpu>.yaml into --reports, or notes in `judgement`
// why it could not. With a session it first measures the affected cases in more processes.
void propose_baseline(const Options& options, gate::Judgement& judgement,
                      const model::BaselineFile& old, std::vector<model::Run> runs,
                      model::Filter filter, Session* session);

}  // namespace kernelgate::session
