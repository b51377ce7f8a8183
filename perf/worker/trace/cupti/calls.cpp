// From the driver's functions to what they mean for order and memory.
#include <algorithm>
#include <optional>
#include <unordered_map>

#include "worker/driver.hpp"
#include "worker/host_timer.hpp"
#include "worker/trace/cupti/library.hpp"
#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {
namespace {

struct Queries {
  KERNELGATE_DRIVER(cuPointerGetAttribute);
  KERNELGATE_DRIVER(cuStreamGetFlags);
};

// Turns one function that has returned into Calls.
struct Reader {
  const Queries& driver;
  const std::function<void(const Call&)>& tell;
  bool per_thread;  // what a null stream means to this variant of the function
  double us;

  [[nodiscard]] StreamId id_of(CUstream stream) const {
    if (stream == nullptr) return per_thread ? per_thread_stream : default_stream;
    unsigned flags = 0;
    if (stream != CU_STREAM_LEGACY && stream != CU_STREAM_PER_THREAD)
      driver.cuStreamGetFlags(stream, &flags);
    return {reinterpret_cast<std::uintptr_t>(stream), (flags & CU_STREAM_NON_BLOCKING) == 0};
  }

  // Zero for pageable memory.
  [[nodiscard]] unsigned type_of(CUdeviceptr address) const {
    unsigned type = 0;
    driver.cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
    return type;
  }

