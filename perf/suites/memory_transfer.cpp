// SAXPY on data that lives on the host: x and y go up, and y comes back.
#include <algorithm>
#include <vector>

#include "driver_model.hpp"
#include "memory_common.hpp"

namespace kernelgate::memory {
namespace {

constexpr Index transfer_length = Index{1} << 22;
constexpr int transfer_chunks = 4;

struct RoundTrip {
  AxpyArgs<float> host;
  float* x = nullptr;  // on the device
  float* y = nullptr;

  void queue(Index first, Index count, cudaStream_t stream, bool with_kernel = true) const {
    const std::size_t bytes = float_bytes(count);
    check(cudaMemcpyAsync(x + first, host.x + first, bytes, cudaMemcpyHostToDevice, stream));
    check(cudaMemcpyAsync(y + first, host.y + first, bytes, cudaMemcpyHostToDevice, stream));
    if (with_kernel) check(saxpy_vectorized({count, host.a, x + first, y + first}, stream));
    check(cudaMemcpyAsync(host.y + first, y + first, bytes, cudaMemcpyDeviceToHost, stream));
  }
};

AxpyArgs<float> declare_operands(Case& c, Index n, Memory memory) {
  const Layout layout{.cols = n, .memory = memory};
  const AxpyArgs<float> args{n, axpy_factor, c.input<float>("x", layout),
                             c.inout<float>("y", layout, axpy_tolerance)};
  c.bytes(3.0 * static_cast<double>(float_bytes(n)));
  expect_axpy_on_host(c, args);
  return args;
}

RoundTrip declare_round_trip(Case& c, Index n, Memory memory) {
  // A pageable copy blocks the host, and the others must be timed alike to be compared with it.
  c.include_host_time();
  const RoundTrip trip{declare_operands(c, n, memory),
                       static_cast<float*>(c.workspace(float_bytes(n))),
                       static_cast<float*>(c.workspace(float_bytes(n)))};
  // Other programs share the host's memory and the bus, and slow these copies down alike.
  c.reference("copies", driver_version(), [=](cudaStream_t s) { trip.queue(0, n, s, false); });
  return trip;
}

Setup serial_transfer(Memory memory) {
  return [=](Case& c) {
    const RoundTrip trip = declare_round_trip(c, transfer_length, memory);
    c.launch([=](cudaStream_t stream) { trip.queue(0, transfer_length, stream); });
  };
}

Shared<cudaEvent_t> new_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  return {event, cudaEventDestroy};
}

// A stream for each chunk, so that one chunk comes back while the next goes up.
Setup overlapped_transfer(Index n, int chunks) {
  return [=](Case& c) {
    const RoundTrip trip = declare_round_trip(c, n, Memory::pinned);
    std::vector<Shared<cudaStream_t>> sides(static_cast<std::size_t>(chunks));
    std::generate(sides.begin(), sides.end(), new_stream);
    c.launch([=, event = new_event()](cudaStream_t stream) {
      const auto follow = [&](cudaStream_t earlier, cudaStream_t later) {
        check(cudaEventRecord(event.get(), earlier));
        check(cudaStreamWaitEvent(later, event.get()));
      };
      for (int i = 0; i < chunks; ++i) {
        cudaStream_t side = sides[static_cast<std::size_t>(i)].get();
        const Index first = n * i / chunks;
        follow(stream, side);
        trip.queue(first, n * (i + 1) / chunks - first, side);
      }
      for (const auto& side : sides) follow(side.get(), stream);
    });
  };
}

Setup timed_overlap(int chunks) {
  return [=](Case& c) {
    if (device_attribute(cudaDevAttrAsyncEngineCount) < 2) {
      c.unsupported("this card and driver cannot copy in both directions at once");
    }
    overlapped_transfer(transfer_length, chunks)(c);
  };
}

void describe_overlapped(Kernel& k) {
  const std::string label = std::to_string(transfer_length);
  for (const Index n : {5, 1001, 20011}) {
    k.test(std::to_string(n), overlapped_transfer(n, transfer_chunks));
  }
  k.time(label, timed_overlap(transfer_chunks));
  if (!under_wddm()) k.beats("transfer/pinned", label);
  for (const int chunks : {2, 8, 16}) {
    k.sweep("chunks" + std::to_string(chunks) + "/" + label, timed_overlap(chunks));
  }
}

// The kernel alone, for the ratio of copy time to kernel time.
void resident_saxpy(Case& c) {
  const AxpyArgs<float> args = declare_operands(c, transfer_length, Memory::device);
  c.launch([=](cudaStream_t stream) { check(saxpy_vectorized(args, stream)); });
}

const Register pageable_transfer{
    "transfer/pageable",
    [](Kernel& k) { k.time(std::to_string(transfer_length), serial_transfer(Memory::pageable)); }};
const Register pinned_transfer{
    "transfer/pinned",
    [](Kernel& k) { k.time(std::to_string(transfer_length), serial_transfer(Memory::pinned)); }};
const Register chunked_transfer{"transfer/overlapped", describe_overlapped};
const Register no_transfer{"transfer/kernel_only", [](Kernel& k) {
                             k.sweep(std::to_string(transfer_length), resident_saxpy);
                           }};

}  // namespace
}  // namespace kernelgate::memory
