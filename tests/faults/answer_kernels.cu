// Right kernels whose results are hard to judge, each beside a wrong one.
#include <functional>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include "vectors.cuh"

namespace kernelgate::faults {
namespace {

__global__ void add_atomically(const float* x, float* sum, int n) {
  const float part = warp_sum(thread_number() < n ? x[thread_number()] : 0);
  if (threadIdx.x % 32 == 0) atomicAdd(sum, part);
}

Setup atomic_sum(int n, const Fill& fill = {}, int dropped = 0) {
  return [=](Case& c) {
    const float* x = c.input<float>("x", shape(n), fill);
    float* sum = c.output<float>("sum", shape(1), close);
    c.launch([=](cudaStream_t stream) {
      check(cudaMemsetAsync(sum, 0, sizeof(float), stream));
      add_atomically<<<blocks_for(n), block_threads, 0, stream>>>(x, sum, n - dropped);
    });
    c.expect_on_host([=](const Host& host) {
      *host(sum) = static_cast<float>(std::accumulate(host(x), host(x) + n, 0.0));
    });
  };
}

// The terms add up to 0.001, which is not much more than their rounding error.
Setup cancelling_sum(int dropped) {
  return [=](Case& c) {
    constexpr int pairs = 1 << 17;
    std::mt19937 random;
    std::vector<float> terms(2 * pairs + 1, 0.001F);
    for (int i = 0; i < pairs; ++i) {
      terms[i] = static_cast<float>(random()) * 0x1p-31F - 1;
      terms[pairs + i] = -terms[i];
    }
    atomic_sum(2 * pairs + 1, values(terms), dropped)(c);
  };
}

void add_lengths(Kernel& k) {
  for (int n = 100'003; n < 1'000'000; n += 100'000) k.test(std::to_string(n), atomic_sum(n));
}

// A thread adds the elements from its start to the next thread's.
__global__ void add_segments(const float* x, const int* starts, float* sums, float factor) {
  const int segment = thread_number();
  float sum = 0;
  for (int i = starts[segment]; i < starts[segment + 1]; ++i) sum += x[i];
  sums[segment] = factor * sum;
}

// The answer takes `starts` from the vector, so it also shows whether that reached the GPU.
Setup segment_sums(const std::vector<int>& starts, Tolerance tolerance, float factor) {
  return [=](Case& c) {
    const int segments = static_cast<int>(starts.size()) - 1;
    const float* x = c.input<float>("x", shape(starts.back()));
    const int* given = c.input<int>("starts", starts);
    float* sums = c.output<float>("sums", shape(segments), tolerance);
    c.launch([=](cudaStream_t stream) {
      add_segments<<<segments, 1, 0, stream>>>(x, given, sums, factor);
    });
    c.expect_on_host([=](const Host& host) {
      const float* terms = host(x);
      for (int i = 0; i < segments; ++i) {
        const double sum = std::accumulate(terms + starts[i], terms + starts[i + 1], 0.0);
        host(sums)[i] = static_cast<float>(sum);
      }
    });
  };
}

// Of so many sums, dozens are too near zero to meet this tolerance by their own size.
Setup sums_held_to_relative(float factor) {
  std::vector<int> starts(4097);
  for (int i = 0; i < std::ssize(starts); ++i) starts[i] = 64 * i;
  return segment_sums(starts, {.relative = 1e-5}, factor);
}

constexpr int candidates = 64;
constexpr int places = 5;

enum class Ties { first_wins, last_wins, skipped };

__global__ void top_k(const int* x, int* top, Ties ties) {
  bool taken[candidates]{};
  for (int place = 0; place < places; ++place) {
    int best = -1;
    for (int i = 0; i < candidates; ++i) {
      if (taken[i]) continue;
      if (best < 0 || x[i] > x[best] || (x[i] == x[best] && ties == Ties::last_wins)) best = i;
    }
    top[place] = best;
    if (best < 0) continue;
    for (int i = 0; i < candidates; ++i) {
      if (i == best || (ties == Ties::skipped && x[i] == x[best])) taken[i] = true;
    }
  }
}

bool is_top_k(const int* x, const int* top) {
  std::vector<int> sorted(x, x + candidates);
  std::sort(sorted.begin(), sorted.end(), std::greater{});
  for (int place = 0; place < places; ++place) {
    const int i = top[place];
    if (i < 0 || i >= candidates || x[i] != sorted[place]) return false;
  }
  return std::set<int>(top, top + places).size() == places;
}

Setup top_k_with(Ties ties) {
  return [=](Case& c) {
    const int* x = c.input<int>("x", shape(candidates), indices(8));
    int* top = c.output<int>("top", shape(places));
    c.launch([=](cudaStream_t stream) { top_k<<<1, 1, 0, stream>>>(x, top, ties); });
    c.check([=](const Host& host) { return is_top_k(host(x), host(top)); });
  };
}

const Register kernels[]{
    {"atomic_sum/lengths", add_lengths},
    single_case("atomic_sum/cancels", cancelling_sum(0)),
    single_case("atomic_sum/drops_a_block", cancelling_sum(block_threads)),
    single_case("own_data/right", segment_sums({0, 3, 3, 5, 90}, close, 1)),
    single_case("own_data/scaled", segment_sums({0, 3, 3, 5, 90}, close, 1.02F)),
    single_case("relative/right", sums_held_to_relative(1)),
    single_case("relative/scaled", sums_held_to_relative(1.0001F)),
    single_case("top_k/first_wins", top_k_with(Ties::first_wins)),
    single_case("top_k/last_wins", top_k_with(Ties::last_wins)),
    single_case("top_k/skips_ties", top_k_with(Ties::skipped)),
};

}  // namespace
}  // namespace kernelgate::faults
