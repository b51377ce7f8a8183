#pragma once

#include "gate/record.hpp"
#include "gate/survey.hpp"

namespace kernelgate::gate {

// The runs' own baseline, unless they or the options are unfit to record, which throws `Error`.
Survey survey_or_refuse(const std::vector<Run>& runs, const Baseline& old,
                        const RecordOptions& options);

}  // namespace kernelgate::gate
