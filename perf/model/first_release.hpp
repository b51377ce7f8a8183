// What files of the first release mean today. They are read as they are, and never rewritten.
#pragma once

#include "model/baseline.hpp"
#include "model/run.hpp"

namespace kernelgate::model {

// Its worker scaled the samples as if no placement were over 5% slower than the middle one, and
// left the slowest out. This is the share of time that puts the rest of such a loss back.
double levelled_away(const CaseResult& measured);

// Its worker took a tenth of the card for a neighbour, and then marked every case as disturbed.
bool marked_for_a_display(const CaseResult& measured, const Machine& machine);

// The line's `work`. Its lines had none, but their three figures show where it has changed by half.
double recorded_work(const CaseResult& measured, const Expectation& line);

}  // namespace kernelgate::model
