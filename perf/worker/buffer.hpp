// One of a case's buffers, with its guard bands and what it holds before a launch.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worker/elements.hpp"
#include "worker/handles.hpp"
#include "worker/pages.hpp"

namespace kernelgate::worker {

struct BufferSpec {
  std::string name;
  Role role;
  Element element;
  Layout layout;
  std::vector<Index> sizes;  // of a Shape; none for a plain Layout
  Tolerance tolerance;
  Fill fill;
};

// For someone who took {rows, cols, ld} for three sizes.
std::string meaning_of_layout(const BufferSpec& spec);

// What surrounds a buffer.
enum class Surroundings {
  // No guard bands and no poison, which would hide overruns and unwritten memory from a sanitizer.
  bare,
  guard_bands,  // in memory from cudaMalloc, as a timed kernel's callers have it
  unmapped,     // guard bands, and beyond its own pages nothing
  scratch       // the same, with the margins of its pages mapped
};

// Where a buffer lies in its pages. At an end it has no guard band on that side.
enum class Position {
  guarded,
  at_start,
  at_end,  // aligned to 32 bytes, which is the most that any instruction needs
  at_aligned_end
};

class Buffer {
 public:
  // `number` tells a case's buffers apart.
  Buffer(BufferSpec spec, std::size_t number, Surroundings surroundings);

  // Takes what another run of the Setup declares, and keeps its pages, seed and snapshot. Returns
  // false if that is another buffer.
  bool redeclare(BufferSpec spec, Position position);
  void set_poison(std::optional<LargePoison> large);

  [[nodiscard]] const BufferSpec& spec() const { return spec_; }
  [[nodiscard]] const Region& region() const { return region_; }
  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] bool is_result() const {
    return spec_.role == Role::output || spec_.role == Role::inout;
  }
  [[nodiscard]] bool is_read_only() const { return spec_.role == Role::input && !is_scratch_; }
  [[nodiscard]] bool is_updated_in_place() const {
    return spec_.role == Role::inout || is_scratch_;
  }
  [[nodiscard]] bool is_on_device() const { return spec_.layout.memory == Memory::device; }
  [[nodiscard]] bool is_filled_on_host() const;
  [[nodiscard]] bool holds_users_values() const { return is_kept_ || is_filled_on_host(); }
  // It holds floating-point values whose range was not declared.
  [[nodiscard]] bool is_unbounded() const;
  // The coordinates in which failures are given.
  [[nodiscard]] std::vector<Index> sizes() const;
  [[nodiscard]] std::string name_at(unsigned long long position) const;
  [[nodiscard]] Pages* pages() const { return pages_.get(); }
  [[nodiscard]] std::byte* allocation() const { return allocation_; }
  [[nodiscard]] std::size_t allocation_bytes() const;
  [[nodiscard]] std::size_t matrix_bytes() const;
  [[nodiscard]] void* first_element() const;
  // From the first element to the last.
  [[nodiscard]] std::span<std::byte> span() const;
  // The GPU must be idle.
  [[nodiscard]] Bits bits_at(Index position) const;

  // Decides what `reset` writes. Waits for the GPU.
  void choose_values(std::uint64_t seed);
  // The same, where a `redeclare` follows and brings a Fill that has not run yet.
  void set_seed(std::uint64_t seed);
  // In place of its Fill, also after a `redeclare`.
  void draw_from(const Distribution& distribution);
  void perturb(const Perturbation& perturbation);
  // Until the next `redeclare`, takes what the matrix now holds for the user's own data. Waits for
  // the GPU.
  void keep_contents();
  // Until the next `redeclare`, a launch may overwrite this input, to save memory.
  void allow_overwriting() { is_scratch_ = spec_.role == Role::input; }
  void reset(cudaStream_t stream, unsigned poisoned_parts = every_part);
  // The same, but for guard bands and padding.
  void reset_matrix(cudaStream_t stream);
  // Ahead of a `reset_matrix` that is to come late: until then an input holds zeros, which are
  // wrong as values but safe as indices. Host memory cannot wait, and is reset at once.
  void reset_ahead(cudaStream_t stream);

  // Both wait for the GPU.
  Bytes packed_copy(cudaStream_t stream);
  void unpack(const std::byte* packed, cudaStream_t stream);

  // Allocates ahead of `take_snapshot`, which then only queues a packed copy.
  void reserve_snapshot();
  void take_snapshot(cudaStream_t stream);
  [[nodiscard]] const std::byte* snapshot() const { return snapshot_.get(); }
  // Copies the tolerance's scale out of its workspace, which the next reset poisons.
  const float* keep_scale(cudaStream_t stream);

  // The whole allocation, where a kernel can read it.
  const std::byte* on_device(cudaStream_t stream);

 private:
  [[nodiscard]] std::byte* device_side() const { return mirror_ ? mirror_.get() : allocation_; }
  void upload_values(bool may_keep = false);
  void copy_mirror_to_host(cudaStream_t stream);

  BufferSpec spec_;
  std::size_t number_;
  bool bare_;
  bool is_kept_ = false;
  bool is_scratch_ = false;
  bool ignores_fill_ = false;
  Region region_;
  Contents contents_;
  std::shared_ptr<Pages> pages_;
  Bytes storage_{nullptr, nullptr};  // where it has no pages
  std::byte* allocation_ = nullptr;
  Bytes mirror_{nullptr, nullptr};  // of host memory
  Bytes values_{nullptr, nullptr};  // from a Fill, or kept
  std::vector<std::byte> head_;     // their start
  std::uint64_t head_seed_ = 0;
  Bytes snapshot_{nullptr, nullptr};
  Bytes scale_{nullptr, nullptr};
};

}  // namespace kernelgate::worker
