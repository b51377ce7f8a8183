// Runs cases under compute-sanitizer, and blames its reports on the case that was running.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "supervise/worker.hpp"

namespace kernelgate::supervise {

// The wrapper for `tool`. Throws with Exit::no_gpu where compute-sanitizer is not installed.
std::vector<std::string> sanitizer_command(const std::string& tool);

// One result a case, in order. A kernel's first report ends its turn, since the tool prints only so
// many; its other cases come back `unsupported`. Throws where the tool checked nothing.
std::vector<model::CaseResult> sanitize(WorkerOptions options, const std::vector<ListedCase>& cases,
                                        std::uint32_t seed,
                                        const std::function<void(const ListedCase&)>& on_start);

// "compute-sanitizer finds a read at FILE:LINE.", for a case that touches an unmapped page. Empty
// where the tool is absent, or names no line.
std::string find_invalid_access(WorkerOptions options, const std::string& name, std::uint32_t seed,
                                bool aligned);

}  // namespace kernelgate::supervise
