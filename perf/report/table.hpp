// Rows of unescaped text, laid out for a terminal or as Markdown.
#pragma once

#include <string>
#include <vector>

namespace kernelgate::report {

struct Column {
  std::string title;
  bool numeric = false;  // aligned to the right
};

// A column whose cells are all empty is left out.
struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;

  [[nodiscard]] std::string terminal() const;
  [[nodiscard]] std::string markdown() const;
};

}  // namespace kernelgate::report
