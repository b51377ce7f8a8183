// Each test case of the suite that sgemm.cpp does not generate: copies, SAXPY and transposes, and
// the SGEMMs that are tested only at the shapes they are timed at.
#include <map>
#include <set>

#include "kernels.hpp"

namespace kernelgate::test {
namespace {

// The groups are named again, so that one which has no test in sgemm.cpp still runs here.
std::set<std::string> generated_for_sgemms() {
  using namespace gemm;
  std::set<std::string> names;
  for (const SgemmKernel& kernel : sgemm_kernels()) {
    for (const auto group :
         {ragged_sizes, tile_edges, alpha_and_beta, padded_and_offset_rows, special_values}) {
      for (const Problem& problem : kernel.promised(group())) {
        names.insert(kernel.name + "/" + kernel.options.prefix + label_of(problem));
      }
    }
  }
  return names;
}

TEST_CASE("every other case gives the answer that its registration expects", "[others]") {
  static const std::set<std::string> generated = generated_for_sgemms();
  std::map<std::string, std::vector<const worker::Entry*>> by_kernel;
  for (const worker::Entry& entry : registry().cases) {
    if (entry.kind != "test" || !is_selected(entry.kernel) || generated.contains(entry.name))
      continue;
    by_kernel[entry.kernel].push_back(&entry);
  }
  if (by_kernel.empty()) SKIP("the selected kernel has no other cases");
  for (const auto& [kernel, entries] : by_kernel) {
    DYNAMIC_SECTION(kernel) {
      Cases cases(kernel + "/");
      for (const worker::Entry* entry : entries) {
        CAPTURE(entry->name);
        const auto result = cases.verify(entry->name.substr(kernel.size() + 1), entry->setup);
        if (result) REQUIRE_THAT(*result, IsRight());
      }
      cases.skip_if_none_ran();
    }
  }
}

}  // namespace
}  // namespace kernelgate::test
