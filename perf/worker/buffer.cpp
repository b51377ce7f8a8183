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
  if (layout.rows < 0 || layout.cols < 0 || layout.offset < 0) {
    throw std::runtime_error("the layout of " + spec.name + " has a negative size");
  }
  if (ld < layout.cols) {
    throw std::runtime_error("the layout of " + spec.name + " has an ld below its cols" +
                             (spec.sizes.empty() ? ". " + meaning_of_layout(spec) : ""));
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

std::string meaning_of_layout(const BufferSpec& spec) {
  const std::string numbers = std::to_string(spec.layout.rows) + ", " +
                              std::to_string(spec.layout.cols) + ", " +
                              std::to_string(spec.layout.ld);
  return "The {" + numbers + "} of " + spec.name +
         " means rows, columns and leading dimension; for three sizes write kernelgate::shape(" +
         numbers + ")";
}

Buffer::Buffer(BufferSpec spec, std::size_t number, bool bare)
    : spec_(std::move(spec)),
      number_(number),
      bare_(bare),
      region_(region_of(spec_, number, bare)),
      contents_{.poisoned = spec_.role == Role::output || spec_.role == Role::workspace},
      storage_(allocate(allocation_bytes(), spec_.layout.memory)) {
  if (!is_on_device()) mirror_ = allocate(allocation_bytes());
  if (const auto* drawn = spec_.fill.target<Distribution>()) contents_.distribution = *drawn;
  const double last = contents_.distribution.width - 1;
  if (contents_.distribution.kind == Distribution::Kind::whole &&
      decode(region_.element, encode(region_.element, last)) != last) {
    throw std::runtime_error("the type of " + spec_.name + " cannot hold its largest index");
  }
}

std::size_t Buffer::allocation_bytes() const {
  return static_cast<std::size_t>(region_.size * size_of(region_.element));
}

std::size_t Buffer::matrix_bytes() const {
  return static_cast<std::size_t>(region_.count() * size_of(region_.element));
}

bool Buffer::is_filled_on_host() const {
  return spec_.fill && spec_.fill.target<Distribution>() == nullptr;
}

std::vector<Index> Buffer::sizes() const {
  return spec_.sizes.empty() ? std::vector{region_.rows, region_.cols} : spec_.sizes;
}

Bits Buffer::bits_at(Index position) const {
  const int size = size_of(region_.element);
  Bits bits = 0;
  check(cudaMemcpy(&bits, storage_.get() + position * size, size, cudaMemcpyDefault));
  return bits;
}

void* Buffer::first_element() const {
  return storage_.get() + region_.first * size_of(region_.element);
}

void Buffer::choose_values(std::uint64_t seed) {
  contents_.seed = seed * 64 + number_;
  if (!is_filled_on_host()) return;
  const int size = size_of(region_.element);
  std::vector<std::byte> packed(matrix_bytes());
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

void Buffer::reset(cudaStream_t stream, unsigned poisoned_parts) {
  if (bare_ && contents_.poisoned) return;
  write_allocation(device_side(), region_, contents_, poisoned_parts, stream);
  copy_mirror_to_host(stream);
}

void Buffer::reset_matrix(cudaStream_t stream) {
  write_matrix(device_side(), region_, contents_, stream);
  copy_mirror_to_host(stream);
}

void Buffer::reset_ahead(cudaStream_t stream) {
  if (!is_on_device()) {
    reset_matrix(stream);
  } else if (!contents_.poisoned) {
    const Contents zeros{.distribution = {Distribution::Kind::uniform, 0, 0}};
    write_matrix(storage_.get(), region_, zeros, stream);
  }
}

void Buffer::copy_mirror_to_host(cudaStream_t stream) {
  if (!mirror_) return;
  check(cudaMemcpyAsync(storage_.get(), mirror_.get(), allocation_bytes(), cudaMemcpyDeviceToHost,
                        stream));
}

void Buffer::reserve_snapshot() {
  if (!snapshot_) snapshot_ = allocate(matrix_bytes());
}

void Buffer::take_snapshot(cudaStream_t stream) {
  pack(on_device(stream), region_, snapshot_.get(), stream);
}

const float* Buffer::keep_scale(cudaStream_t stream) {
  if (spec_.tolerance.scale == nullptr) return nullptr;
  const std::size_t bytes = region_.count() * sizeof(float);
  if (!scale_) scale_ = allocate(bytes);
  check(cudaMemcpyAsync(scale_.get(), spec_.tolerance.scale, bytes, cudaMemcpyDefault, stream));
  return reinterpret_cast<const float*>(scale_.get());
}

const std::byte* Buffer::on_device(cudaStream_t stream) {
  if (!mirror_) return storage_.get();
  check(cudaMemcpyAsync(mirror_.get(), storage_.get(), allocation_bytes(), cudaMemcpyHostToDevice,
                        stream));
  return mirror_.get();
}

}  // namespace kernelgate::worker
