#include "worker/buffer.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "worker/pattern.hpp"

namespace kernelgate::worker {
namespace {

// By this much of its start, a Fill is taken to give what it gave before.
constexpr std::size_t head_bytes = 64 << 10;

Index span_of(Index rows, Index cols, Index ld) {
  return rows == 0 || cols == 0 ? 0 : (rows - 1) * ld + cols;
}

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
  const Index span = span_of(layout.rows, layout.cols, ld);
  const Index first = guard + layout.offset;
  return {spec.element,
          layout.rows,
          layout.cols,
          ld,
          first,
          first + span + guard,
          poison_of(spec.element, number)};
}

bool has_same_memory(const BufferSpec& one, const BufferSpec& other) {
  const auto parts = [](const BufferSpec& spec) {
    const auto& [rows, cols, ld, offset, memory] = spec.layout;
    return std::tuple(spec.role, spec.element, rows, cols, ld, offset, memory);
  };
  return parts(one) == parts(other);
}

Bits converted(const GivenValues& given, Index index, const BufferSpec& spec) {
  const Bits bits = load(given.bytes->data(), given.element, index);
  if (given.element == spec.element) return bits;
  const double value = decode(given.element, bits);
  if (is_integer(spec.element) && decode(spec.element, encode(spec.element, value)) != value)
    throw std::runtime_error("the type of " + spec.name + " cannot hold all of its values");
  return encode(spec.element, value);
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

Buffer::Buffer(BufferSpec spec, std::size_t number, Surroundings surroundings)
    : spec_(std::move(spec)),
      number_(number),
      bare_(surroundings == Surroundings::bare),
      region_(region_of(spec_, number, bare_)),
      contents_{.poisoned = spec_.role == Role::output || spec_.role == Role::workspace} {
  if (surroundings >= Surroundings::unmapped && is_on_device())
    pages_ = Pages::take(allocation_bytes());
  if (pages_ && surroundings == Surroundings::scratch) pages_->map_margins();
  if (!pages_) storage_ = allocate(allocation_bytes(), spec_.layout.memory);
  allocation_ = pages_ ? pages_->begin() : storage_.get();
  if (!is_on_device()) mirror_ = allocate(allocation_bytes());
  if (const auto* drawn = spec_.fill.target<Distribution>()) contents_.distribution = *drawn;
  const double last = contents_.distribution.width - 1;
  if (contents_.distribution.kind == Distribution::Kind::whole &&
      decode(region_.element, encode(region_.element, last)) != last) {
    throw std::runtime_error("the type of " + spec_.name + " cannot hold its largest index");
  }
}

bool Buffer::redeclare(BufferSpec spec, Position position) {
  if (!has_same_memory(spec_, spec)) return false;
  spec_ = std::move(spec);
  is_scratch_ = false;
  if (std::exchange(is_kept_, false)) contents_.values = nullptr;
  const auto* drawn = spec_.fill.target<Distribution>();
  if (drawn != nullptr && !ignores_fill_) contents_.distribution = *drawn;
  if (is_filled_on_host()) upload_values(/*may_keep=*/true);
  // The pointer of an empty buffer would lie outside its pages, which libraries refuse.
  if (!pages_ || region_.count() == 0) return true;

  const Bits poison = region_.poison;
  region_ = region_of(spec_, number_, bare_);
  region_.poison = poison;
  allocation_ = pages_->begin();
  const Index guard = region_.first - spec_.layout.offset;
  if (position == Position::guarded) return true;
  region_.size -= guard;
  if (position == Position::at_start) {
    region_.first -= guard;
    return true;
  }
  // cuBLAS refuses a workspace with less.
  const bool aligned = position == Position::at_aligned_end || spec_.role == Role::workspace;
  const Index step = (aligned ? 256 : 32) / size_of(region_.element);
  // A kernel may load its last row whole, as it could from cudaMallocPitch.
  region_.size += std::min(region_.ld - region_.cols, guard / 2);
  region_.size = (region_.size + step - 1) / step * step;
  allocation_ = pages_->end() - allocation_bytes();
  return true;
}

void Buffer::set_poison(std::optional<LargePoison> large) {
  // In one byte, a large number is a likely result.
  const int size = size_of(region_.element);
  region_.poison = poison_of(region_.element, number_);
  // Each buffer has its own, so that a poison which was read is not taken for an unwritten one.
  if (large && size > 1) region_.poison = repeated(*large, size) ^ (number_ % 64 + 1);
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

bool Buffer::is_unbounded() const {
  const auto* drawn = spec_.fill.target<Distribution>();
  const bool has_range =
      spec_.fill && (drawn == nullptr || drawn->kind != Distribution::Kind::normal);
  return !contents_.poisoned && !is_integer(region_.element) && !has_range && !is_kept_;
}

std::string Buffer::name_at(unsigned long long position) const {
  return element_name(spec_.name, sizes(), region_.index_at(position));
}

std::vector<Index> Buffer::sizes() const {
  return spec_.sizes.empty() ? std::vector{region_.rows, region_.cols} : spec_.sizes;
}

Bits Buffer::bits_at(Index position) const {
  const int size = size_of(region_.element);
  Bits bits = 0;
  check(cudaMemcpy(&bits, allocation_ + position * size, size, cudaMemcpyDefault));
  return bits;
}

void* Buffer::first_element() const {
  return allocation_ + region_.first * size_of(region_.element);
}

std::span<std::byte> Buffer::span() const {
  const Index elements = span_of(region_.rows, region_.cols, region_.ld);
  return {static_cast<std::byte*>(first_element()),
          static_cast<std::size_t>(elements * size_of(region_.element))};
}

void Buffer::set_seed(std::uint64_t seed) { contents_.seed = seed * 64 + number_; }

void Buffer::choose_values(std::uint64_t seed) {
  set_seed(seed);
  if (is_filled_on_host()) upload_values();
}

void Buffer::draw_from(const Distribution& distribution) {
  contents_.distribution = distribution;
  ignores_fill_ = true;
}

void Buffer::perturb(const Perturbation& perturbation) {
  if (contents_.distribution.kind != Distribution::Kind::whole)
    contents_.perturbation = perturbation;
}

void Buffer::keep_contents() {
  check(cudaDeviceSynchronize());
  if (!values_) values_ = allocate(matrix_bytes());
  pack(on_device(cudaStreamLegacy), region_, values_.get(), cudaStreamLegacy);
  check(cudaStreamSynchronize(cudaStreamLegacy));
  contents_.values = values_.get();
  is_kept_ = true;
}

void Buffer::upload_values(bool may_keep) {
  const int size = size_of(region_.element);
  const auto* given = spec_.fill.target<GivenValues>();
  const Index count = given != nullptr ? std::ssize(*given->bytes) / size_of(given->element) : 0;
  if (given != nullptr && count != region_.count()) {
    throw std::runtime_error(spec_.name + " has " + std::to_string(region_.count()) +
                             " elements, but was given " + std::to_string(count) + " values");
  }
  std::vector<std::byte> packed;
  packed.reserve(matrix_bytes());
  for (Index row = 0, i = 0; row < region_.rows; ++row) {
    for (Index col = 0; col < region_.cols; ++col, ++i) {
      const Bits bits =
          given != nullptr
              ? converted(*given, i, spec_)
              : encode(region_.element, spec_.fill(row, col, random_at(contents_.seed, i)));
      const auto* first = reinterpret_cast<const std::byte*>(&bits);
      packed.insert(packed.end(), first, first + size);
      if (packed.size() != head_bytes || given != nullptr) continue;
      // A Setup may make its data anew, but a large Fill is too slow to run again for nothing.
      if (std::exchange(head_, packed) == packed && may_keep && head_seed_ == contents_.seed)
        return;
      head_seed_ = contents_.seed;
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
    write_matrix(allocation_, region_, zeros, stream);
  }
}

void Buffer::copy_mirror_to_host(cudaStream_t stream) {
  if (!mirror_) return;
  check(cudaMemcpyAsync(allocation_, mirror_.get(), allocation_bytes(), cudaMemcpyDeviceToHost,
                        stream));
}

Bytes Buffer::packed_copy(cudaStream_t stream) {
  Bytes copy = allocate(matrix_bytes());
  pack(on_device(stream), region_, copy.get(), stream);
  check(cudaStreamSynchronize(stream));
  return copy;
}

void Buffer::unpack(const std::byte* packed, cudaStream_t stream) {
  write_matrix(device_side(), region_, {.values = packed}, stream);
  copy_mirror_to_host(stream);
  check(cudaStreamSynchronize(stream));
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
  if (!mirror_) return allocation_;
  check(cudaMemcpyAsync(mirror_.get(), allocation_, allocation_bytes(), cudaMemcpyHostToDevice,
                        stream));
  return mirror_.get();
}

}  // namespace kernelgate::worker
