// Argument checks and grid arithmetic for the launchers.
#pragma once

#include <cstddef>
#include <cstdint>

#include <kernelgate/memory.hpp>

namespace kernelgate::memory {

using Index = std::int64_t;

// Only grid.x goes this far; y and z stop at 65,535.
constexpr Index max_blocks = 0x7fffffff;

constexpr Index pieces(Index count, Index size) { return count / size + (count % size != 0); }

inline std::size_t past_boundary(const void* pointer, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(pointer) % bytes;
}

template <class T>
bool usable(const T* pointer) {
  return pointer != nullptr && past_boundary(pointer, sizeof(T)) == 0;
}

inline bool is_empty(const MatrixArgs& m) { return m.rows == 0 || m.cols == 0; }

inline bool is_valid(const MatrixArgs& m, Index out_cols) {
  if (m.rows < 0 || m.cols < 0 || m.ld_in < m.cols || m.ld_out < out_cols) return false;
  return is_empty(m) || (usable(m.in) && usable(m.out));
}

}  // namespace kernelgate::memory
