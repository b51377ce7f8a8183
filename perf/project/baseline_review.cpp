#include "project/baseline_review.hpp"

#include "io/document.hpp"
#include "model/fingerprint.hpp"
#include "resources/resources.hpp"

namespace kernelgate::project {
namespace {

template <class Parse>
auto parsed(const BaselineText& file, Parse parse) {
  return file.text.empty() ? decltype(parse("", "")){} : parse(file.text, file.path);
}

}  // namespace

BaselineSubject subject_of(const BaselineText& file) try {
  const io::Node root = io::parse_yaml(file.text, file.path);
  if (root.find("format") == nullptr) return {};
  if (root.find("kernels") != nullptr || root.find("nvcc") != nullptr)
    return {true, root.at("arch").text()};
  return {false, model::public_device_name(root.at("device").at("name").text())};
} catch (const io::Error&) {
  return {};
}

report::ReviewedFile review(const BaselineText& before, const BaselineText& after) {
  if (!subject_of(before).resources && !subject_of(after).resources) {
    const auto difference =
        gate::diff(parsed(before, model::parse_baseline), parsed(after, model::parse_baseline));
    return report::reviewed(difference, after.path);
  }
  report::ReviewedFile file =
      resources::diff_resources(parsed(before, resources::parse_resource_baseline),
                                parsed(after, resources::parse_resource_baseline));
  file.path = after.path;
  return file;
}

}  // namespace kernelgate::project
