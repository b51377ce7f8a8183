#include <fmt/format.h>

#include <cctype>

#include "cost_fields.hpp"
#include "fit.hpp"

namespace kernelgate::tune {

std::string tuning_file(const Fitted& fitted, const model::Run& run) {
  std::string text = fmt::format(
      "// Written by the `tune` target on {}. gemm/detail/cost.hpp explains each cost.\n"
      "// At {} shapes that the fit did not see, `auto` takes {:.1f}% longer than the fastest "
      "plan.\n"
      "// With the default costs it takes {:.1f}% longer.\n"
      "{{.card = {:?},\n .large_tile = {:?},{}\n .costs = {{\n",
      run.date.substr(0, 10), fitted.tuned.shapes, 100 * fitted.tuned.loss,
      100 * fitted.untuned.loss, fitted.tuning.card, fitted.tuning.large_tile,
      fitted.compared_tiles ? "" : "  // the default, since a display disturbed its time");
  for (const auto& [name, value] : cost_fields)
    text += fmt::format("     .{} = {:.4g},\n", name, fitted.tuning.costs.*value);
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
