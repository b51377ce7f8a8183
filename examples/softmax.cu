// Any other operation: a softmax over each row, checked against CPU code and judged by bandwidth.
#include <algorithm>
#include <cmath>

#include <kernelgate/kernelgate.hpp>

namespace {

namespace kg = kernelgate;

constexpr int warp = 32;

// One warp for each row.
__global__ void softmax(const float* x, float* y, kg::Index cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  float top = -INFINITY;
  for (kg::Index i = threadIdx.x; i < cols; i += warp) top = fmaxf(top, x[i]);
  for (int lane = warp / 2; lane > 0; lane /= 2) top = fmaxf(top, __shfl_xor_sync(~0u, top, lane));
  float sum = 0;
  for (kg::Index i = threadIdx.x; i < cols; i += warp) sum += expf(x[i] - top);
  for (int lane = warp / 2; lane > 0; lane /= 2) sum += __shfl_xor_sync(~0u, sum, lane);
  for (kg::Index i = threadIdx.x; i < cols; i += warp) y[i] = expf(x[i] - top) / sum;
}

void softmax_on_cpu(const float* x, float* y, kg::Index rows, kg::Index cols) {
  for (kg::Index row = 0; row < rows; ++row, x += cols, y += cols) {
    const double top = *std::max_element(x, x + cols);
    double sum = 0;
    for (kg::Index i = 0; i < cols; ++i) sum += std::exp(x[i] - top);
    for (kg::Index i = 0; i < cols; ++i) y[i] = static_cast<float>(std::exp(x[i] - top) / sum);
  }
}

void declare(kg::Case& c, kg::Index rows, kg::Index cols, const kg::Fill& fill) {
  auto x = c.input<float>("x", kg::shape(rows, cols), fill);
  auto y = c.output<float>("y", kg::shape(rows, cols), kg::close);
  c.bytes(2.0 * sizeof(float) * rows * cols);
  c.launch([=] { softmax<<<static_cast<unsigned>(rows), warp>>>(x, y, cols); });
  c.expect_on_host([=](const kg::Host& host) { softmax_on_cpu(host(x), host(y), rows, cols); });
}

void at_point(kg::Case& c, const kg::Point& p) { declare(c, p["rows"], p["cols"], kg::normal()); }

const kg::Register registration("softmax/warp", [](kg::Kernel& k) {
  k.test({.shape = {{"rows", {1, 7}}, {"cols", {1, 33}}}}, at_point);
  // exp overflows on these unless the row's maximum is subtracted first.
  k.test("large", [](kg::Case& c) { declare(c, 7, 33, kg::uniform(99, 101)); });
  k.time("4096x1024", [](kg::Case& c) { declare(c, 4096, 1024, kg::normal()); });
});

}  // namespace
