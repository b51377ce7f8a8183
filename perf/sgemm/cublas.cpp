#include <kernelgate/cublas.hpp>

#include <cuda_fp16.h>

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

void sgemm(cublasHandle_t handle, const SgemmArgs& args) { gemm::call_sgemm(handle, {}, args); }

void check(cublasStatus_t status, const char* file, int line) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  if (status == CUBLAS_STATUS_ALLOC_FAILED) throw Unsupported("cuBLAS found no free memory");
  throw std::runtime_error(std::string(cublasGetStatusName(status)) + " (" + file + ":" +
                           std::to_string(line) + ")");
}

}  // namespace kernelgate::cublas

namespace kernelgate::gemm {
namespace {

struct ColumnMajorCall {
  cublasOperation_t op_a;
  cublasOperation_t op_b;
  SgemmArgs args;
};

// A row-major matrix is its own transpose in column-major order, and (A B)' = B' A'.
ColumnMajorCall for_cublas(const Problem& p, const SgemmArgs& g) {
  const auto op = [](bool is_transposed) { return is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N; };
  if (p.column_major) return {op(p.transposed.a), op(p.transposed.b), g};
  return {op(p.transposed.b),
          op(p.transposed.a),
          {g.n, g.m, g.k, g.alpha, g.b, g.ldb, g.a, g.lda, g.beta, g.c, g.ldc}};
}

cudaDataType data_type(Element type) {
  return type == Element::f16 ? CUDA_R_16F : type == Element::bf16 ? CUDA_R_16BF : CUDA_R_32F;
}

void call_gemm_ex(cublasHandle_t handle, const Problem& p, const SgemmArgs& args) {
  const ColumnMajorCall call = for_cublas(p, args);
  const SgemmArgs& g = call.args;
  const auto multiply = [&](cublasComputeType_t compute, auto alpha, auto beta) {
    cublas::check(cublasGemmEx_64(handle, call.op_a, call.op_b, g.m, g.n, g.k, &alpha, g.a,
                                  data_type(p.ab), g.lda, g.b, data_type(p.ab), g.ldb, &beta, g.c,
                                  data_type(p.c), g.ldc, compute, CUBLAS_GEMM_DEFAULT));
  };
  // cuBLAS has FP16 sums only for a C in FP16.
  if (p.precision == Precision::fp16 && p.c == Element::f16) {
    multiply(CUBLAS_COMPUTE_16F, __float2half(g.alpha), __float2half(g.beta));
  } else {
    multiply(p.precision == Precision::tf32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F,
             g.alpha, g.beta);
  }
}

}  // namespace

void call_sgemm(cublasHandle_t handle, const Problem& p, const SgemmArgs& args) {
  const auto [op_a, op_b, g] = for_cublas(p, args);
  cublas::check(cublasSgemm_64(handle, op_a, op_b, g.m, g.n, g.k, &g.alpha, g.a, g.lda, g.b, g.ldb,
                               &g.beta, g.c, g.ldc));
}

void declare_reference(Case& c, const Operands& operands) {
  if (is_all_fp32(operands.problem)) {
    return cublas::reference(c, [=](cudaStream_t stream) {
      call_sgemm(cublas::timed(stream), operands.problem, operands.args);
    });
  }
  // Not `timed`, whose pedantic stand-in would take the tensor cores away.
  c.reference("cublas", cublas::version(), [=](cudaStream_t stream) {
    cublas::check(cublasSetStream(cublas::default_math(), stream));
    call_gemm_ex(cublas::default_math(), operands.problem, operands.args);
  });
}

}  // namespace kernelgate::gemm
