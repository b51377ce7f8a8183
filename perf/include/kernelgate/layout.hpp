// Where a buffer's elements lie.
#pragma once

#include <cstdint>
#include <vector>

namespace kernelgate {

using Index = std::int64_t;

enum class Memory { device, pinned, pageable };

// A row-major matrix, in elements. `ld` of 0 means `cols`. The first element lies `offset` elements
// past a 256-byte boundary.
struct Layout {
  Index rows = 1;
  Index cols = 1;
  Index ld = 0;
  Index offset = 0;
  Memory memory = Memory::device;
};

// A row-major array of any rank, in whose coordinates failures are given. As a Layout, `cols` is
// its last size and `rows` the product of the others.
struct Shape : Layout {
  explicit Shape(std::vector<Index> its_sizes);
  std::vector<Index> sizes;
};

template <class... Sizes>
Shape shape(Sizes... sizes) {
  return Shape(std::vector<Index>{static_cast<Index>(sizes)...});
}

}  // namespace kernelgate
