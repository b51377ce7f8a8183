// Parameters whose every combination is a case.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <kernelgate/layout.hpp>

namespace kernelgate {

struct Axis {
  std::string name;
  std::vector<Index> values;
};

// {.shape = {{"rows", {1, 7}}, {"cols", {33}}}, .settings = {{"block", {128, 256}}}} gives four
// cases, such as "block=128/rows=7,cols=33". Reports mark the fastest settings for each shape.
struct Grid {
  std::vector<Axis> shape;
  std::vector<Axis> settings = {};
};

// One combination of a Grid.
struct Point {
  std::vector<std::pair<std::string, Index>> values;

  // Throws where the grid has no such axis.
  Index operator[](const std::string& axis) const;
};

}  // namespace kernelgate
