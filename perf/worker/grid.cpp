// Turns a Grid into cases.
#include <algorithm>
#include <set>

#include "worker/registry.hpp"

namespace kernelgate {
namespace {

// As many as a run file holds.
constexpr std::size_t most_points = 25'000;

void validate(const Grid& grid, const std::string& kernel) {
  const auto refuse = [&](const std::string& why) {
    throw std::runtime_error("a grid of " + kernel + " " + why);
  };
  if (grid.shape.empty()) refuse("has no axis in its `shape`");
  std::set<std::string> names;
  std::size_t points = 1;
  for (const auto* axes : {&grid.shape, &grid.settings}) {
    for (const Axis& axis : *axes) {
      if (axis.name.empty() || axis.name.find_first_of("/,=") != std::string::npos) {
        refuse("has an axis `" + axis.name + "`, but a name must not be empty or hold / , or =");
      }
      if (!names.insert(axis.name).second) refuse("has two axes `" + axis.name + "`");
      if (axis.values.empty()) refuse("has no values for `" + axis.name + "`");
      points *= axis.values.size();
      if (points > most_points) refuse("has over " + std::to_string(most_points) + " cases");
    }
  }
}

// The last axis changes fastest.
std::vector<Point> points_of(const std::vector<Axis>& axes) {
  std::vector<Point> points(1);
  for (const Axis& axis : axes) {
    std::vector<Point> longer;
    for (const Point& point : points) {
      for (const Index value : axis.values) {
        longer.emplace_back(point).values.emplace_back(axis.name, value);
      }
    }
    points = std::move(longer);
  }
  return points;
}

std::string assignment(const std::pair<std::string, Index>& value) {
  return value.first + "=" + std::to_string(value.second);
}

std::string label_of(const Point& point) {
  std::string label;
  for (const auto& value : point.values) label += (label.empty() ? "" : ",") + assignment(value);
  return label;
}

void add_grid(Kernel& k, const std::string& kernel, void (Kernel::*add)(const std::string&, Setup),
              const Grid& grid, const GridSetup& setup) {
  validate(grid, kernel);
  for (const Point& sizes : points_of(grid.shape)) {
    double size = 1;
    for (const auto& [name, value] : sizes.values) size *= static_cast<double>(value);
    for (const Point& setting : points_of(grid.settings)) {
      Point point = setting;
      point.values.insert(point.values.end(), sizes.values.begin(), sizes.values.end());
      const std::string prefix = setting.values.empty() ? "" : label_of(setting) + "/";
      (k.*add)(prefix + label_of(sizes), [=](Case& c) { setup(c, point); });
      std::vector<Trait> traits(point.values.size());
      std::ranges::transform(point.values, traits.begin(),
                             [](const auto& value) { return Trait{assignment(value)}; });
      k.traits(size, std::move(traits));
    }
  }
}

}  // namespace

Index Point::operator[](const std::string& axis) const {
  for (const auto& [name, value] : values) {
    if (name == axis) return value;
  }
  throw std::runtime_error("the grid has no axis `" + axis + "`: this point is " + label_of(*this));
}

void Kernel::test(const Grid& grid, const GridSetup& setup) {
  add_grid(*this, state_.name, &Kernel::test, grid, setup);
}

void Kernel::time(const Grid& grid, const GridSetup& setup) {
  add_grid(*this, state_.name, &Kernel::time, grid, setup);
}

void Kernel::sweep(const Grid& grid, const GridSetup& setup) {
  add_grid(*this, state_.name, &Kernel::sweep, grid, setup);
}

}  // namespace kernelgate
