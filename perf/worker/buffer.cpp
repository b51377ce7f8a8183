#include "worker/buffer.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "worker/values.hpp"

namespace kernelgate::worker {
namespace {

Region region_of(const BufferSpec& spec, std::size_t number, bool bare) {
  const Layout& layout = spec.layout;
  const Index ld = layout.ld == 0 ? layout.cols : layout.ld;
  if (layout.rows < 0 || layout.cols < 0 || layout.offset < 0 || ld < layout.cols) {
    throw std::runtime_error("the layout of " + spec.name +
                             " has a negative size, or an ld below its cols");
  }
  // Two rows catch the first element of a row too many. Whole 4 KiB keep the alignment.
  const Index page = 4096 / size_of(spec.element);
  const Index guard = bare ? 0 : std::min<Index>(2 * ld / page + 1, 256) * page;
  const Index span =
      layout.rows == 0 || layout.cols == 0 ? 0 : (layout.rows - 1) * ld + layout.cols;
  const Index first = guard + layout.offset;
  return {spec.element,
          layout.rows,
          layout.cols,
          ld,
          first,
          first + span + guard,
          poison_of(spec.element, number)};
}

}  // namespace

Buffer::Buffer(BufferSpec spec, std::size_t number, bool bare)
    : spec_(std::move(spec)),
      number_(number),
      bare_(bare),
      region_(region_of(spec_, number, bare)),
      contents_{.poisoned = spec_.role == Role::output || spec_.role == Role::workspace},
      storage_(allocate(allocation_bytes(), spec_.layout.memory)) {
  if (spec_.layout.memory != Memory::device) mirror_ = allocate(allocation_bytes());
}

std::size_t Buffer::allocation_bytes() const {
  return static_cast<std::size_t>(region_.size * size_of(region_.element));
}

void* Buffer::first_element() const {
  return storage_.get() + region_.first * size_of(region_.element);
}

void Buffer::choose_values(std::uint64_t seed) {
  contents_.seed = seed * 64 + number_;
  if (!spec_.fill) return;
  const int size = size_of(region_.element);
  std::vector<std::byte> packed(static_cast<std::size_t>(region_.rows * region_.cols * size));
  for (Index row = 0, i = 0; row < region_.rows; ++row) {
    for (Index col = 0; col < region_.cols; ++col, ++i) {
      const Bits bits = encode(region_.element, spec_.fill(row, col, random_at(contents_.seed, i)));
      std::memcpy(packed.data() + i * size, &bits, size);
    }
  }
  if (!values_) values_ = allocate(packed.size());
  check(cudaMemcpy(values_.get(), packed.data(), packed.size(), cudaMemcpyHostToDevice));
  // That copy may return before it lands, and the case's stream is not ordered with it.
  check(cudaStreamSynchronize(nullptr));
  contents_.values = values_.get();
}

void Buffer::reset(cudaStream_t stream) {
  if (bare_ && contents_.poisoned) return;
  write_contents(mirror_ ? mirror_.get() : storage_.get(), region_, contents_, stream);
  if (!mirror_) return;
  check(cudaMemcpyAsync(storage_.get(), mirror_.get(), allocation_bytes(), cudaMemcpyDeviceToHost,
                        stream));
}

void Buffer::reserve_snapshot() {
  if (!snapshot_) snapshot_ = allocate(allocation_bytes());
}

void Buffer::take_snapshot(cudaStream_t stream) {
  check(cudaMemcpyAsync(snapshot_.get(), storage_.get(), allocation_bytes(), cudaMemcpyDefault,
                        stream));
}

const std::byte* Buffer::on_device(cudaStream_t stream) {
  if (!mirror_) return storage_.get();
  check(cudaMemcpyAsync(mirror_.get(), storage_.get(), allocation_bytes(), cudaMemcpyHostToDevice,
                        stream));
  return mirror_.get();
}

}  // namespace kernelgate::worker
