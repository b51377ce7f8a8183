#include "worker/pattern.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace kernelgate::worker {
namespace {

// A wrong value can hit the right one by chance, most often among small integers.
bool is_nearly_all(Index count, Index total) { return 10 * count >= 9 * total; }

std::vector<Index> coordinates_of(const std::vector<Index>& sizes, Index index) {
  std::vector<Index> coordinates(sizes.size());
  for (std::size_t axis = sizes.size(); axis-- > 0; index /= sizes[axis]) {
    coordinates[axis] = index % sizes[axis];
  }
  return coordinates;
}

std::string joined_by(const std::vector<std::string>& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : separator) + part;
  return text;
}

class WrongElements {
 public:
  WrongElements(const std::vector<Index>& sizes, const std::vector<bool>& wrong)
      : sizes_(sizes), wrong_(wrong), cols_(sizes.back()), rows_(std::ssize(wrong) / cols_) {}

  [[nodiscard]] std::string as_tails() const {
    std::vector<Index> starts;
    std::vector<std::string> tails;
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      starts.push_back(tail_start(axis));
      if (starts[axis] < sizes_[axis])
        tails.push_back(tail_name(axis, sizes_[axis] - starts[axis]));
    }
    for (Index row = 0; row < rows_; ++row) {
      const bool in_no_tail =
          std::ranges::equal(coordinates_of(sizes_, row * cols_), starts, std::less{});
      if (in_no_tail && count(row * cols_, starts.back()) > 0) return "";
    }
    return "They are " + joined_by(tails, " and ");
  }

  [[nodiscard]] std::string as_tiles() const {
    for (Index edge = 256; edge >= 8; edge /= 2) {
      const Index tiles = edge <= std::min(rows_, cols_) ? whole_tiles(edge) : 0;
      if (tiles == 0) continue;
      return "They fill " + std::to_string(tiles) + (tiles == 1 ? " whole tile" : " whole tiles") +
             " of " + std::to_string(edge) + " x " + std::to_string(edge);
    }
    return "";
  }

  [[nodiscard]] std::string as_box() const {
    std::vector<Index> low = sizes_;
    std::vector<Index> high(sizes_.size());
    const auto include = [&](Index index) {
      const std::vector<Index> at = coordinates_of(sizes_, index);
      std::ranges::transform(low, at, low.begin(), std::ranges::min);
      std::ranges::transform(high, at, high.begin(), std::ranges::max);
    };
    for (Index start = 0; start < std::ssize(wrong_); start += cols_) {
      Index first = start;
      Index last = start + cols_ - 1;
      while (first <= last && !wrong_[first]) ++first;
      if (first > last) continue;
      while (!wrong_[last]) --last;
      include(first);
      include(last);
    }
    std::vector<std::string> ranges;
    ranges.reserve(sizes_.size());
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      ranges.push_back(std::to_string(low[axis]) +
                       (low[axis] == high[axis] ? "" : ".." + std::to_string(high[axis])));
    }
    return "They lie within [" + joined_by(ranges, ", ") + "]";
  }

  [[nodiscard]] Index count(Index first, Index length) const {
    return std::count(wrong_.begin() + first, wrong_.begin() + first + length, true);
  }

 private:
  // From this coordinate on, each slice across the axis is wrong.
  [[nodiscard]] Index tail_start(std::size_t axis) const {
    const Index step = std::accumulate(sizes_.begin() + static_cast<Index>(axis) + 1, sizes_.end(),
                                       Index{1}, std::multiplies{});
    const Index total = std::ssize(wrong_);
    Index start = sizes_[axis];
    for (; start > 0; --start) {
      Index in_slice = 0;
      for (Index i = (start - 1) * step; i < total; i += step * sizes_[axis]) {
        in_slice += count(i, step);
      }
      if (!is_nearly_all(in_slice, total / sizes_[axis])) break;
    }
    return start;
  }

  [[nodiscard]] std::string tail_name(std::size_t axis, Index length) const {
    if (sizes_.size() > 2) {
      return "the last " + std::to_string(length) + " along axis " + std::to_string(axis);
    }
    const std::string unit = rows_ == 1 ? "element" : axis == 0 ? "row" : "column";
    return "the last " + (length == 1 ? unit : std::to_string(length) + " " + unit + "s");
  }

  // Zero where some tile is only partly wrong.
  [[nodiscard]] Index whole_tiles(Index edge) const {
    Index tiles = 0;
    for (Index top = 0; top < rows_; top += edge) {
      for (Index left = 0; left < cols_; left += edge) {
        const Index height = std::min(edge, rows_ - top);
        const Index width = std::min(edge, cols_ - left);
        Index in_tile = 0;
        for (Index row = top; row < top + height; ++row) {
          in_tile += count(row * cols_ + left, width);
        }
        if (in_tile == 0) continue;
        if (!is_nearly_all(in_tile, height * width)) return 0;
        ++tiles;
      }
    }
    return tiles;
  }

  const std::vector<Index>& sizes_;
  const std::vector<bool>& wrong_;
  Index cols_;
  Index rows_;
};

}  // namespace

std::string element_name(const std::string& array, const std::vector<Index>& sizes, Index index) {
  std::vector<std::string> coordinates;
  for (const Index at : coordinates_of(sizes, index)) coordinates.push_back(std::to_string(at));
  return array + "[" + joined_by(coordinates, ", ") + "]";
}

std::string describe_pattern(const std::vector<Index>& sizes, const std::vector<bool>& wrong) {
  const WrongElements elements(sizes, wrong);
  const Index count = elements.count(0, std::ssize(wrong));
  if (count == std::ssize(wrong)) return "That is every element";
  if (is_nearly_all(count, std::ssize(wrong))) return "That is nearly every element";
  if (std::string tails = elements.as_tails(); !tails.empty()) return tails;
  if (std::string tiles = elements.as_tiles(); !tiles.empty()) return tiles;
  return elements.as_box();
}

}  // namespace kernelgate::worker
