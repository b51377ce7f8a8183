#include "io/tree_builder.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "io/limits.hpp"

namespace kernelgate::io {

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    lines.push_back(end == std::string_view::npos ? text : text.substr(0, end + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

bool is_conflict_marker(std::string_view line) {
  return line.starts_with("<<<<<<<") || line.starts_with("=======") ||
         line.starts_with(">>>>>>>") || line.starts_with("|||||||");
}

bool is_comment_or_blank(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos || line[first] == '#';
}

TreeBuilder::TreeBuilder(const std::string& file, RepeatedKeys repeated) : repeated_(repeated) {
  root_.file = std::make_shared<const std::string>(file);
}

void TreeBuilder::fail(int line, std::string_view cause) const {
  Node{.line = line, .file = root_.file}.fail(cause);
}

bool TreeBuilder::wants_key() const {
  return !open_.empty() && open_.back()->kind == Node::Kind::map && !key_;
}

void TreeBuilder::key(std::string name, int line) {
  key_ = std::move(name);
  key_line_ = line;
}

Node& TreeBuilder::add(Node::Kind kind, int line) {
  if (wants_key()) fail(line, "a key must be text");
  if (++values_ > limits::values) {
    fail(line, fmt::format("the file has more than the limit of {} values", limits::values));
  }
  Node* node = &root_;
  if (!open_.empty()) {
    Node& parent = *open_.back();
    // The list turns out to hold more than numbers.
    for (const double number : std::exchange(parent.numbers, {})) {
      add(Node::Kind::number, line).value = number;
    }
    if (parent.key == "cases" || parent.kind == Node::Kind::map) {
      if (parent.children.size() >= limits::cases) {
        fail(line, fmt::format("`{:.80}` has more than the limit of {} entries", parent.key,
                               limits::cases));
      }
    }
    node = &parent.children.emplace_back();
    node->file = root_.file;
  }
  node->kind = kind;
  node->line = key_ ? key_line_ : line;
  if (key_) node->key = std::move(*key_);
  key_.reset();
  return *node;
}

bool TreeBuilder::add_sample(double value) {
  if (open_.empty()) return false;
  Node& list = *open_.back();
  if (list.kind != Node::Kind::list || !list.children.empty()) return false;
  if (list.numbers.size() >= limits::samples) {
    list.fail(
        fmt::format("`{:.80}` has more than the limit of {} samples", list.key, limits::samples));
  }
  list.numbers.push_back(value);
  return true;
}

void TreeBuilder::open(Node::Kind kind, int line) {
  if (open_.size() >= limits::nesting) {
    fail(line, fmt::format("nesting is deeper than the limit of {} levels", limits::nesting));
  }
  open_.push_back(&add(kind, line));
}

const Node& TreeBuilder::close() {
  const Node& node = *open_.back();
  open_.pop_back();
  if (node.kind != Node::Kind::map) return node;
  if (repeated_ == RepeatedKeys::first_wins && !open_.empty()) return node;
  std::unordered_map<std::string_view, int> lines;
  for (const Node& entry : node.children) {
    if (const auto [first, fresh] = lines.emplace(entry.key, entry.line); !fresh) {
      entry.fail(
          fmt::format("duplicate key `{:.200}`, first on line {}", entry.key, first->second));
    }
  }
  return node;
}

}  // namespace kernelgate::io
