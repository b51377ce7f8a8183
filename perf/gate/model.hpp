// The gate speaks of the model in nearly every line, so its names need no prefix here.
#pragma once

#include "io/error.hpp"
#include "model/baseline.hpp"
#include "model/filter.hpp"
#include "model/runs.hpp"
#include "model/statistics.hpp"

namespace kernelgate::gate {
using namespace model;
}  // namespace kernelgate::gate