  void queue(Call::Kind kind, CUstream stream, const void* event = nullptr) const {
    tell({kind, id_of(stream), reinterpret_cast<std::uintptr_t>(event)});
  }
  void wait(Call::Kind kind, StreamId stream = {}, const void* event = nullptr) const {
    tell({kind, stream, reinterpret_cast<std::uintptr_t>(event), 0, {}, us});
  }
  void copy(CUstream stream, bool waits) const {
    queue(Call::work, stream);
    if (waits) wait(Call::wait_for_stream, id_of(stream));
  }
  void upload(std::size_t bytes) const {
    // Constants, as cudaMemcpyToSymbol sends them, travel with the command and need no wait.
    constexpr std::size_t most_inline_bytes = std::size_t{64} << 10;
    if (bytes > most_inline_bytes) return copy(nullptr, true);
    tell({.kind = Call::other, .forbidden = "cudaMemcpy"});
  }
  void copy_any(CUdeviceptr to, CUdeviceptr from, std::size_t bytes) const {
    const bool to_device = type_of(to) == CU_MEMORYTYPE_DEVICE;
    if (to_device && type_of(from) != CU_MEMORYTYPE_DEVICE) return upload(bytes);
    copy(nullptr, !to_device);
  }
  template <class Description>
  void copy_pitched(const Description& d) const {
    copy(nullptr, d.dstMemoryType == CU_MEMORYTYPE_HOST || d.srcMemoryType == CU_MEMORYTYPE_HOST);
  }
  // The driver's time depends on what else has been allocated, so it is not the launcher's own.
  void allocate(std::uintptr_t address, std::size_t bytes, std::string_view forbidden = {}) const {
    tell({Call::allocate, {}, address, bytes, forbidden, forbidden.empty() ? 0 : us});
  }
  void release(std::uintptr_t address, std::string_view forbidden = {}) const {
    tell({Call::release, {}, address, 0, forbidden});
  }
  // cudaFree(nullptr) does nothing.
  void release_after_wait(std::uintptr_t address, std::string_view name) const {
    if (address == 0) return;
    release(address, name);
    wait(Call::wait_for_device);
  }
};

Call::Kind kind_of(const CUlaunchConfig& launch) {
  const auto overlaps = [](const CUlaunchAttribute& attribute) {
    return attribute.id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION &&
           attribute.value.programmaticStreamSerializationAllowed != 0;
  };
  return std::any_of(launch.attrs, launch.attrs + launch.numAttrs, overlaps) ? Call::work
                                                                             : Call::kernel;
}

std::size_t bytes_of(const CUDA_ARRAY3D_DESCRIPTOR& array) {
  const CUarray_format format = array.Format;
  const bool wide = format == CU_AD_FORMAT_FLOAT || format == CU_AD_FORMAT_SIGNED_INT32 ||
                    format == CU_AD_FORMAT_UNSIGNED_INT32;
  const bool narrow = format == CU_AD_FORMAT_SIGNED_INT8 || format == CU_AD_FORMAT_UNSIGNED_INT8;
  const std::size_t elements =
      array.Width * std::max<std::size_t>(array.Height, 1) * std::max<std::size_t>(array.Depth, 1);
  return elements * array.NumChannels * (wide ? 4 : narrow ? 1 : 2);
}

// "cuMemcpyHtoD_v2_ptds" gives "cuMemcpyHtoD".
std::string_view stem_of(std::string_view name) { return name.substr(0, name.find('_')); }

using Read = void (*)(const Reader&, const void* parameters);

// In `action`, `r` is the Reader and `p` the function's parameters.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ON(function, action)                                                               \
  {                                                                                        \
    stem_of(#function), [](const Reader& r, const void* parameters) {                      \
      [[maybe_unused]] const auto& p = *static_cast<const function##_params*>(parameters); \
      action;                                                                              \
    }                                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

const std::unordered_map<std::string_view, Read> readers{
    ON(cuLaunchKernel, r.queue(Call::kernel, p.hStream)),
    ON(cuLaunchKernelEx, r.queue(kind_of(*p.config), p.config->hStream)),
    ON(cuLaunchCooperativeKernel, r.queue(Call::kernel, p.hStream)),
    ON(cuGraphLaunch, r.queue(Call::graph, p.hStream)),

    ON(cuMemsetD8_v2, r.queue(Call::work, nullptr)),
    ON(cuMemsetD16_v2, r.queue(Call::work, nullptr)),
    ON(cuMemsetD32_v2, r.queue(Call::work, nullptr)),
    ON(cuMemsetD2D8_v2, r.queue(Call::work, nullptr)),
    ON(cuMemsetD8Async, r.queue(Call::work, p.hStream)),
    ON(cuMemsetD16Async, r.queue(Call::work, p.hStream)),
    ON(cuMemsetD32Async, r.queue(Call::work, p.hStream)),
    ON(cuMemsetD2D8Async, r.queue(Call::work, p.hStream)),

    ON(cuMemcpy, r.copy_any(p.dst, p.src, p.ByteCount)),
    ON(cuMemcpyPeer, r.copy(nullptr, false)),
    ON(cuMemcpyHtoD_v2, r.upload(p.ByteCount)),
    ON(cuMemcpyDtoH_v2, r.copy(nullptr, true)),
    ON(cuMemcpyDtoD_v2, r.copy(nullptr, false)),
    ON(cuMemcpy2D_v2, r.copy_pitched(*p.pCopy)),
    ON(cuMemcpy2DUnaligned_v2, r.copy_pitched(*p.pCopy)),
    ON(cuMemcpy3D_v2, r.copy_pitched(*p.pCopy)),
    ON(cuMemcpyAsync, r.copy(p.hStream, r.type_of(p.dst) == 0)),
    ON(cuMemcpyHtoDAsync_v2, r.copy(p.hStream, false)),
    ON(cuMemcpyDtoHAsync_v2,
       r.copy(p.hStream, r.type_of(reinterpret_cast<CUdeviceptr>(p.dstHost)) == 0)),
    ON(cuMemcpyDtoDAsync_v2, r.copy(p.hStream, false)),
    ON(cuMemcpy2DAsync_v2, r.copy(p.hStream, false)),
    ON(cuMemcpy3DAsync_v2, r.copy(p.hStream, false)),
    ON(cuMemcpyPeerAsync, r.copy(p.hStream, false)),

    ON(cuEventRecord, r.queue(Call::record, p.hStream, p.hEvent)),
    ON(cuEventRecordWithFlags, r.queue(Call::record, p.hStream, p.hEvent)),
    ON(cuStreamWaitEvent, r.queue(Call::await_event, p.hStream, p.hEvent)),
    ON(cuLaunchHostFunc, r.queue(Call::signal, p.hStream)),
    ON(cuStreamAddCallback, r.queue(Call::signal, p.hStream)),
    ON(cuStreamWriteValue32_v2, r.queue(Call::signal, p.stream)),
    ON(cuStreamWaitValue32_v2, r.queue(Call::signal, p.stream)),
    ON(cuStreamWriteValue64_v2, r.queue(Call::signal, p.stream)),
    ON(cuStreamWaitValue64_v2, r.queue(Call::signal, p.stream)),
    ON(cuStreamBatchMemOp_v2, r.queue(Call::signal, p.stream)),

    ON(cuStreamSynchronize, r.wait(Call::wait_for_stream, r.id_of(p.hStream))),
    ON(cuEventSynchronize, r.wait(Call::wait_for_event, {}, p.hEvent)),
    ON(cuStreamQuery, r.queue(Call::found_stream_done, p.hStream)),
    ON(cuEventQuery,
       r.tell({Call::found_event_done, {}, reinterpret_cast<std::uintptr_t>(p.hEvent)})),
    {"cuCtxSynchronize", [](const Reader& r, const void*) { r.wait(Call::wait_for_device); }},

    ON(cuMemAlloc_v2, r.allocate(*p.dptr, p.bytesize, "cudaMalloc")),
    ON(cuMemAllocPitch_v2, r.allocate(*p.dptr, *p.pPitch* p.Height, "cudaMallocPitch")),
    ON(cuMemAllocManaged, r.allocate(*p.dptr, p.bytesize, "cudaMallocManaged")),
    ON(cuMemAllocAsync, r.allocate(*p.dptr, p.bytesize)),
    ON(cuMemAllocFromPoolAsync, r.allocate(*p.dptr, p.bytesize)),
    ON(cuMemCreate, r.allocate(*p.handle, p.size, "cuMemCreate")),
    ON(cuArray3DCreate_v2, r.allocate(reinterpret_cast<std::uintptr_t>(*p.pHandle),
                                      bytes_of(*p.pAllocateArray), "cudaMallocArray")),
    ON(cuArrayDestroy, r.release(reinterpret_cast<std::uintptr_t>(p.hArray), "cudaFreeArray")),
    ON(cuMemFree_v2, r.release_after_wait(p.dptr, "cudaFree")),
    ON(cuMemFreeHost, r.release_after_wait(reinterpret_cast<std::uintptr_t>(p.p), "cudaFreeHost")),
    ON(cuMemFreeAsync, r.release(p.dptr)),
    ON(cuMemRelease, r.release(p.handle)),
};

#undef ON

}  // namespace

void trace_calls(const std::function<void()>& work,
                 const std::function<void(const Call&)>& listener) {
  static const Queries queries;
  int captures = 0;
  const auto on_call = [&](CUpti_CallbackId /*id*/, const void* data) {
    thread_local HostTimer entered;
    thread_local bool listening = false;
    if (listening) return;
    const auto& call = *static_cast<const CUpti_CallbackData*>(data);
    if (call.callbackSite == CUPTI_API_ENTER) {
      entered = {};
      return;
    }
    const std::string_view name = call.functionName;
    // What the launcher captures does not run, and even a question about its stream would end that.
    if (name.starts_with("cuStreamBeginCapture")) ++captures;
    if (name.starts_with("cuStreamEndCapture")) {
      --captures;
      listener({.kind = Call::other, .forbidden = "cudaStreamBeginCapture"});
    }
    const auto reader = readers.find(stem_of(name));
    if (captures > 0 || reader == readers.end()) return;
    if (*static_cast<const CUresult*>(call.functionReturnValue) != CUDA_SUCCESS) return;
    const bool per_thread = name.ends_with("_ptsz") || name.ends_with("_ptds");
    listening = true;
    reader->second({queries, listener, per_thread, entered.us()}, call.functionParams);
    listening = false;
  };
  const std::optional<Subscription> subscription = try_to_subscribe(on_call);
  work();
}

}  // namespace kernelgate::worker
