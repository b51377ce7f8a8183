#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "fit.hpp"

namespace kernelgate::tune {

std::string tuning_file(const Fitted& fitted, const model::Run& run) {
  std::string text = fmt::format(
      "// Written by the `tune` target on {}. At {} of {} measured shapes, these prices choose a "
      "plan\n"
      "// within 5% of the fastest. They are nanoseconds for each term of gemm/detail/cost.hpp.\n"
      "{{.card = {:?},\n .large_tile = {:?},\n .prices = {{\n",
      run.date.substr(0, 10), fitted.good_shapes, fitted.shapes, fitted.tuning.card,
      fitted.tuning.large_tile);
  for (const auto& [candidate, each] : fitted.tuning.prices) {
    text += fmt::format("     {{{:?}, {{{:.4g}}}}},\n", candidate, fmt::join(each, ", "));
  }
  return text + " }},\n";
}

std::string tuning_file_name(const kernels::HardwareInfo& card) {
  std::string name;
  for (const unsigned char letter : card.name) {
    name += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '-';
  }
  return name + ".inc";
}

}  // namespace kernelgate::tune
