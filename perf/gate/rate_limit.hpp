// Rates that no kernel can reach. Such a case skips work or declares too much, and recording it
// would publish a false figure.
#pragma once

#include "model/run.hpp"

namespace kernelgate::gate {

// Makes each such case `wrong`. A run that states no peak is left as it is.
void mark_impossible_rates(model::Run& run);

}  // namespace kernelgate::gate
