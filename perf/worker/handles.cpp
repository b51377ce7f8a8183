#include "worker/handles.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <string>
#include <thread>
#include <vector>

namespace kernelgate {

void check(cudaError_t status, const char* file, int line) {
  if (status == cudaSuccess) return;
  const std::string path = file;
  throw std::runtime_error(
      std::string(cudaGetErrorName(status)) + ": " + cudaGetErrorString(status) + " (" +
      path.substr(path.find_last_of("/\\") + 1) + ":" + std::to_string(line) + ")");
}

namespace worker {

OverLimit shortage_of(std::size_t bytes) {
  cudaGetLastError();
  return OverLimit{"needs a further " + std::to_string((bytes >> 20) + 1) +
                   " MiB, which are not free"};
}

// Windows grants more than is free and pages it, which would time the PCIe bus.
void require_free(std::size_t bytes) {
  // Asking costs too much to do for every small buffer.
  if (bytes < (std::size_t{64} << 20)) return;
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  if (bytes > free) throw shortage_of(bytes);
}

void rethrow_if_crashed() {
  cudaGetLastError();
  if (cudaDeviceSynchronize() != cudaSuccess) throw;
}

Bytes allocate(std::size_t bytes, Memory memory) {
  static constexpr std::align_val_t alignment{256};
  bytes = std::max<std::size_t>(bytes, 1);
  void* pointer = nullptr;
  if (memory == Memory::pageable) {
    pointer = ::operator new(bytes, alignment, std::nothrow);
    if (pointer == nullptr) throw shortage_of(bytes);
    return {static_cast<std::byte*>(pointer),
            [](std::byte* p) { ::operator delete(p, alignment); }};
  }
  if (memory == Memory::device) require_free(bytes);
  const bool pinned = memory == Memory::pinned;
  const cudaError_t status = pinned ? cudaMallocHost(&pointer, bytes) : cudaMalloc(&pointer, bytes);
  if (status == cudaErrorMemoryAllocation) throw shortage_of(bytes);
  check(status);
  if (pinned) return {static_cast<std::byte*>(pointer), [](std::byte* p) { cudaFreeHost(p); }};
  return {static_cast<std::byte*>(pointer), [](std::byte* p) { cudaFree(p); }};
}

Bytes download(const void* data, std::size_t bytes) {
  Bytes copy = allocate(bytes, Memory::pageable);
  // The first touch of each page costs far more than the copy, and the driver does it on one core.
  constexpr std::size_t least_per_thread = std::size_t{16} << 20;
  const std::size_t threads =
      std::min<std::size_t>(bytes / least_per_thread, std::thread::hardware_concurrency());
  std::vector<std::jthread> touching;
  for (std::size_t i = 0; i < threads; ++i) {
    const std::size_t share = bytes / threads;
    touching.emplace_back(
        [first = copy.get() + i * share, share] { std::memset(first, 0, share); });
  }
  touching.clear();
  check(cudaMemcpy(copy.get(), data, bytes, cudaMemcpyDefault));
  return copy;
}

Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  return {event, cudaEventDestroy};
}

}  // namespace worker
}  // namespace kernelgate
