// The thresholds that the worker needs while it samples. The judge's own are in gate/policy.hpp,
// which says how to read the lines that start with "Needed by".
#pragma once

namespace kernelgate::model {

// The card is busy where other programs hold it for more than this share of the time. A busy
// program takes half, and a display at 144 Hz x 1 ms a fifth.
// Needed by: "beside a busy process no case is convicted or praised, also alone".
inline constexpr double busy_share = 0.30;

// A launch can lose this many times the share that the probe saw. A probe of 20 ms saw 6.6% stolen
// where a launch of 20 ms lost 12%.
// Needed by: rates "simulated, every flaw".
inline constexpr double probe_understates = 2;

// A case is memory-bound where moving its data at the DRAM's peak takes this share of its time.
// Only tests on a GPU reach it.
inline constexpr double memory_bound_share = 0.5;

}  // namespace kernelgate::model
