// Every threshold of a verdict, with the measurement behind it. A share of 0.02 is 2%.
#pragma once

#include <cstddef>

namespace kernelgate::gate::policy {

// Samples to a time.

// Events step by 0.032 us on Hopper and by 1.024 us on older cards.
inline constexpr double coarsest_step_us = 1.1;
// A sample counts within this many median deviations of its placement's median, or timer steps.
inline constexpr double usual_deviations = 2;
inline constexpr double usual_steps = 1.5;
// Both a time's uncertainty and a tolerance are this many standard deviations.
inline constexpr double sigmas = 3;
// A display draws 60 frames a second or more. On an H200, a launch of 0.37 frames was interrupted
// in most of its samples, and one of 0.3 frames was not.
inline constexpr double longest_frame_us = 16'667;
inline constexpr double usual_frame_cost_us = 1000;  // a longer gap may be a hiccup, and no frame
inline constexpr double interrupted_frames = 0.25;
// A probe of 20 ms saw 6.6% stolen where a launch of 20 ms lost 12%.
inline constexpr double probe_understates = 2;
// Of stolen time: on an H200, cuBLAS took 50 us to get going again after losing 850.
inline constexpr double resuming_share = 0.06;
// Between processes on an H200, times lay up to 0.3 us apart at 8 us, and 0.8 us at 24 us, where
// several kernels made one launch. A coarse timer adds a share of its step to the samples' mean.
inline constexpr double least_jitter_us = 0.25;
inline constexpr double jitter_share = 0.015;
inline constexpr double most_jitter_us = 0.8;
inline constexpr double step_jitter = 0.05;

// Evidence to a range for the machine.

// Of the card's time. A busy neighbour takes half, and a display at 144 Hz x 1 ms a fifth.
inline constexpr double busy_share = 0.30;
// Evidence agrees within this. The references of 20 quiet H100 processes lay within 3.6%.
inline constexpr double agreement = 0.04;
// Without a reference to show it, load may take this much more off the clock than it did.
inline constexpr double sag = 0.10;
// Two outliers or more void a run where they are this share of its controls and references. Beside
// a neighbour, over a third of them were.
inline constexpr std::size_t voiding_percent = 15;
// As does a machine that moved this much more than its measured clock explains.
inline constexpr double unexplained_shift = 0.10;
// No kernel is bound by one thing alone: this share of its time may follow the other. So may the
// time that two events take with nothing between them.
inline constexpr double impure_share = 0.10;
inline constexpr double empty_launch_us = 3;
// A case's data takes up to this many times as long to move as at the DRAM's peak, and a case is
// memory-bound where the peak explains half of its time.
inline constexpr double dram_inefficiency = 1.5;
inline constexpr double memory_bound_share = 0.5;

// Between cards of one model. One H100 was 3% slower than another on a strided copy. A kernel of 16
// blocks took 95, 97 or 100 us, and past 300 us they agreed. Under hopper_split, clocks differed by
// up to 5.6%.
inline constexpr double other_card_memory = 0.05;
inline constexpr double other_card_short_us = 6;
inline constexpr double other_card_short = 0.06;
inline constexpr double other_card_clock = 0.08;

// A range to a verdict.

// A change of up to this many tolerances is a close call. An unchanged kernel's last wave of blocks
// fell badly in one process of twelve, and so by chance in two.
inline constexpr double close_call = 1.5;
// By how many processes a change must lead the others, and the most that a check starts for that.
inline constexpr std::size_t confirming_lead = 2;
inline constexpr std::size_t close_call_lead = 3;
inline constexpr std::size_t most_processes = 7;
// Three figures of four digits differ by up to 0.15%.
inline constexpr double rounding_error = 0.003;
inline constexpr double notable_shift = 0.02;
inline constexpr double notable_theft = 0.005;

// Tolerances.

inline constexpr double default_tolerance = 0.02;
// A shared host moves by 50% between processes, and no timing on the GPU shows it.
inline constexpr double host_tolerance = 0.25;
// A few runs agree by chance on some cases of a noisy card, so none counts as quieter than this
// times the median case, where there are enough to tell. Without the farthest of five runs, that
// median is under two thirds of the true deviation.
inline constexpr double typical_noise = 1.5;
inline constexpr std::size_t typical_cases = 5;
inline constexpr std::size_t runs_for_noise = 3;
inline constexpr double wide_tolerance = 0.10;  // gets a warning
inline constexpr double widest_tolerance = 0.9;
// A control or reference is an outlier past this many times its noise, where that is over
// `agreement`.
inline constexpr double outlier_noises = 2;
// Runs disagree where a case's noise is wider, or where the machine's speed in one, beyond its
// clock, lies farther from the middle: two such runs would each be void against the other.
inline constexpr double disagreeing_noise = 0.15;
inline constexpr double disagreeing_shift = 0.045;

}  // namespace kernelgate::gate::policy
