// benchmark_back_to_back [SEED]: `auto` and cuBLAS as a program calls them, each in a plain loop
// with a warm L2. Prints CSV. The seed draws the random shapes. With the word `sustained` in its
// place, only 4096 cubed is timed, in long loops.
#include <chrono>
#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include <cublas_v2.h>
#include <fmt/format.h>
#include <kernelgate/kernels.hpp>

#include "gemm/detail/plans.hpp"
#include "loops.hpp"
#include "model/statistics.hpp"

namespace {

using namespace kernelgate::benchmark;
using namespace kernelgate::kernels;
using kernelgate::model::median;
using Microseconds = std::chrono::duration<double, std::micro>;

constexpr int longest_side = 16384;
constexpr int random_shapes = 100;
constexpr int turns = 3;
constexpr std::chrono::milliseconds burst{5};
// By then the card has lowered its clock to stay within its power limit.
constexpr std::chrono::seconds sustained{2};

// Of row-major matrices.
struct Shape {
  int m, n, k;
};

double us_of_each(const auto& launch, int launches) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < launches; ++i) require(launch());
  require(cudaDeviceSynchronize());
  return Microseconds(std::chrono::steady_clock::now() - start).count() / launches;
}

double us_in_loop(const auto& launch, Microseconds length) {
  constexpr int fewest = 5;
  us_of_each(launch, 1);  // loads the kernel
  const double about_us = us_of_each(launch, fewest);
  return us_of_each(launch, std::max(fewest, static_cast<int>(length.count() / about_us)));
}

class Comparison {
 public:
  explicit Comparison(std::mt19937& engine)
      : a_(random_floats(floats, engine)),
        b_(random_floats(floats, engine)),
        c_(random_floats(floats, engine)) {
    cublasHandle_t cublas = nullptr;
    require(cublasCreate(&cublas));
    cublas_ = {cublas, cublasDestroy};
  }

  // The first `count` values of A and B then span many powers of ten.
  void make_heavy_tailed(std::size_t count, std::mt19937& engine) {
    std::vector<float> values(count);
    for (float* operand : {a_.get(), b_.get()}) {
      for (float& value : values) {
        value = std::uniform_real_distribution(-1.F, 1.F)(engine);
        value *= std::lognormal_distribution(0.F, 4.F)(engine);
      }
      require(cudaMemcpy(operand, values.data(), count * sizeof(float), cudaMemcpyDefault));
    }
  }

  // Prints a row, and returns its % of cuBLAS.
  double compare(const char* kind, Shape s, Microseconds length) {
    kernelgate::SgemmArgs g{s.m, s.n, s.k, 1, a_.get(), s.k, b_.get(), s.n, 0, c_.get(), s.n};
    g.workspace_bytes = sgemm_auto_workspace(g);
    require(cudaMalloc(&g.workspace, g.workspace_bytes));
    const std::shared_ptr<void> workspace(g.workspace, cudaFree);
    const auto cublas = [&] {
      return cublasSgemm(cublas_.get(), CUBLAS_OP_N, CUBLAS_OP_N, s.n, s.m, s.k, &g.alpha, g.b, s.n,
                         g.a, s.k, &g.beta, g.c, s.n);
    };
    std::vector<double> ours(turns);
    std::vector<double> theirs(turns);
    for (int turn = 0; turn < turns; ++turn) {
      theirs[turn] = us_in_loop(cublas, length);
      ours[turn] = us_in_loop([&] { return sgemm_auto(g, nullptr); }, length);
    }
    const double percent = 100 * median(theirs) / median(ours);
    fmt::print("{},{},{},{},\"{}\",{:.1f},{:.1f},{:.0f}\n", kind, s.m, s.n, s.k,
               name_of(sgemm_auto_plan(g)), median(ours), median(theirs), percent);
    return percent;
  }

 private:
  static constexpr std::size_t floats = std::size_t{longest_side} * longest_side;
  std::shared_ptr<float> a_, b_, c_;
  std::shared_ptr<cublasContext> cublas_;
};

// Each power of two is as likely as the next.
void compare_random_shapes(Comparison& comparison, std::mt19937 engine) {
  const auto side = [&] {
    const double share = static_cast<double>(engine()) / std::mt19937::max();
    return static_cast<int>(std::lround(std::pow(longest_side, share)));
  };
  double log_sum = 0;
  double worst = HUGE_VAL;
  for (int i = 0; i < random_shapes; ++i) {
    const double percent = comparison.compare("random", {side(), side(), side()}, burst);
    log_sum += std::log(percent);
    worst = std::min(worst, percent);
  }
  fmt::print(stderr, "Random shapes: a geometric mean of {:.0f}% of cuBLAS, and at worst {:.0f}%\n",
             std::exp(log_sum / random_shapes), worst);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string word = argc > 1 ? argv[1] : "1";
  std::mt19937 for_values(1);
  Comparison comparison(for_values);
  fmt::print("kind,m,n,k,plan,us,cublas_us,percent_of_cublas\n");
  if (word == "sustained") {
    comparison.compare("sustained", {4096, 4096, 4096}, sustained);
    return 0;
  }
  compare_random_shapes(comparison, std::mt19937(std::stoul(word)));
  for (const Shape s : {Shape{10, 5662, 885},
                        {7140, 265, 169},
                        {64, 4096, 4096},
                        {128, 4096, 4096},
                        {256, 4096, 4096},
                        {12051, 100, 9816},
                        {1024, 1024, 1024}})
    comparison.compare("chosen", s, burst);
  comparison.make_heavy_tailed(std::size_t{1024} * 1024, for_values);
  comparison.compare("heavy_tailed", {1024, 1024, 1024}, burst);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
