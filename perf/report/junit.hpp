// JUnit XML, from unescaped text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::report {

struct JunitCase {
  std::string name;
  std::string file;
  double seconds = 0;
  std::string_view outcome;  // failure, error or skipped; empty for a pass
  std::string_view type;
  std::string message;
  std::string details;
  std::string output;
};

std::string junit_suite(std::string_view name, const std::vector<JunitCase>& cases);

}  // namespace kernelgate::report
