// Prints each method's error against FP64 at 4096 cubed, and fails where a split rung's error in
// norm is larger than that of cuBLAS in FP32.
#include <cublas_v2.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <memory>
#include <random>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <kernelgate/kernels.hpp>

namespace {

using namespace kernelgate;

constexpr int size = 4096;
constexpr std::size_t elements = std::size_t{size} * size;

void require(int status) {
  if (status != 0) throw std::runtime_error(fmt::format("CUDA or cuBLAS status {}", status));
}

template <class T>
std::shared_ptr<T> allocate(std::size_t count) {
  void* pointer = nullptr;
  require(cudaMalloc(&pointer, count * sizeof(T)));
  return {static_cast<T*>(pointer), cudaFree};
}

template <class T>
std::shared_ptr<T> upload(const std::vector<T>& values) {
  auto on_device = allocate<T>(elements);
  require(cudaMemcpy(on_device.get(), values.data(), elements * sizeof(T), cudaMemcpyDefault));
  return on_device;
}

template <class T>
std::vector<T> download(const T* on_device) {
  std::vector<T> values(elements);
  require(cudaMemcpy(values.data(), on_device, elements * sizeof(T), cudaMemcpyDefault));
  return values;
}

std::vector<double> fp64_product(cublasHandle_t cublas, const std::vector<float>& a,
                                 const std::vector<float>& b) {
  const auto wide_a = upload(std::vector<double>(a.begin(), a.end()));
  const auto wide_b = upload(std::vector<double>(b.begin(), b.end()));
  const auto c = allocate<double>(elements);
  const double one = 1;
  const double zero = 0;
  require(cublasDgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one, wide_b.get(), size,
                      wide_a.get(), size, &zero, c.get(), size));
  return download(c.get());
}

double error_in_norm(const std::vector<float>& got, const std::vector<double>& want) {
  double errors = 0;
  double values = 0;
  for (std::size_t i = 0; i < elements; ++i) {
    errors += (got[i] - want[i]) * (got[i] - want[i]);
    values += want[i] * want[i];
  }
  return std::sqrt(errors / values);
}

// Prints one row of the table.
bool splits_hold(cublasHandle_t cublas, double lowest) {
  std::mt19937 engine(1);
  std::vector<float> a(elements);
  std::vector<float> b(elements);
  for (auto* matrix : {&a, &b}) {
    for (float& x : *matrix)
      x = static_cast<float>(lowest + (1 - lowest) * 0x1p-32 * static_cast<double>(engine()));
  }
  const std::vector<double> want = fp64_product(cublas, a, b);
  const auto device_a = upload(a);
  const auto device_b = upload(b);
  const auto c = allocate<float>(elements);
  SgemmArgs g{size, size, size, 1, device_a.get(), size, device_b.get(), size, 0, c.get(), size};
  g.workspace_bytes = kernels::sgemm_split_workspace(g);
  const auto workspace = allocate<char>(g.workspace_bytes);
  g.workspace = workspace.get();

  require(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &g.alpha, g.b, size, g.a,
                      size, &g.beta, g.c, size));
  const double allowed = error_in_norm(download(g.c), want);
  fmt::print("| uniform in [{}, 1] | {:.1e} |", lowest, allowed);
  bool holds = true;
  for (Sgemm* kernel : {kernels::sgemm_tensor_split, kernels::sgemm_hopper_split}) {
    require(cudaMemset(g.c, 0xFF, elements * sizeof(float)));
    const cudaError_t status = kernel(g, nullptr);
    if (status == cudaErrorNotSupported) {
      fmt::print(" unsupported |");
      continue;
    }
    require(status);
    const double error = error_in_norm(download(g.c), want);
    fmt::print(" {:.1e} |", error);
    holds = holds && error <= allowed;
  }
  fmt::print("\n");
  return holds;
}

int compare_methods() {
  if (int cards = 0; cudaGetDeviceCount(&cards) != cudaSuccess) {
    const char* required = std::getenv("KERNELGATE_REQUIRE_GPU");
    fmt::print("No GPU was found.\n");
    return required != nullptr && std::string_view(required) == "1" ? 2 : 77;
  }
  cublasHandle_t handle = nullptr;
  require(cublasCreate(&handle));
  const std::shared_ptr<cublasContext> cublas(handle, cublasDestroy);
  require(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
  fmt::print("| Inputs | cuBLAS FP32 | `tensor_split` | `hopper_split` |\n|---|--:|--:|--:|\n");
  const bool signed_holds = splits_hold(handle, -1);
  const bool positive_holds = splits_hold(handle, 0);
  return signed_holds && positive_holds ? 0 : 1;
}

}  // namespace

int main() {
  try {
    return compare_methods();
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
  }
}
