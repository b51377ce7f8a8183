#include "worker/expected.hpp"

#include <functional>
#include <map>

namespace kernelgate::worker {
namespace {

// Copies a buffer to the host when it is first asked for.
class HostCopies final : public Host {
 public:
  explicit HostCopies(const std::vector<Buffer>& buffers) : buffers_(buffers) {}

  void upload() const {
    for (const auto& [buffer, copy] : copies_) {
      if (buffer->spec().role == Role::input) continue;
      check(cudaMemcpy(buffer->allocation(), copy.get(), buffer->allocation_bytes(),
                       cudaMemcpyDefault));
    }
  }

 private:
  void* copy_of(const void* pointer) const override {
    const auto* byte = static_cast<const std::byte*>(pointer);
    for (const Buffer& buffer : buffers_) {
      const std::byte* start = buffer.allocation();
      const std::size_t size = buffer.allocation_bytes();
      if (std::less{}(byte, start) || std::less{}(start + size, byte)) continue;
      if (!copies_.contains(&buffer)) copies_.emplace(&buffer, download(start, size));
      return copies_.at(&buffer).get() + (byte - start);
    }
    throw std::runtime_error("host() was given a pointer outside the case's buffers");
  }

  const std::vector<Buffer>& buffers_;
  mutable std::map<const Buffer*, Bytes> copies_;
};

void write_results(Case::State& c, const Launch& write, cudaStream_t stream) {
  for (Buffer& buffer : c.buffers) {
    if (buffer.is_result() || buffer.is_updated_in_place()) buffer.reset_matrix(stream);
  }
  // An `expect` may use the host or another stream, so it gets a GPU at rest.
  check(cudaDeviceSynchronize());
  if (write) run_launch(write, stream);
  check(cudaDeviceSynchronize());
}

}  // namespace

void write_reference_results(Case::State& c, cudaStream_t stream) {
  write_results(c, c.library.reference_results, stream);
}

void write_expected(Case::State& c, cudaStream_t stream) {
  write_results(c, c.expect, stream);
  if (!c.expect_on_host) return;
  const HostCopies host(c.buffers);
  c.expect_on_host(host);
  host.upload();
  check(cudaDeviceSynchronize());
}

bool passes_check(const Case::State& c) { return !c.accepts || c.accepts(HostCopies(c.buffers)); }

NearbyAnswers::NearbyAnswers(Case::State& c, cudaStream_t stream, bool through_setup)
    : case_(c), stream_(stream), through_setup_(through_setup) {
  for (Buffer& buffer : c.buffers) {
    if (buffer.is_result()) originals_.emplace(&buffer, buffer.packed_copy(stream));
  }
}

bool NearbyAnswers::write(const Perturbation& perturbation) try {
  // An `expect` can be slow, so each gets a deadline of its own.
  case_.enter(case_.stage);
  if (!write_inputs(perturbation)) return false;
  write_expected(case_, stream_);
  return true;
} catch (const std::exception&) {
  rethrow_if_crashed();
  return false;
}

const std::byte* NearbyAnswers::original(const Buffer& result) const {
  return originals_.at(&result).get();
}

void NearbyAnswers::restore() {
  if (!write_inputs({})) throw std::runtime_error("the setup failed when it ran again");
  for (Buffer& buffer : case_.buffers) {
    if (buffer.is_result()) buffer.unpack(original(buffer), stream_);
  }
}

bool NearbyAnswers::write_inputs(const Perturbation& perturbation) {
  for (Buffer& buffer : case_.buffers) {
    buffer.perturb(perturbation);
    if (buffer.spec().role == Role::input) buffer.reset_matrix(stream_);
  }
  return !through_setup_ || case_.follow_values();
}

}  // namespace kernelgate::worker
