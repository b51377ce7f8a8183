// A worker's replies, read into the types of protocol.hpp.
#pragma once

#include "gate/document.hpp"
#include "supervise/protocol.hpp"

namespace kernelgate::supervise {

Listing parse_listing(const gate::Node& reply);
Card parse_card(const gate::Node& reply);
Reply parse_reply(const gate::Node& reply, bool timed);
ControlRound parse_round(const gate::Node& reply);

}  // namespace kernelgate::supervise
