// Transposes, against cublasSgeam and against a plain copy.
#include <kernelgate/cublas.hpp>

#include "memory_common.hpp"

namespace kernelgate::memory {
namespace {

using Transpose = std::function<cudaError_t(const MatrixArgs&, cudaStream_t)>;

struct TransposeShape {
  Index rows = 0;
  Index cols = 0;
  Index padding = 0;  // added to both leading dimensions
  Index offset = 0;
};

enum class Against { cublas, device_copy };

constexpr TransposeShape dram_shape{8192, 8192};
constexpr const char* dram_label = "8192x8192";
// On a card with little bandwidth, such as the RTX 4060, DRAM can hide both wasted sectors and bank
// conflicts. So the rules are judged on 16 MiB, transposed again and again inside the L2.
constexpr TransposeShape cached_shape{2048, 1024};
constexpr int cached_repeats = 8;
constexpr const char* cached_label = "in_l2/2048x1024";

// To column-major cuBLAS, `in` is cols x rows and `out` is rows x cols.
void cublas_transpose(cublasHandle_t handle, const MatrixArgs& m) {
  const float one = 1;
  const float zero = 0;
  const auto ld_in = static_cast<int>(m.ld_in);
  cublas::check(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_T, static_cast<int>(m.rows),
                            static_cast<int>(m.cols), &one, m.in, ld_in, &zero, m.in, ld_in, m.out,
                            static_cast<int>(m.ld_out)));
}

MatrixArgs transpose_buffers(Case& c, TransposeShape s) {
  const Index ld_in = s.cols + s.padding;
  const Index ld_out = s.rows + s.padding;
  return {s.rows,
          s.cols,
          c.input<float>("in", {s.rows, s.cols, ld_in, s.offset}),
          ld_in,
          c.output<float>("out", {s.cols, s.rows, ld_out, s.offset}),
          ld_out};
}

Setup tested_transpose(const Transpose& kernel, TransposeShape shape) {
  return [=](Case& c) {
    const MatrixArgs m = transpose_buffers(c, shape);
    c.launch([=](cudaStream_t stream) { check(kernel(m, stream)); });
    c.expect_on_host([=](const Host& host) {
      const float* in = host(m.in);
      float* out = host(m.out);
      for (Index row = 0; row < m.rows; ++row) {
        for (Index col = 0; col < m.cols; ++col)
          out[col * m.ld_out + row] = in[row * m.ld_in + col];
      }
    });
  };
}

Setup timed_transpose(const Transpose& kernel, TransposeShape shape, Against against, int repeats) {
  return [=](Case& c) {
    const MatrixArgs m = transpose_buffers(c, shape);
    c.bytes(2.0 * repeats * static_cast<double>(float_bytes(m.rows * m.cols)));
    c.launch([=](cudaStream_t stream) {
      for (int i = 0; i < repeats; ++i) check(kernel(m, stream));
    });
    c.expect([=](cudaStream_t stream) { cublas_transpose(cublas::exact(stream), m); });
    if (against == Against::device_copy) return device_copy_reference(c, m.in, m.rows * m.cols);
    cublas::reference(c, [=](cudaStream_t stream) {
      for (int i = 0; i < repeats; ++i) cublas_transpose(cublas::timed(stream), m);
    });
  };
}

Setup dram_transpose(const Transpose& kernel, TransposeShape shape,
                     Against against = Against::cublas) {
  return larger_than_l2(2 * float_bytes(shape.rows * shape.cols),
                        timed_transpose(kernel, shape, against, 1));
}

void add_transpose_cases(Kernel& k, const Transpose& kernel) {
  const auto test = [&](const std::string& variant, TransposeShape shape) {
    k.test(variant + shape_label(shape.rows, shape.cols), tested_transpose(kernel, shape));
  };
  // The last two have more than 65,535 tiles along one side.
  const TransposeShape shapes[] = {{0, 5},      {1, 1},       {4, 4},      {31, 33},
                                   {32, 32},    {60, 68},     {64, 128},   {257, 101},
                                   {2180, 132}, {1, 2100001}, {2100001, 1}};
  for (const TransposeShape& shape : shapes) test("", shape);
  test("ld3/", {.rows = 68, .cols = 132, .padding = 3});
  test("ld4/", {.rows = 68, .cols = 132, .padding = 4});
  test("offset1/", {.rows = 68, .cols = 132, .offset = 1});

  k.time(dram_label, dram_transpose(kernel, dram_shape));
  for (const TransposeShape& ragged : {TransposeShape{8191, 4099}, TransposeShape{10004, 5004}}) {
    k.sweep(shape_label(ragged.rows, ragged.cols), dram_transpose(kernel, ragged));
  }
}

void add_lesson_cases(Kernel& k, const Transpose& kernel) {
  k.source("kernels/memory/transpose.cu");
  add_transpose_cases(k, kernel);
  k.time(cached_label, timed_transpose(kernel, cached_shape, Against::cublas, cached_repeats));
  k.counter_at_most(dram_label, Counter::sectors_per_request, 4.1);
}

void describe_naive_transpose(Kernel& k) {
  add_lesson_cases(k, transpose_naive);
  k.counter_at_least(dram_label, Counter::store_sectors_per_request, 31);
}

void describe_tiled_transpose(Kernel& k) {
  add_lesson_cases(k, transpose_tiled);
  k.beats("transpose/naive", cached_label);
  k.counter_at_most(dram_label, Counter::store_sectors_per_request, 4.1);
  k.counter_at_least(dram_label, Counter::conflicts_per_request, 30);
}

// The counter also counts some stalls that are no conflicts. A real two-way conflict would give 1.
constexpr double conflict_free = 0.5;

void describe_padded_transpose(Kernel& k) {
  add_lesson_cases(k, transpose_padded);
  k.beats("transpose/tiled", cached_label);
  k.counter_at_most(dram_label, Counter::store_sectors_per_request, 4.1);
  k.counter_at_most(dram_label, Counter::conflicts_per_request, conflict_free);
}

Transpose in_bands_of(int band) {
  return [=](const MatrixArgs& m, cudaStream_t s) { return transpose_vectorized(m, s, band); };
}

void describe_vectorized_transpose(Kernel& k) {
  k.source("kernels/memory/transpose_vectorized.cu");
  const Transpose tuned = in_bands_of(default_transpose_band);
  add_transpose_cases(k, tuned);
  k.test("band3/452x132", tested_transpose(in_bands_of(3), {452, 132}));
  k.time(std::string("against_copy/") + dram_label,
         dram_transpose(tuned, dram_shape, Against::device_copy));
  k.counter_at_most(dram_label, Counter::sectors_per_request, 16.1);
  k.counter_at_most(dram_label, Counter::store_sectors_per_request, 16.1);
  for (const int band : {1, 4, 16, 32, 64, 128}) {
    k.sweep("band" + std::to_string(band) + "/" + dram_label,
            dram_transpose(in_bands_of(band), dram_shape, Against::device_copy));
  }
}

const Register naive_transpose{"transpose/naive", describe_naive_transpose};
const Register tiled_transpose{"transpose/tiled", describe_tiled_transpose};
const Register padded_transpose{"transpose/padded", describe_padded_transpose};
const Register vectorized_transpose{"transpose/vectorized", describe_vectorized_transpose};

}  // namespace
}  // namespace kernelgate::memory
