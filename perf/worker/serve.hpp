// The worker's side of the conversation in docs/architecture.md.
#pragma once

#include <functional>
#include <string>

#include "worker/requests.hpp"

namespace kernelgate::worker {

// Writes one line for the supervisor.
void send(const std::string& json);

// One reply on standard output for each line of standard input, for as long as that stays open.
// Ends the process after a fatal reply, or where the supervisor leaves during a request.
void serve(const std::function<Reply(const std::string&)>& answer);

}  // namespace kernelgate::worker
