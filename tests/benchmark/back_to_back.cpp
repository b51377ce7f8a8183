// `auto` and cuBLAS as a program calls them: many launches in a row, with a warm L2 and no pause in
// which the card could cool.
#include <algorithm>
#include <memory>
#include <random>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <kernelgate/blas.hpp>

#include "model/statistics.hpp"

namespace {

using kernelgate::model::median;

constexpr int turns = 5;
constexpr int launches = 50;

void require(int status) {
  if (status != 0) throw std::runtime_error(fmt::format("CUDA or cuBLAS status {}", status));
}

// The power that a product draws, and so the clock, depends on its values.
std::shared_ptr<float> random_matrix(int size, std::mt19937& engine) {
  std::vector<float> values(static_cast<std::size_t>(size) * size);
  std::ranges::generate(values, [&] { return std::uniform_real_distribution(-1.F, 1.F)(engine); });
  void* matrix = nullptr;
  require(cudaMalloc(&matrix, values.size() * sizeof(float)));
  require(cudaMemcpy(matrix, values.data(), values.size() * sizeof(float), cudaMemcpyDefault));
  return {static_cast<float*>(matrix), cudaFree};
}

double mean_us(const auto& launch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  require(cudaEventCreate(&start));
  require(cudaEventCreate(&stop));
  require(launch());
  require(cudaEventRecord(start));
  for (int i = 0; i < launches; ++i) require(launch());
  require(cudaEventRecord(stop));
  require(cudaEventSynchronize(stop));
  float ms = 0;
  require(cudaEventElapsedTime(&ms, start, stop));
  require(cudaEventDestroy(start));
  require(cudaEventDestroy(stop));
  return 1000.0 * ms / launches;
}

void compare_at(int n, cublasHandle_t cublas, kernelgate::BlasHandle& handle) {
  std::mt19937 engine(1);
  const auto a = random_matrix(n, engine);
  const auto b = random_matrix(n, engine);
  const auto c = random_matrix(n, engine);
  const float one = 1;
  const float zero = 0;
  const auto time = [&](auto sgemm, auto& its_handle) {
    return mean_us([&] {
      return sgemm(its_handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a.get(), n, b.get(), n,
                   &zero, c.get(), n);
    });
  };
  std::vector<double> ours(turns);
  std::vector<double> theirs(turns);
  for (int turn = 0; turn < turns; ++turn) {
    theirs[turn] = time(cublasSgemm, cublas);
    ours[turn] = time(kernelgate::blas_sgemm, handle);
  }
  fmt::print("{} cubed: auto {:.0f} us, cuBLAS {:.0f} us, {:.0f}% of cuBLAS\n", n, median(ours),
             median(theirs), 100 * median(theirs) / median(ours));
}

}  // namespace

int main() {
  try {
    cublasHandle_t cublas = nullptr;
    require(cublasCreate(&cublas));
    const std::shared_ptr<cublasContext> owner(cublas, cublasDestroy);
    kernelgate::BlasHandle handle(nullptr);
    for (const int size : {4096, 8192}) compare_at(size, cublas, handle);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
