// Costs that do not depend on the data: launches, allocations and a context.
#include <kernelgate/cublas.hpp>

#include "driver_model.hpp"
#include "memory_common.hpp"

namespace kernelgate::memory {
namespace {

constexpr Index small_launches = 256;
constexpr Index small_length = 1024;

// Many SAXPYs that each end before the host has launched the next.
Launch declare_small_launches(Case& c) {
  const Layout layout{.cols = small_launches * small_length};
  const AxpyArgs<float> all{layout.cols, axpy_factor, c.input<float>("x", layout),
                            c.inout<float>("y", layout, axpy_tolerance)};
  expect_axpy_on_host(c, all);
  c.include_host_time();
  // As many kernel launches, which a busy host slows down alike. It does not slow memsets down.
  cublas::reference(c, [=](cudaStream_t stream) {
    cublasHandle_t handle = cublas::timed(stream);
    for (Index first = 0; first < all.n; first += small_length) {
      cublas::check(cublasSaxpy(handle, small_length, &all.a, all.x + first, 1, all.y + first, 1));
    }
  });
  return [=](cudaStream_t stream) {
    for (Index first = 0; first < all.n; first += small_length) {
      check(saxpy_scalar({small_length, all.a, all.x + first, all.y + first}, stream));
    }
  };
}

Launch as_graph(const Launch& work) {
  const Shared<cudaStream_t> recorder = new_stream();
  cudaGraph_t graph = nullptr;
  check(cudaStreamBeginCapture(recorder.get(), cudaStreamCaptureModeRelaxed));
  work(recorder.get());
  check(cudaStreamEndCapture(recorder.get(), &graph));
  const Shared<cudaGraph_t> captured{graph, cudaGraphDestroy};
  cudaGraphExec_t executable = nullptr;
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  return [ready = Shared<cudaGraphExec_t>{executable, cudaGraphExecDestroy}](cudaStream_t stream) {
    check(cudaGraphLaunch(ready.get(), stream));
  };
}

void describe_separate_launches(Kernel& k) {
  k.time(shape_label(small_launches, small_length),
         [](Case& c) { c.launch(declare_small_launches(c)); });
}

void describe_graph_launch(Kernel& k) {
  const std::string label = shape_label(small_launches, small_length);
  k.time(label, [](Case& c) { c.launch(as_graph(declare_small_launches(c))); });
  // WDDM batches launches itself.
  if (!under_wddm()) k.beats("launches/separate", label);
}

Setup host_call(const std::function<void()>& call) {
  return [=](Case& c) {
    c.include_host_time();
    c.unchecked("the call's status is its whole result");
    c.launch([=](cudaStream_t) { call(); });
  };
}

std::function<void(Kernel&)> allocations(cudaError_t (*allocate)(void**, std::size_t),
                                         cudaError_t (*release)(void*)) {
  return [=](Kernel& k) {
    for (const std::size_t mebibytes : {1U, 64U}) {
      k.sweep(std::to_string(mebibytes) + "MiB", host_call([=] {
                void* memory = nullptr;
                check(allocate(&memory, mebibytes << 20));
                check(release(memory));
              }));
    }
  };
}

#if CUDART_VERSION >= 12050
// The runtime keeps one context for a process's life, so a second one takes the driver's functions.
// These are their signatures as of CUDA 11.3; they return 0 for success.
template <class Function>
Function* driver_function(const char* name) {
  void* address = nullptr;
  check(cudaGetDriverEntryPointByVersion(name, &address, 11030, cudaEnableDefault));
  if (address == nullptr) throw Unsupported(std::string("the driver lacks ") + name);
  return reinterpret_cast<Function*>(address);
}

void create_and_destroy_context() {
  int device = 0;
  check(cudaGetDevice(&device));
  const auto create = driver_function<int(void**, unsigned, int)>("cuCtxCreate");
  const auto destroy = driver_function<int(void*)>("cuCtxDestroy");
  void* context = nullptr;
  if (create(&context, 0, device) != 0) throw Unsupported("the card refuses a second context");
  if (destroy(context) != 0) throw std::runtime_error("cuCtxDestroy failed");
}

const Register context_cost{"setup/context", [](Kernel& k) {
                              k.sweep("create_destroy", host_call(create_and_destroy_context));
                            }};
#endif

const Register separate_launches{"launches/separate", describe_separate_launches};
const Register graph_launch{"launches/graph", describe_graph_launch};
const Register device_allocation{"setup/malloc", allocations(cudaMalloc, cudaFree)};
const Register pinned_allocation{"setup/malloc_host", allocations(cudaMallocHost, cudaFreeHost)};

}  // namespace
}  // namespace kernelgate::memory
