// Coalescing: the same copy with threads further and further apart, and rows of an awkward width.
#include <algorithm>

#include "memory_common.hpp"

namespace kernelgate::memory {
namespace {

constexpr Index copy_length = Index{1} << 25;

const float* declare_strided(Case& c, Index n, int stride, Index offset = 0) {
  const auto* in = c.input<float>("in", {.cols = n, .offset = offset});
  auto* out = c.output<float>("out", {.cols = n});
  c.launch([=](cudaStream_t stream) { check(copy_strided(n, stride, in, out, stream)); });
  c.expect([=](cudaStream_t stream) {
    check(cudaMemcpyAsync(out, in, float_bytes(n), cudaMemcpyDeviceToDevice, stream));
  });
  return in;
}

Setup timed_strided(int stride) {
  return larger_than_l2(2 * float_bytes(copy_length), [=](Case& c) {
    device_copy_reference(c, declare_strided(c, copy_length, stride), copy_length);
    c.bytes(2.0 * sizeof(float) * copy_length);
    c.bound(Bound::memory);
  });
}

void add_strided_tests(Kernel& k, int stride) {
  for (const Index n : {1, 31, 33, 1024, 1025, 32769, 100003}) {
    k.test(std::to_string(n), [=](Case& c) { declare_strided(c, n, stride); });
  }
  k.test("offset1/4099", [=](Case& c) { declare_strided(c, 4099, stride, 1); });
}

Register register_strided(int stride) {
  return {"copy/stride_" + std::to_string(stride), [=](Kernel& k) {
            k.source("kernels/memory/copy.cu");
            const std::string label = std::to_string(copy_length);
            if (stride == 1 || stride == 32) add_strided_tests(k, stride);
            // The ends, and the stride at which each thread first has a sector to itself.
            if (stride != 1 && stride != 8 && stride != 32) {
              k.sweep(label, timed_strided(stride));
              return;
            }
            k.time(label, timed_strided(stride));
            const double sectors = std::min(4 * stride, 32);
            k.counter_at_least(label, Counter::sectors_per_request, sectors - 0.1);
            k.counter_at_most(label, Counter::sectors_per_request, sectors + 0.1);
            if (stride == 1) k.beats("copy/stride_32", label, 4);
          }};
}

// One core and only the first pass, since all 32 would take most of a second.
Setup cpu_strided(int stride) {
  return [=](Case& c) {
    const Layout layout{.cols = copy_length, .memory = Memory::pageable};
    const auto* in = c.input<float>("in", layout);
    auto* out = c.inout<float>("out", layout);
    c.bytes(2.0 * sizeof(float) * copy_length / stride);
    c.include_host_time();
    c.launch([=](cudaStream_t stream) {
      check(cudaStreamSynchronize(stream));
      for (Index i = 0; i < copy_length; i += stride) out[i] = in[i];
    });
    c.expect_on_host([=](const Host& host) {
      const float* from = host(in);
      float* to = host(out);
      for (Index i = 0; i < copy_length / stride; ++i) to[i * stride] = from[i * stride];
    });
  };
}

Register register_cpu_strided(int stride) {
  return {"copy/cpu_stride_" + std::to_string(stride),
          [=](Kernel& k) { k.sweep(std::to_string(copy_length), cpu_strided(stride)); }};
}

const Register strided_copies[] = {register_strided(1), register_strided(2),  register_strided(4),
                                   register_strided(8), register_strided(16), register_strided(32)};
const Register cpu_strided_copies[] = {register_cpu_strided(1),  register_cpu_strided(2),
                                       register_cpu_strided(4),  register_cpu_strided(8),
                                       register_cpu_strided(16), register_cpu_strided(32)};

// The harness must own the buffers, so cudaMallocPitch is only asked which pitch it would choose.
Index pitched_ld(Index cols) {
  void* row = nullptr;
  std::size_t pitch = 0;
  check(cudaMallocPitch(&row, &pitch, float_bytes(cols), 2));
  check(cudaFree(row));
  return static_cast<Index>(pitch / sizeof(float));
}

const float* declare_rows(Case& c, Index rows, Index cols, Index ld_in, Index ld_out) {
  const MatrixArgs m{rows,
                     cols,
                     c.input<float>("in", {rows, cols, ld_in}),
                     ld_in,
                     c.output<float>("out", {rows, cols, ld_out}),
                     ld_out};
  c.launch([=](cudaStream_t stream) { check(copy_rows(m, stream)); });
  c.expect([=](cudaStream_t stream) {
    check(cudaMemcpy2DAsync(m.out, float_bytes(ld_out), m.in, float_bytes(ld_in), float_bytes(cols),
                            static_cast<std::size_t>(rows), cudaMemcpyDeviceToDevice, stream));
  });
  return m.in;
}

Setup timed_rows(Index rows, Index cols, bool pitched) {
  return larger_than_l2(2 * float_bytes(rows * cols), [=](Case& c) {
    const Index ld = pitched ? pitched_ld(cols) : cols;
    device_copy_reference(c, declare_rows(c, rows, cols, ld, ld), rows * cols);
    c.bytes(2.0 * static_cast<double>(float_bytes(rows * cols)));
  });
}

const Register row_copy{
    "copy/rows", [](Kernel& k) {
      k.source("kernels/memory/copy.cu");
      for (const Index cols : {1, 33, 1024, 2501}) {
        k.test("packed/" + shape_label(7, cols),
               [=](Case& c) { declare_rows(c, 7, cols, cols, cols); });
        k.test("pitched/" + shape_label(7, cols),
               [=](Case& c) { declare_rows(c, 7, cols, pitched_ld(cols), cols + 3); });
      }
      k.test("packed/70001x3", [](Case& c) { declare_rows(c, 70001, 3, 3, 3); });
      k.time("packed/40000x1001", timed_rows(40000, 1001, false));
      k.time("pitched/40000x1001", timed_rows(40000, 1001, true));
      k.counter_at_least("packed/40000x1001", Counter::sectors_per_request, 4.5);
      k.counter_at_most("pitched/40000x1001", Counter::sectors_per_request, 4.1);
    }};

}  // namespace
}  // namespace kernelgate::memory
