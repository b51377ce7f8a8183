// yaml-cpp's own tree accepts duplicate keys, follows aliases and ignores later documents, so ours
// is built from its parser's events.
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "io/document.hpp"
#include "io/limits.hpp"
#include "io/tree_builder.hpp"

namespace kernelgate::io {
namespace {

constexpr std::string_view unclosed_quote = "this quote is never closed";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// The quoted scalar that `text` starts with; nothing where the quote is never closed, which
// yaml-cpp lets swallow the rest of the file.
std::optional<std::string_view> quoted_part(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[0] == '"' ? text[i] == '\\' : text.substr(i, 2) == "''") {
      ++i;
    } else if (text[i] == text[0]) {
      return text.substr(0, i);
    }
  }
  return std::nullopt;
}

// Between braces, `2,5` is the value 2 and then a key 5 without a value.
void refuse_decimal_comma(const Node& map) {
  for (std::size_t i = 1; i < map.children.size(); ++i) {
    const Node& whole = map.children[i - 1];
    const Node& part = map.children[i];
    if (part.kind == Node::Kind::null && !part.key.empty() && is_digit(part.key[0]) &&
        !whole.scalar.empty() && is_digit(whole.scalar.back())) {
      part.fail(fmt::format("`{:.80}: {:.40},{:.40}` has a comma in it: write a decimal point",
                            whole.key, whole.scalar, part.key));
    }
  }
}

