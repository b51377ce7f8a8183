// A tree with lines and limits, from the events of nlohmann/json's parser.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <iterator>
#include <nlohmann/json.hpp>

#include "io/document.hpp"
#include "io/error.hpp"
#include "io/limits.hpp"
#include "io/tree_builder.hpp"

namespace kernelgate::io {
namespace {

class JsonEvents {
 public:
  JsonEvents(std::string_view text, const std::string& file, RepeatedKeys repeated)
      : text_(text), tree_(file, repeated), last_read_(text.data()), counted_(text.data()) {}

  Node parse() {
    if (text_.empty()) tree_.fail(1, "the file is empty");
    nlohmann::json::sax_parse(TellingIterator{text_.data(), this},
                              TellingIterator{text_.data() + text_.size(), this}, this);
    return tree_.finish();
  }

  bool null() { return add(Node::Kind::null, 0); }
  bool boolean(bool value) { return add(Node::Kind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string&) { return number(value); }
  bool binary(nlohmann::json::binary_t&) { return false; }
  bool string(std::string& value) {
    tree_.add(Node::Kind::text, line()).scalar = value;
    return true;
  }
  bool key(std::string& name) {
    tree_.key(name, line());
    return true;
  }
  bool start_object(std::size_t) { return open(Node::Kind::map); }
  bool start_array(std::size_t) { return open(Node::Kind::list); }
  bool end_object() { return end_array(); }
  bool end_array() {
    tree_.close();
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    const std::string_view rest = text_.substr(static_cast<std::size_t>(last_read_ - text_.data()));
    if (is_conflict_marker(rest)) tree_.fail(line(), "a merge-conflict marker; resolve the merge");
    if (rest.starts_with("```")) tree_.fail(line(), "not valid JSON: remove the Markdown fence");
    if (rest.starts_with('#') || rest.starts_with('/')) {
      tree_.fail(line(), "not valid JSON, which has no comments");
    }
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
      tree_.fail(line(), "NaN and Infinity are not JSON, and no measurement");
    }
    // The library's message opens with its own code and position, and may quote much of the file.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    tree_.fail(line(), fmt::format("not valid JSON in UTF-8: {:.200}",
                                   cause.substr(0, cause.find("; last read"))));
  }

 private:
  // The parser's events carry no position, so the iterator that feeds it tells how far it has read.
  struct TellingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* position;
    JsonEvents* events;

    reference operator*() const { return *position; }
    TellingIterator& operator++() {
      events->read_up_to(position++);
      return *this;
    }
    bool operator==(const TellingIterator& other) const { return position == other.position; }
  };

  // The parser reports a value only at its end, which for a huge one is seconds away.
  void read_up_to(const char* position) {
    last_read_ = position;
    if (++value_bytes_ > limits::json_value_bytes) refuse_long_value();
  }
  [[noreturn]] void refuse_long_value() {
    tree_.fail(line(), fmt::format("a value is longer than the limit of {} MiB",
                                   limits::json_value_bytes / limits::mebibyte));
  }
  int line() {
    value_bytes_ = 0;
    line_ += static_cast<int>(std::count(counted_, last_read_, '\n'));
    counted_ = last_read_;
    return line_;
  }
  bool add(Node::Kind kind, double value) {
    tree_.add(kind, line()).value = value;
    return true;
  }
  bool number(double value) {
    value_bytes_ = 0;
    return tree_.add_sample(value) || add(Node::Kind::number, value);
  }
  bool open(Node::Kind kind) {
    tree_.open(kind, line());
    return true;
  }

  std::string_view text_;
  TreeBuilder tree_;
  const char* last_read_;
  const char* counted_;
  std::size_t value_bytes_ = 0;  // read since the last key or value
  int line_ = 1;
};

}  // namespace

Node parse_json(std::string_view text, const std::string& file, RepeatedKeys repeated) {
  const auto converted = from_utf16(text, file);
  return JsonEvents(converted ? std::string_view(*converted) : text, file, repeated).parse();
}

std::optional<std::string> from_utf16(std::string_view text, const std::string& file) {
  if (!text.starts_with("\xFF\xFE")) return std::nullopt;
  std::u16string units(text.size() / 2 - 1, u'\0');
  std::memcpy(units.data(), text.data() + 2, units.size() * 2);
  try {
    // A path is the standard library's one converter that is not deprecated.
    const std::u8string bytes = std::filesystem::path(units).u8string();
    return std::string(bytes.begin(), bytes.end());
  } catch (const std::system_error&) {
    throw Error(file + ": not valid UTF-16; save it as UTF-8");
  }
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) {
  const auto ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  if (std::ranges::all_of(text, ascii)) return std::string(text);
  return nlohmann::json::parse(json_string(text)).get<std::string>();
}

}  // namespace kernelgate::io
