#include <kernelgate/cublas.hpp>

#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

#include "problem.hpp"

namespace kernelgate::cublas {
namespace {

using Handle = std::unique_ptr<cublasContext, decltype(&cublasDestroy)>;

Handle make_handle(cublasMath_t mode) {
  cublasHandle_t raw = nullptr;
  check(cublasCreate(&raw));
  Handle handle(raw, cublasDestroy);
  check(cublasSetMathMode(raw, mode));
  return handle;
}

cublasHandle_t default_math() {
  static const Handle handle = make_handle(CUBLAS_DEFAULT_MATH);
  return handle.get();
}

// Multiplies by a value that TF32 cannot hold, at a size where cuBLAS would use tensor cores.
bool probe_for_tf32() {
  constexpr int size = 256;
  constexpr std::size_t elements = std::size_t{size} * size;
  const std::vector<float> values(elements, 1 + 0x1p-13F);
  void* raw = nullptr;
  kernelgate::check(cudaMalloc(&raw, 2 * elements * sizeof(float)));
  const std::unique_ptr<float, decltype(&cudaFree)> a(static_cast<float*>(raw), cudaFree);
  float* c = a.get() + elements;
  kernelgate::check(
      cudaMemcpy(a.get(), values.data(), elements * sizeof(float), cudaMemcpyHostToDevice));
  sgemm(default_math(), {size, size, size, 1, a.get(), size, a.get(), size, 0, c, size});
  float sum = 0;
  kernelgate::check(cudaMemcpy(&sum, c, sizeof sum, cudaMemcpyDeviceToHost));
  return sum == size;
}

// What changes default math from FP32, or nothing.
std::string find_math_override() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr || std::string(value) == "0" ? "" : std::string(name) + "=" + value;
  };
  if (std::string emulation = setting("CUBLAS_EMULATE_SINGLE_PRECISION"); !emulation.empty()) {
    return emulation;
  }
  if (std::string tf32 = setting("NVIDIA_TF32_OVERRIDE"); !tf32.empty()) return tf32;
  return probe_for_tf32() ? "An unknown setting" : "";
}

const std::string& math_override() {
  static const std::string found = find_math_override();
  return found;
}

std::string version() {
  const auto part = [](libraryPropertyType which) {
    int value = 0;
    check(cublasGetProperty(which, &value));
    return std::to_string(value);
  };
  return part(MAJOR_VERSION) + "." + part(MINOR_VERSION) + "." + part(PATCH_LEVEL);
}

}  // namespace

cublasHandle_t exact(cudaStream_t stream) {
  static const Handle handle = make_handle(CUBLAS_PEDANTIC_MATH);
  check(cublasSetStream(handle.get(), stream));
  return handle.get();
}

cublasHandle_t timed(cudaStream_t stream) {
  if (!math_override().empty()) return exact(stream);
  check(cublasSetStream(default_math(), stream));
  return default_math();
}

void reference(Case& c, Launch yardstick) {
  if (!math_override().empty()) {
    c.note(math_override() +
           " makes cuBLAS leave FP32, so cuBLAS was timed in pedantic mode, which ignores it.");
  }
  c.reference("cublas", version(), std::move(yardstick));
}

void sgemm(cublasHandle_t handle, const SgemmArgs& args) { gemm::call_cublas(handle, args, {}); }

void check(cublasStatus_t status, const char* file, int line) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  if (status == CUBLAS_STATUS_ALLOC_FAILED) throw Unsupported("cuBLAS found no free memory");
  throw std::runtime_error(std::string(cublasGetStatusName(status)) + " (" + file + ":" +
                           std::to_string(line) + ")");
}

}  // namespace kernelgate::cublas
