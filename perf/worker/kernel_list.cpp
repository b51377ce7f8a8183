#include "worker/kernel_list.hpp"

#include <algorithm>

#include "worker/host_timer.hpp"
#include "worker/l2_flush.hpp"
#include "worker/quantile.hpp"

namespace kernelgate::worker {
namespace {

constexpr std::size_t most_listings = 5;
constexpr double listing_budget_us = 100'000;

}  // namespace

std::vector<KernelRecord> list_kernels(Case::State& c, std::uint64_t seed, const Card& card,
                                       cudaStream_t given) {
  cudaStream_t stream = c.launch_stream(given);
  const std::size_t flush_bytes = l2_flush_bytes(card);
  const Bytes zeros = allocate(flush_bytes);
  check(cudaMemsetAsync(zeros.get(), 0, flush_bytes, stream));
  c.choose_values(seed);
  c.reset_all(stream);
  const auto trace = [&] {
    c.reset_inouts(stream);
    flush_l2(zeros.get(), card, stream);
    check(cudaDeviceSynchronize());
    return trace_kernels([&] { run_launch(c.launch, stream); });
  };
  trace();  // a first launch may compile, tune or set itself up

  const HostTimer timer;
  std::vector<std::vector<KernelRecord>> launches{trace()};
  std::vector<KernelRecord> kernels = launches.front();
  for (std::size_t i = 1; i < most_listings && timer.us() < listing_budget_us; ++i) {
    auto again = trace();
    if (std::ranges::equal(again, kernels, {}, &KernelRecord::name, &KernelRecord::name))
      launches.push_back(std::move(again));
  }
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    std::vector<double> us;
    us.reserve(launches.size());
    for (const auto& launch : launches) us.push_back(launch[i].us);
    kernels[i].us = lower_quantile(us, 2);
  }
  return kernels;
}

}  // namespace kernelgate::worker
