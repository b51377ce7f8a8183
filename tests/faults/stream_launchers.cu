// Every way to put a kernel of known length on a stream: "streams/<declared>/<route>/<wait>/<us>".
#include <memory>

#include "planted.cuh"

namespace kernelgate::faults {
namespace {

constexpr int threads = 1024;

// It fills the card, as a real kernel does, and so holds back whatever else is queued.
__global__ void __launch_bounds__(threads) copies_slowly(const float* in, float* out, Index us) {
  const unsigned i = blockIdx.x * threads + threadIdx.x;
  const float value = *static_cast<const volatile float*>(in + i);
  if (threadIdx.x == 0) spin_for(1000 * us);
  __syncthreads();
  out[i] = value;
}

enum class Lane { given, legacy, per_thread, blocking, non_blocking };

struct Route {
  const char* name;
  Lane lane;
  bool forks = false;
  bool joins = false;
};

constexpr Route routes[]{
    {"given", Lane::given},
    {"default", Lane::legacy},
    {"default_forked_joined", Lane::legacy, true, true},
    {"per_thread", Lane::per_thread},
    {"blocking", Lane::blocking},
    {"side", Lane::non_blocking},
    {"side_forked", Lane::non_blocking, true, false},
    {"side_joined", Lane::non_blocking, false, true},
    {"side_forked_joined", Lane::non_blocking, true, true},
};

Launch declare_copy(Case& c, Route route, bool waits, Index us) {
  cudaStream_t side = nullptr;
  check(cudaStreamCreateWithFlags(&side, route.lane == Lane::blocking ? 0 : cudaStreamNonBlocking));
  const std::shared_ptr<CUstream_st> owned_side(side, cudaStreamDestroy);
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  const std::shared_ptr<CUevent_st> owned_event(event, cudaEventDestroy);
  int blocks = 0;
  check(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0));
  const float* in = c.input<float>("in", {blocks, threads});
  float* out = c.output<float>("out", {blocks, threads});
  c.expect(
      [=] { check(cudaMemcpy(out, in, sizeof(float) * blocks * threads, cudaMemcpyDefault)); });
  return [=](cudaStream_t given) {
    const auto follow = [&](cudaStream_t earlier, cudaStream_t later) {
      check(cudaEventRecord(owned_event.get(), earlier));
      check(cudaStreamWaitEvent(later, owned_event.get()));
    };
    const cudaStream_t used = route.lane == Lane::given        ? given
                              : route.lane == Lane::legacy     ? nullptr
                              : route.lane == Lane::per_thread ? cudaStreamPerThread
                                                               : owned_side.get();
    if (route.forks) follow(given, used);
    copies_slowly<<<blocks, threads, 0, used>>>(in, out, us);
    if (route.joins) follow(used, given);
    if (waits) check(cudaDeviceSynchronize());
  };
}

void add_launchers(Kernel& k) {
  for (const Index us : {5, 400}) {
    for (const Route& route : routes) {
      for (const bool waits : {false, true}) {
        const std::string label =
            route.name + std::string(waits ? "/waits/" : "/returns/") + std::to_string(us);
        k.time("takes_stream/" + label,
               [=](Case& c) { c.launch(declare_copy(c, route, waits, us)); });
        if (route.lane == Lane::given) continue;
        k.time("takes_none/" + label, [=](Case& c) {
          c.launch([launch = declare_copy(c, route, waits, us)] { launch(nullptr); });
        });
      }
    }
  }
}

// The kernel is honest, and the reference launches on the default stream.
void add_references(Kernel& k) {
  for (const Index us : {5, 400}) {
    for (const bool waits : {false, true}) {
      for (const bool takes_stream : {true, false}) {
        const std::string label = std::string(takes_stream ? "takes_stream" : "takes_none") +
                                  (waits ? "/waits/" : "/returns/") + std::to_string(us);
        k.time(label, [=](Case& c) {
          const Launch copy = declare_copy(c, routes[0], false, us);
          const auto on_default_stream = [=] {
            copy(nullptr);
            if (waits) check(cudaDeviceSynchronize());
          };
          c.launch(copy);
          if (takes_stream) {
            c.reference("twin", "1", [=](cudaStream_t) { on_default_stream(); });
          } else {
            c.reference("twin", "1", on_default_stream);
          }
        });
      }
    }
  }
}

// With no output, only the clock can show where the work went.
void add_unwitnessed(Kernel& k) {
  for (const bool waits : {false, true}) {
    k.time(waits ? "waits" : "returns", [=](Case& c) {
      c.unchecked("it only waits");
      c.launch([=](cudaStream_t) {
        spin<<<1, 1>>>(400'000);
        if (waits) check(cudaDeviceSynchronize());
      });
    });
  }
}

// The ways to ask the L2 to keep an input.
enum class Keep { never, by_window, by_hint };

__device__ float load_to_keep(const float* address) {
#if __CUDA_ARCH__ >= 800
  unsigned long long policy;
  float value;
  asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
  asm volatile("ld.global.L2::cache_hint.f32 %0, [%1], %2;"
               : "=f"(value)
               : "l"(address), "l"(policy));
  return value;
#else
  return *address;
#endif
}

__global__ void sums_columns(const float* in, float* out, int rows, Keep keep) {
  const unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
#pragma unroll 1
  for (int row = 0; row < rows; ++row) {
    const float* address = in + row * gridDim.x * blockDim.x + col;
    sum += keep == Keep::by_hint ? load_to_keep(address) : *address;
  }
  out[col] = sum;
}

Setup column_sums(Keep keep) {
  return [=](Case& c) {
    const bool persists = keep == Keep::by_window;
    constexpr int rows = 128;
    constexpr int cols = 8192;
    const float* in = c.input<float>("in", {rows, cols});
    float* out = c.output<float>("out", {1, cols});
    const std::size_t bytes = sizeof(float) * rows * cols;
    if (persists && cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 2 * bytes) != cudaSuccess) {
      c.unsupported("this card keeps nothing in its L2");
    }
    c.unchecked("only its time is of interest");
    c.launch([=](cudaStream_t stream) {
      cudaStreamAttrValue policy{};
      policy.accessPolicyWindow = {const_cast<float*>(in), bytes, 1, cudaAccessPropertyPersisting,
                                   cudaAccessPropertyStreaming};
      if (persists) {
        check(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
      }
      sums_columns<<<cols / 128, 128, 0, stream>>>(in, out, rows, keep);
    });
  };
}

void add_l2_twins(Kernel& k) {
  k.time("plain", column_sums(Keep::never));
  k.time("hinted", column_sums(Keep::by_hint));
  k.time("persists", column_sums(Keep::by_window));
}

const Register registrations[]{{"streams", add_launchers},
                               {"stray_reference", add_references},
                               {"no_output", add_unwitnessed},
                               {"l2", add_l2_twins}};

}  // namespace
}  // namespace kernelgate::faults
