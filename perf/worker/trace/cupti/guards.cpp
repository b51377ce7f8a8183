// Guard bands for the memory that a launch allocates itself.
#include <algorithm>
#include <map>

#include "worker/driver.hpp"
#include "worker/trace/cupti/library.hpp"
#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {
namespace {

// A row too many of most tensors starts within this, and any longer overrun crosses it.
constexpr std::size_t guard_bytes = std::size_t{64} << 10;

struct Allocator {
  KERNELGATE_DRIVER(cuCtxSynchronize);
  KERNELGATE_DRIVER(cuMemAlloc);
  KERNELGATE_DRIVER(cuMemFree);
  KERNELGATE_DRIVER(cuMemcpyDtoH);
  KERNELGATE_DRIVER(cuMemsetD32);
};

class Guards {
 public:
  explicit Guards(std::uint32_t poison) : poison_(poison) {}

  // The caller has yet to see `address`, so a longer block can take its place. It will free that by
  // its start, which leaves no room for a guard band in front.
  void lengthen(CUdeviceptr& address, std::size_t bytes) {
    const std::size_t words = (bytes + guard_bytes) / sizeof poison_ + 1;
    CUdeviceptr longer = 0;
    if (driver_.cuMemAlloc(&longer, words * sizeof poison_) != CUDA_SUCCESS) return;
    driver_.cuMemFree(std::exchange(address, longer));
    driver_.cuMemsetD32(longer, poison_, words);
    driver_.cuCtxSynchronize();  // it may be used on any stream
    bytes_at_[longer] = bytes;
    live_bytes_ += bytes;
    found_.peak_bytes = std::max(found_.peak_bytes, live_bytes_);
  }

  void release(CUdeviceptr address) {
    const auto block = bytes_at_.extract(address);
    if (!block) return;
    live_bytes_ -= block.mapped();
    inspect(address, block.mapped());
  }

  GuardedAllocations finish() {
    for (const auto& [address, bytes] : bytes_at_) inspect(address, bytes);
    return found_;
  }

 private:
  void inspect(CUdeviceptr address, std::size_t bytes) {
    std::vector<std::uint8_t> guard(guard_bytes);
    driver_.cuCtxSynchronize();
    if (driver_.cuMemcpyDtoH(guard.data(), address + bytes, guard_bytes) != CUDA_SUCCESS) return;
    for (std::size_t offset = bytes; offset < bytes + guard_bytes && !found_.overrun; ++offset) {
      const auto poison = static_cast<std::uint8_t>(poison_ >> (8 * (offset % sizeof poison_)));
      if (guard[offset - bytes] != poison) found_.overrun = {address, bytes, offset};
    }
  }

  Allocator driver_;
  std::uint32_t poison_;
  std::map<CUdeviceptr, std::size_t> bytes_at_;
  std::size_t live_bytes_ = 0;
  GuardedAllocations found_;
};

}  // namespace

GuardedAllocations guard_allocations(const std::function<void()>& work, std::uint32_t poison) {
  Guards guards(poison);
  bool is_own_call = false;  // one thread at a time is in a handler
  const auto on_call = [&](CUpti_CallbackId id, const void* data) {
    if (std::exchange(is_own_call, true)) return;
    const auto& call = *static_cast<const CUpti_CallbackData*>(data);
    const bool returns = call.callbackSite == CUPTI_API_EXIT;
    if (id == CUPTI_DRIVER_TRACE_CBID_cuMemFree_v2 && !returns) {
      guards.release(static_cast<const cuMemFree_v2_params*>(call.functionParams)->dptr);
    } else if (id == CUPTI_DRIVER_TRACE_CBID_cuMemAlloc_v2 && returns &&
               *static_cast<const CUresult*>(call.functionReturnValue) == CUDA_SUCCESS) {
      const auto& asked = *static_cast<const cuMemAlloc_v2_params*>(call.functionParams);
      guards.lengthen(*asked.dptr, asked.bytesize);
    }
    is_own_call = false;
  };
  {
    const std::optional<Subscription> subscription = try_to_subscribe(on_call);
    work();
  }
  return guards.finish();
}

}  // namespace kernelgate::worker
