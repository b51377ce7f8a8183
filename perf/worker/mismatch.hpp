// Puts a wrong result into words. It works on host copies, and needs no GPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/limit.hpp"

namespace kernelgate::worker {

// The arrays are packed, and hold at least one wrong element.
struct ResultCopy {
  std::string name;
  std::vector<Index> sizes;
  Element element;
  Bits poison;
  Limit limit;
  const void* got;
  const void* want;
  const void* before;  // null for an output, which held poison
};

struct MismatchReport {
  std::string cause;
  std::string message;
  std::optional<Index> stray_nan;  // the first NaN that was written where a number belongs
};

MismatchReport describe_mismatch(const ResultCopy& result);

// Leads the report of a result whose errors are too large only as a whole.
std::string rms_text(const std::string& name, double excess);

std::string value_text(Element element, Bits bits);
// "; the first of 12 wrong elements", or nothing for one.
std::string first_of(std::size_t count);

}  // namespace kernelgate::worker
