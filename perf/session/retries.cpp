#include "session/retries.hpp"

#include <fmt/format.h>
#include <optional>

namespace kernelgate::session {
namespace {

using supervise::Reply;
using supervise::Stage;

// A launcher that checks for errors may exit on an illegal address. The worker has already asked
// again about a hang.
bool may_be_outside(const Reply& reply) {
  if (reply.died_in == Stage::fence) return !reply.hung;
  return reply.died_in == Stage::checking &&
         (reply.cause == "cudaErrorIllegalAddress" || reply.cause == "crash");
}

// After an exit or a hang, only the stage line has named the fault.
Reply with_fault(Reply reply) {
  if (reply.fault.empty() || reply.cause == reply.fault) return reply;
  reply.result.message = fmt::format("the kernel {} ({})", reply.fault, reply.result.message);
  reply.cause = reply.fault;
  return reply;
}

std::string extremes_note(const supervise::ListedCase& listed, const Reply& death) {
  return fmt::format(
      "{} did not survive large inputs and zeros ({}). That is no failure, since a kernel may rely "
      "on its inputs' range. kernelgate::uniform(low, high) declares a range.",
      listed.name, death.result.message);
}

}  // namespace

Reply Retrier::verify(const supervise::ListedCase& listed, std::uint32_t seed, bool smallest) {
  supervise::Checks& learnt = learnt_[listed.kernel];
  std::optional<Reply> unlocated;
  std::optional<std::string> note;
  // Each further turn sets one more of the checks, so the turns end.
  for (;;) {
    supervise::Checks checks = learnt;
    checks.smallest = smallest;
    checks.locate = learnt.locate || unlocated.has_value();
    Reply reply = worker_.verify(listed.name, seed, checks);
    const Stage death = reply.result.status == model::Status::wrong ? reply.died_in : Stage::none;

    if (death == Stage::outside) {
      learnt.locate = true;
      return with_fault(std::move(reply));
    }
    if (death == Stage::alignment && !learnt.aligned) {
      learnt.aligned = true;
      // That explains a death at the fence, but not one on ordinary buffers.
      if (unlocated && unlocated->died_in == Stage::fence) unlocated.reset();
    } else if (unlocated) {
      return with_fault(std::move(*unlocated));
    } else if (death == Stage::extremes && !learnt.no_extremes) {
      // It has passed, but the next case should find the state that this one leaves.
      learnt.no_extremes = true;
      note = extremes_note(listed, reply);
    } else if (death != Stage::none && !checks.locate && may_be_outside(reply)) {
      unlocated = std::move(reply);
    } else {
      if (note) reply.notes.push_back(*note);
      return death == Stage::none ? reply : with_fault(std::move(reply));
    }
  }
}

}  // namespace kernelgate::session
