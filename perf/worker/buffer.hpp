// One of a case's buffers, with its guard bands and what it holds before a launch.
#pragma once

#include <string>
#include <vector>

#include "worker/elements.hpp"
#include "worker/handles.hpp"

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

class Buffer {
 public:
  // `number` tells a case's buffers apart. A `bare` one has no guard bands and no poison, which
  // would hide overruns and unwritten memory from a sanitizer.
  Buffer(BufferSpec spec, std::size_t number, bool bare);

  [[nodiscard]] const BufferSpec& spec() const { return spec_; }
  [[nodiscard]] const Region& region() const { return region_; }
  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] bool is_result() const {
    return spec_.role == Role::output || spec_.role == Role::inout;
  }
  [[nodiscard]] bool is_on_device() const { return spec_.layout.memory == Memory::device; }
  [[nodiscard]] bool is_filled_on_host() const;
  // The coordinates in which failures are given.
  [[nodiscard]] std::vector<Index> sizes() const;
  [[nodiscard]] std::byte* allocation() const { return storage_.get(); }
  [[nodiscard]] std::size_t allocation_bytes() const;
  [[nodiscard]] std::size_t matrix_bytes() const;
  [[nodiscard]] void* first_element() const;
  // The GPU must be idle.
  [[nodiscard]] Bits bits_at(Index position) const;

  // Decides what `reset` writes. Waits for the GPU.
  void choose_values(std::uint64_t seed);
  void reset(cudaStream_t stream, unsigned poisoned_parts = every_part);
  // The same, but for guard bands and padding.
  void reset_matrix(cudaStream_t stream);
  // Ahead of a `reset_matrix` that is to come late: until then an input holds zeros, which are
  // wrong as values but safe as indices. Host memory cannot wait, and is reset at once.
  void reset_ahead(cudaStream_t stream);

  // Allocates ahead of `take_snapshot`, which then only queues a packed copy.
  void reserve_snapshot();
  void take_snapshot(cudaStream_t stream);
  [[nodiscard]] const std::byte* snapshot() const { return snapshot_.get(); }
  // Copies the tolerance's scale out of its workspace, which the next reset poisons.
  const float* keep_scale(cudaStream_t stream);

  // The whole allocation, where a kernel can read it.
  const std::byte* on_device(cudaStream_t stream);

 private:
  [[nodiscard]] std::byte* device_side() const { return (mirror_ ? mirror_ : storage_).get(); }
  void copy_mirror_to_host(cudaStream_t stream);

  BufferSpec spec_;
  std::size_t number_;
  bool bare_;
  Region region_;
  Contents contents_;
  Bytes storage_;
  Bytes mirror_{nullptr, nullptr};  // of host memory
  Bytes values_{nullptr, nullptr};  // from a Fill
  Bytes snapshot_{nullptr, nullptr};
  Bytes scale_{nullptr, nullptr};
};

}  // namespace kernelgate::worker
