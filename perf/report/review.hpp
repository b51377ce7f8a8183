// A reviewer's view of the baselines that a change touches, of times or of resources.
#pragma once

#include <string>
#include <vector>

#include "io/error.hpp"

namespace kernelgate::report {

struct ReviewedLine {
  std::string name;
  std::string old_figure;
  std::string new_figure;
  std::string change;
  std::string effect;
  bool loosens = false;
  std::string reason;
};

struct ReviewedFile {
  std::string path;
  std::vector<ReviewedLine> lines;
  std::string terminal;
  std::string markdown;
};

std::string review_headline(const std::vector<ReviewedLine>& lines);

struct Review {
  std::vector<ReviewedFile> files;

  [[nodiscard]] io::Exit exit_code() const;  // 1 where a line is loosened without a reason
  [[nodiscard]] std::string terminal() const;
  [[nodiscard]] std::string markdown() const;
  [[nodiscard]] std::string json() const;
};

}  // namespace kernelgate::report
