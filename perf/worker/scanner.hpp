// Runs one of the searches or sums of elements.hpp, and waits for what it finds.
#pragma once

#include "worker/elements.hpp"
#include "worker/handles.hpp"

namespace kernelgate::worker {

class Scanner {
 public:
  explicit Scanner(cudaStream_t stream) : stream_(stream), slot_(allocate(sizeof(Finding))) {}

  // `kernel` takes the arguments, and then a Finding and a stream.
  template <class Kernel, class... Arguments>
  Finding operator()(Kernel kernel, const Arguments&... arguments) {
    clear();
    kernel(arguments..., slot(), stream_);
    return read();
  }

  // For searches that add up, or are queued on another stream.
  [[nodiscard]] Finding* slot() const { return reinterpret_cast<Finding*>(slot_.get()); }
  void clear() {
    const Finding none;
    check(cudaMemcpyAsync(slot(), &none, sizeof none, cudaMemcpyHostToDevice, stream_));
  }
  [[nodiscard]] Finding read() const {
    Finding found;
    check(cudaMemcpyAsync(&found, slot(), sizeof found, cudaMemcpyDeviceToHost, stream_));
    check(cudaStreamSynchronize(stream_));
    return found;
  }

 private:
  cudaStream_t stream_;
  Bytes slot_;
};

}  // namespace kernelgate::worker
