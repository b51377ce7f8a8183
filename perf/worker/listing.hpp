// The reply to `list`.
#pragma once

#include <nlohmann/json.hpp>

#include "worker/registry.hpp"

namespace kernelgate::worker {

nlohmann::json listing(const Registry& registry, bool with_traits);

}  // namespace kernelgate::worker
