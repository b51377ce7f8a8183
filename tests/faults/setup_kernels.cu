// Setups and launchers that running a Setup again could upset.
#include <random>
#include <vector>

#include "vectors.cuh"

namespace kernelgate::faults {
namespace {

__global__ void gather(const float* x, const int* from, float* y, int n) {
  const int i = thread_number();
  if (i < n) y[i] = x[from[i]];
}

// Long enough that a Fill which starts alike is not run to its end again.
constexpr int gathered = 1 << 16;

void gathers_by(Case& c, const Fill& order, const std::function<int(int)>& expected_source) {
  const float* x = c.input<float>("x", shape(gathered));
  const int* from = c.input<int>("from", shape(gathered), order);
  float* y = c.output<float>("y", shape(gathered));
  c.launch([=] { gather<<<blocks_for(gathered), block_threads>>>(x, from, y, gathered); });
  c.check([=](const Host& host) {
    int i = 0;
    const float* values = host(x);
    return std::all_of(host(y), host(y + gathered),
                       [&](float got) { return got == values[expected_source(i++)]; });
  });
}

void counting_fill(Case& c) {
  const Fill next = [count = 0](Index, Index, double) mutable { return count++; };
  gathers_by(c, next, [](int i) { return i; });
}

void new_data_each_time(Case& c) {
  static std::minstd_rand random;
  std::vector<int> order(gathered);
  for (int& source : order) source = static_cast<int>(random() % gathered);
  gathers_by(
      c, [order](Index, Index i, double) { return order[i]; }, [order](int i) { return order[i]; });
}

__global__ void negate_pitched_rows(const float* x, float* y, int cols) {
  const float value = load_now(x + thread_number());
  if (threadIdx.x < cols) y[blockIdx.x * cols + threadIdx.x] = -value;
}

void loads_whole_rows(Case& c) {
  constexpr Layout layout{3, 100, 128};
  const float* x = c.input<float>("x", layout);
  float* y = c.output<float>("y", shape(layout.rows, layout.cols));
  c.launch([=] { negate_pitched_rows<<<3, 128>>>(x, y, 100); });
  c.expect_on_host([=](const Host& host) {
    for (int i = 0; i < 300; ++i) host(y)[i] = -host(x)[i / 100 * 128 + i % 100];
  });
}

void many_buffers(Case& c) {
  for (int i = 0; i < 80; ++i) c.input<float>("unused", shape(8));
  negation([](const float* x, float* y, int n, cudaStream_t stream) {
    negate<<<blocks_for(n), block_threads, 0, stream>>>(x, y, n);
  })(c);
}

void keeps_first_pointers(const float* x, float* y, int n, cudaStream_t stream) {
  static const float* const first_x = x;
  static float* const first_y = y;
  negate<<<blocks_for(n), block_threads, 0, stream>>>(first_x, first_y, n);
}

const Register kernels[]{
    single_case("setups/counting_fill", counting_fill),
    single_case("setups/new_data_each_time", new_data_each_time),
    single_case("setups/loads_whole_rows", loads_whole_rows),
    single_case("setups/many_buffers", many_buffers),
    single_case("setups/keeps_first_pointers", negation(keeps_first_pointers)),
};

}  // namespace
}  // namespace kernelgate::faults
