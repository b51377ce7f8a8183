// Finds out which poison a kernel has read. Arithmetic turns every NaN into the same one, so the
// launch is repeated with one poison at a time.
#pragma once

#include <optional>
#include <string>

#include "worker/case.hpp"

namespace kernelgate::worker {

// What shared memory holds ahead of a launch. The usual word is a NaN in every floating-point type.
inline std::uint32_t shared_poison(const Case::State& c) {
  return c.large_poison ? static_cast<std::uint32_t>(repeated(*c.large_poison, 4)) : 0xFFFF'FFFF;
}

struct PoisonRead {
  std::string cause;
  std::string text;  // "reads past the end of A"
};

// Empty where the error at `index` of `result` has another source, or the launch is too slow to
// ask. The case's own poison is used.
std::optional<PoisonRead> find_poison_read(Case::State& c, const Buffer& result, Index index,
                                           cudaStream_t stream);

}  // namespace kernelgate::worker
