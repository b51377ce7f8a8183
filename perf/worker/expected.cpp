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
      if (std::less{}(byte, start) || !std::less{}(byte, start + size)) continue;
      if (!copies_.contains(&buffer)) copies_.emplace(&buffer, download(start, size));
      return copies_.at(&buffer).get() + (byte - start);
    }
    throw std::runtime_error("host() was given a pointer outside the case's buffers");
  }

  const std::vector<Buffer>& buffers_;
  mutable std::map<const Buffer*, Bytes> copies_;
};

}  // namespace

void write_expected(Case::State& c, cudaStream_t stream) {
  for (Buffer& buffer : c.buffers) {
    if (buffer.is_result()) buffer.reset_matrix(stream);
  }
  // An `expect` may use the host or another stream, so it gets a GPU at rest.
  check(cudaDeviceSynchronize());
  if (c.expect) run_launch(c.expect, stream);
  check(cudaDeviceSynchronize());
  if (!c.expect_on_host) return;
  const HostCopies host(c.buffers);
  c.expect_on_host(host);
  host.upload();
  check(cudaDeviceSynchronize());
}

}  // namespace kernelgate::worker
