// What the JSON and YAML readers share: a tree built from a parser's events, within the limits.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/document.hpp"

namespace kernelgate::io {

std::string_view without_bom(std::string_view text);
// Each keeps its line ending.
std::vector<std::string_view> split_lines(std::string_view text);
bool is_conflict_marker(std::string_view line);
bool is_comment_or_blank(std::string_view line);

class TreeBuilder {
 public:
  explicit TreeBuilder(const std::string& file, RepeatedKeys repeated = RepeatedKeys::refused);

  [[noreturn]] void fail(int line, std::string_view cause) const;
  [[nodiscard]] bool wants_key() const;

  void key(std::string name, int line);
  Node& add(Node::Kind kind, int line);
  // False where the number does not continue a list of numbers, and so needs a node of its own.
  bool add_sample(double value);
  void open(Node::Kind kind, int line);
  const Node& close();
  Node finish() { return std::move(root_); }

 private:
  RepeatedKeys repeated_;
  Node root_;
  std::vector<Node*> open_;
  std::optional<std::string> key_;
  int key_line_ = 0;
  std::size_t values_ = 0;
};

}  // namespace kernelgate::io
