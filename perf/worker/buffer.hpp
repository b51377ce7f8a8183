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
  [[nodiscard]] std::byte* allocation() const { return storage_.get(); }
  [[nodiscard]] std::size_t allocation_bytes() const;
  [[nodiscard]] void* first_element() const;

  // Decides what `reset` writes. Waits for the GPU.
  void choose_values(std::uint64_t seed);
  void reset(cudaStream_t stream);

  // Allocates ahead of `take_snapshot`, which then only queues a copy.
  void reserve_snapshot();
  void take_snapshot(cudaStream_t stream);
  [[nodiscard]] const std::byte* snapshot() const { return snapshot_.get(); }

  // The whole allocation, where a kernel can read it.
  const std::byte* on_device(cudaStream_t stream);

 private:
  BufferSpec spec_;
  std::size_t number_;
  bool bare_;
  Region region_;
  Contents contents_;
  Bytes storage_;
  Bytes mirror_{nullptr, nullptr};  // of host memory
  Bytes values_{nullptr, nullptr};  // from a Fill
  Bytes snapshot_{nullptr, nullptr};
};

}  // namespace kernelgate::worker
