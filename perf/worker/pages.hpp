// Device memory with unmapped addresses on both sides, so that a stray access crashes the kernel
// instead of landing in another buffer.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace kernelgate::worker {

enum class Side { start, end };

class Pages {
 public:
  // Null where the driver cannot map them. Throws OverLimit where the memory is not free.
  static std::shared_ptr<Pages> take(std::size_t bytes);

  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  [[nodiscard]] std::byte* begin() const { return range_ + margin_; }
  [[nodiscard]] std::byte* end() const { return begin() + size_; }

  // With scratch memory behind both margins, a stray access is harmless. Unmapping one margin at a
  // time then shows which the access hits. The GPU must be idle.
  void map_margins();
  void unmap_margin(Side side);

 private:
  Pages() = default;
  void map(std::size_t bytes);
  [[nodiscard]] std::byte* margin_at(Side side) const {
    return side == Side::start ? range_ : end();
  }

  std::byte* range_ = nullptr;
  std::size_t margin_ = 0;
  std::size_t size_ = 0;
  bool is_mapped_ = false;
  std::array<bool, 2> margin_is_mapped_{};  // by Side
};

}  // namespace kernelgate::worker
