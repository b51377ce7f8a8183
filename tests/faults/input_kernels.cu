// Kernels that are right only on tame inputs.
#include <cmath>
#include <vector>

#include "vectors.cuh"

namespace kernelgate::faults {
namespace {

constexpr int rows = 8;
constexpr int cols = 32;  // a warp takes a row

using RowKernel = void(const float* x, float* y);
using RowAnswer = void(const float* x, float* y);

Setup by_rows(RowKernel* kernel, RowAnswer* answer, const Fill& fill = {}) {
  return [=](Case& c) {
    const float* x = c.input<float>("x", shape(rows, cols), fill);
    float* y = c.output<float>("y", shape(rows, cols), close);
    c.launch([=](cudaStream_t stream) { kernel<<<rows, cols, 0, stream>>>(x, y); });
    c.expect_on_host([=](const Host& host) {
      for (int row = 0; row < rows; ++row) answer(host(x) + row * cols, host(y) + row * cols);
    });
  };
}

enum class Shift { maximum, none, maximum_from_zero };

template <Shift S>
__global__ void softmax(const float* x, float* y) {
  const float value = x[thread_number()];
  float shift = across_warp(value, [](float a, float b) { return fmaxf(a, b); });
  if (S == Shift::none) shift = 0;
  if (S == Shift::maximum_from_zero) shift = fmaxf(shift, 0);
  const float power = expf(value - shift);
  y[thread_number()] = power / warp_sum(power);
}

void softmax_of_row(const float* x, float* y) {
  const double top = *std::max_element(x, x + cols);
  double sum = 0;
  for (int i = 0; i < cols; ++i) sum += std::exp(x[i] - top);
  for (int i = 0; i < cols; ++i) y[i] = static_cast<float>(std::exp(x[i] - top) / sum);
}

// Too small to show in any row but one of zeros.
constexpr float epsilon = 1e-12F;

template <bool WithEpsilon>
__global__ void rms_norm(const float* x, float* y) {
  const float value = x[thread_number()];
  y[thread_number()] = value / sqrtf(warp_sum(value * value) / cols + (WithEpsilon ? epsilon : 0));
}

void rms_norm_of_row(const float* x, float* y) {
  double squares = 0;
  for (int i = 0; i < cols; ++i) squares += double{x[i]} * x[i];
  for (int i = 0; i < cols; ++i)
    y[i] = static_cast<float>(x[i] / std::sqrt(squares / cols + epsilon));
}

constexpr int last_slot = 64;

__host__ __device__ float slot_of(float x) { return (x + 1) * (last_slot / 2); }

// No fault: its table covers -1 to 1, and it asserts that.
__global__ void look_up(const float* x, const float* table, float* y) {
  const float slot = slot_of(x[threadIdx.x]);
  if (slot < 0 || slot > last_slot) __trap();
  y[threadIdx.x] = table[static_cast<int>(slot)];
}

void table_lookup(Case& c) {
  const float* x = c.input<float>("x", shape(block_threads));
  const float* table = c.input<float>("table", shape(last_slot + 1));
  float* y = c.output<float>("y", shape(block_threads));
  c.launch([=](cudaStream_t stream) { look_up<<<1, block_threads, 0, stream>>>(x, table, y); });
  c.expect_on_host([=](const Host& host) {
    for (int i = 0; i < block_threads; ++i) {
      const float slot = std::clamp<float>(slot_of(host(x)[i]), 0, last_slot);
      host(y)[i] = host(table)[static_cast<int>(slot)];
    }
  });
}

__global__ void count_bytes(const unsigned char* x, unsigned* counts, int mask) {
  atomicAdd(counts + (x[thread_number()] & mask), 1U);
}

Setup histogram(int mask) {
  return [=](Case& c) {
    constexpr int n = 16 * block_threads;
    const unsigned char* x = c.input<unsigned char>("x", shape(n));
    unsigned* counts = c.inout<unsigned>("counts", shape(256));
    c.launch([=](cudaStream_t stream) {
      count_bytes<<<blocks_for(n), block_threads, 0, stream>>>(x, counts, mask);
    });
    c.expect_on_host([=](const Host& host) {
      for (int i = 0; i < n; ++i) ++host(counts)[host(x)[i]];
    });
  };
}

Setup without_maximum(const Fill& fill) {
  return by_rows(softmax<Shift::none>, softmax_of_row, fill);
}

const Register kernels[]{
    single_case("softmax/right", by_rows(softmax<Shift::maximum>, softmax_of_row)),
    single_case("softmax/no_max", without_maximum({})),
    single_case("softmax/no_max_on_normal", without_maximum(normal())),
    single_case("softmax/max_from_zero",
                by_rows(softmax<Shift::maximum_from_zero>, softmax_of_row)),
    single_case("rms_norm/right", by_rows(rms_norm<true>, rms_norm_of_row)),
    single_case("rms_norm/no_epsilon", by_rows(rms_norm<false>, rms_norm_of_row)),
    single_case("bounded/uniform", without_maximum(uniform(-4, 4))),
    single_case("bounded/lambda", without_maximum([](Index, Index, double r) { return 4 * r; })),
    single_case("bounded/values", without_maximum(values(std::vector<float>(rows* cols, 3)))),
    single_case("table_lookup", table_lookup),
    single_case("bytes/right", histogram(0xFF)),
    single_case("bytes/loses_top_bit", histogram(0x7F)),
};

}  // namespace
}  // namespace kernelgate::faults