class YamlEvents : public YAML::EventHandler {
 public:
  YamlEvents(std::string_view text, TreeBuilder& tree) : text_(text), tree_(tree) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (++documents_ > 1) tree_.fail(mark.line + 1, "a second document, or text after the end");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t) override {
    tree_.add(Node::Kind::null, mark.line + 1);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override {
    tree_.fail(mark.line + 1, "aliases are not supported; write the value out");
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                const std::string& value) override {
    const int line = mark.line + 1;
    if (tag != "?" && tag != "!") tree_.fail(line, "tags are not supported");
    const std::string_view source =
        text_.substr(std::min(static_cast<std::size_t>(mark.pos), text_.size()));
    long_quote_line = 0;
    if (tag == "!" && (source.starts_with('"') || source.starts_with('\''))) {
      const std::optional<std::string_view> quoted = quoted_part(source);
      if (!quoted) tree_.fail(line, unclosed_quote);
      if (quoted->find('\n') != std::string_view::npos) long_quote_line = line;
    }
    if (tree_.wants_key()) {
      tree_.key(value, line);
    } else {
      tree_.add(Node::Kind::text, line).scalar = value;
    }
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {
    tree_.open(Node::Kind::list, mark.line + 1);
  }
  void OnSequenceEnd() override { tree_.close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {
    tree_.open(Node::Kind::map, mark.line + 1);
  }
  void OnMapEnd() override { refuse_decimal_comma(tree_.close()); }

  // Where the last scalar began, if its quotes span lines: the likely cause of an error after it.
  int long_quote_line = 0;

 private:
  std::string_view text_;
  TreeBuilder& tree_;
  int documents_ = 0;
};

// yaml-cpp scans all that lies between brackets before it reports any of it, which takes seconds
// and gigabytes for a file of nothing else. So what is plainly past the limits never reaches it.
void screen_lines(const std::vector<std::string_view>& lines, const TreeBuilder& tree) {
  int number = 0;
  std::size_t punctuation = 0;
  for (const std::string_view line : lines) {
    ++number;
    if (is_conflict_marker(line)) tree.fail(number, "a merge-conflict marker; resolve the merge");
    if (line.find('\r') < line.find_last_not_of(std::string_view("\r\n\0", 3)) + 1) {
      tree.fail(number, "lines end in CR alone; save the file with LF or CRLF");
    }
    if (line.size() > limits::yaml_line_bytes) {
      tree.fail(number, fmt::format("the line is longer than the limit of {} bytes",
                                    limits::yaml_line_bytes));
    }
    if (is_comment_or_blank(line)) continue;
    for (const char c : line) punctuation += c == '[' || c == '{' || c == ',' ? 1 : 0;
    if (punctuation > limits::yaml_punctuation) {
      tree.fail(number, fmt::format("the file has more than the limit of {} brackets and commas",
                                    limits::yaml_punctuation));
    }
  }
}

const char* hint_for(std::string_view line, std::string_view above) {
  if (line.starts_with("```")) return "; remove the Markdown fence";
  if (line.find("\xC2\xA0") != std::string_view::npos) return "; the line has a no-break space";
  // After a file's first key it makes that line plain text, and the parser stumbles on the next.
  if (above.find(":\xC2\xA0") != std::string_view::npos) {
    return "; the line above has a no-break space";
  }
  if (line.find(" #") < line.rfind('}') && line.find('}') != std::string_view::npos) {
    return "; text with a # needs quotes";
  }
  return line.find('\t') != std::string_view::npos ? "; indent with spaces, not tabs" : "";
}

bool is_safe_bare(std::string_view text) {
  const auto safe = [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("_./+=-() ").find(c) != std::string_view::npos;
  };
  if (text.empty() || text.back() == ' ' || !std::ranges::all_of(text, safe)) return false;
  if (is_digit(text[0])) return std::ranges::count(text, '.') >= 2;  // a version, not a number
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(c | 0x20);
  constexpr std::array<std::string_view, 9> reserved{"null", "true", "false", "yes", "no",
                                                     "on",   "off",  "y",     "n"};
  return is_letter(text[0]) && std::ranges::find(reserved, lower) == reserved.end();
}

}  // namespace

Node parse_yaml(std::string_view text, const std::string& file) {
  text = without_bom(text);
  TreeBuilder tree(file);
  if (std::ranges::count(text, '\n') > limits::yaml_lines) {
    tree.fail(limits::yaml_lines + 1,
              fmt::format("the file has more than the limit of {} lines", limits::yaml_lines));
  }
  const std::vector<std::string_view> lines = split_lines(text);
  screen_lines(lines, tree);
  YamlEvents events(text, tree);
  try {
    std::istringstream stream{std::string(text)};
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
    }
  } catch (const YAML::Exception& error) {
    if (events.long_quote_line > 0) tree.fail(events.long_quote_line, unclosed_quote);
    const int line =
        std::clamp(error.mark.line + 1, 1, std::max(1, static_cast<int>(lines.size())));
    const auto text_of = [&](int number) {
      return number < 1 || lines.empty() ? std::string_view() : std::string_view(lines[number - 1]);
    };
    tree.fail(line, "not valid YAML: " + error.msg + hint_for(text_of(line), text_of(line - 1)));
  }
  Node root = tree.finish();
  if (root.kind == Node::Kind::null) root.fail("the file is empty");
  if (root.kind != Node::Kind::map) root.fail("expected keys and values, such as `format: 1`");
  return root;
}

std::string yaml_scalar(std::string_view text) {
  if (is_safe_bare(text)) return std::string(text);
  // A JSON string is a YAML one, but for a few characters that YAML forbids or takes for a newline.
  const std::string json = json_string(text);
  std::string quoted;
  for (std::string_view rest = json; !rest.empty();) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(rest[i]); };
    std::size_t length = 1;
    if (byte(0) == 0x7F) {
      quoted += "\\u007f";
    } else if (byte(0) == 0xC2 && byte(1) < 0xA0) {
      quoted += fmt::format("\\u{:04x}", byte(1));
      length = 2;
    } else if (rest.starts_with("\xE2\x80\xA8") || rest.starts_with("\xE2\x80\xA9")) {
      quoted += byte(2) == 0xA8 ? "\\u2028" : "\\u2029";
      length = 3;
    } else {
      quoted += rest[0];
    }
    rest.remove_prefix(length);
  }
  return quoted;
}

}  // namespace kernelgate::io
