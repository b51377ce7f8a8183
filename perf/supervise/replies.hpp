// A worker's replies, read into the types of protocol.hpp.
#pragma once

#include "io/document.hpp"
#include "supervise/protocol.hpp"

namespace kernelgate::supervise {

// A kernel's printf need not end its line, so a message can start anywhere.
inline constexpr std::string_view reply_marker = "@kernelgate {";
std::optional<io::Node> message_in(std::string_view line, const std::string& sender);
// Or else it tells of the progress before that reply.
bool answers_open(const io::Node& message);

Listing parse_listing(const io::Node& reply);
OpenedDevice parse_opened_device(const io::Node& reply);
Reply parse_reply(const io::Node& reply, bool timed);
TracedKernels parse_kernels(const io::Node& list);
Stage parse_stage(const io::Node& word);
ControlRound parse_round(const io::Node& reply);

}  // namespace kernelgate::supervise
