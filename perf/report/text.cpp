#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "io/document.hpp"
#include "io/shell.hpp"

namespace kernelgate::report {
namespace {

bool is_word_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

// A space for each control character but those of `kept`.
std::string printable(std::string_view text, std::string_view kept = {}) {
  std::string result;
  for (const char c : io::valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(c);
    if (result.ends_with('\xC2') && byte < 0xA0) {
      result.back() = ' ';
    } else {
      result += (byte < 0x20 || byte == 0x7F) && kept.find(c) == kept.npos ? ' ' : c;
    }
  }
  return result;
}

std::string workflow_data(std::string_view text) {
  return replaced(replaced(replaced(printable(text, "\r\n"), "%", "%25"), "\r", "%0D"), "\n",
                  "%0A");
}

std::string workflow_property(std::string_view text) {
  return replaced(replaced(workflow_data(text), ":", "%3A"), ",", "%2C");
}

// Whole words between two single backticks, with those. Empty where the line has none.
std::string_view first_code(std::string_view line) {
  const auto is_one_of = [&](std::size_t at, std::string_view characters) {
    return at >= line.size() || characters.find(line[at]) != std::string_view::npos;
  };
  for (std::size_t open = line.find('`'); open != line.npos; open = line.find('`', open + 1)) {
    const std::size_t close = line.find('`', open + 1);
    if (close == line.npos || close == open + 1) continue;
    if ((open == 0 || is_one_of(open - 1, " (")) && is_one_of(close + 1, " ,.:;?)"))
      return line.substr(open, close + 1 - open);
  }
  return {};
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string replaced(std::string_view text, std::string_view what, std::string_view with) {
  std::string result;
  for (std::size_t at = text.find(what); at != std::string_view::npos; at = text.find(what)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + what.size());
  }
  return result.append(text);
}

std::string plain_text(std::string_view text) {
  // A runner obeys `::` after any of Unicode's spaces at a line's start, and `##[` anywhere.
  std::string line = replaced(printable(text), "##[", "## [");
  const auto may_be_space = [](unsigned char byte) { return byte == ' ' || byte > 0x7F; };
  const auto first =
      static_cast<std::size_t>(std::ranges::find_if_not(line, may_be_space) - line.begin());
  if (line.compare(first, 2, "::") == 0) line.insert(first, "\\");
  return line;
}

std::string plain_lines(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    result += (result.empty() ? "" : "  ") + plain_text(line) + '\n';
  }
  return result;
}

std::string markdown_text(std::string_view text) {
  const std::string line = printable(text);
  std::string result;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const char next = line[i + 1];
    const bool in_word = i > 0 && is_word_character(line[i - 1]) && is_word_character(next);
    if (c == '<' || c == '>' || c == '&') {
      result += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    const bool markup = std::string_view("\\`*[]|~#$@").find(c) != std::string_view::npos;
    // A colon can open an emoji or continue a link.
    if (markup || (c == '_' && !in_word) || (c == ':' && next != ' ' && next != '\0'))
      result += '\\';
    result += c;
  }
  return result;
}

std::string markdown_prose(std::string_view text) {
  std::istringstream lines(printable(text, "\n"));
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    if (!result.empty()) result += "<br>";
    std::string_view rest = line;
    for (auto code = first_code(rest); !code.empty(); code = first_code(rest)) {
      const auto start = static_cast<std::size_t>(code.data() - rest.data());
      result.append(markdown_text(rest.substr(0, start))).append(code);
      rest.remove_prefix(start + code.size());
    }
    result += markdown_text(rest);
  }
  // "- a" and "1. a" would open a list.
  const std::size_t first = result.find_first_not_of(" 0123456789");
  if (first != result.npos && result.find_first_of("-+.)", first) == first)
    result.insert(first, "\\");
  return result;
}

std::string xml_text(std::string_view text) {
  // The ampersand comes first, or it would be escaped twice. XML forbids the last two.
  constexpr std::pair<std::string_view, std::string_view> escapes[] = {
      {"&", "&amp;"}, {"<", "&lt;"},   {">", "&gt;"},         {"\"", "&quot;"},
      {"\t", "&#9;"}, {"\n", "&#10;"}, {"\xEF\xBF\xBE", " "}, {"\xEF\xBF\xBF", " "}};
  std::string result = printable(text, "\t\n");
  for (const auto& [character, escape] : escapes) result = replaced(result, character, escape);
  return result;
}

std::string csv_text(std::string_view text) {
  std::string field = printable(text, "\n");
  const std::size_t first = field.find_first_not_of(" \n");
  if (first != std::string::npos && field.find_first_of("=+-@", first) == first)
    field.insert(0, "'");
  if (field.find_first_of(",;\"\n") == std::string::npos) return field;
  return '"' + replaced(field, "\"", "\"\"") + '"';
}

std::string shell_command(const std::vector<std::string>& words) { return io::shell_line(words); }

std::string annotation(std::string_view level, std::string_view file, std::string_view title,
                       std::string_view message) {
  constexpr std::size_t longest_message = 4000;  // GitHub cuts at 4,096
  const std::string place = file.empty() ? "" : "file=" + workflow_property(file) + ",";
  return fmt::format("::{} {}title={}::{}\n", level, place, workflow_property(title),
                     workflow_data(message.substr(0, longest_message)));
}

}  // namespace kernelgate::report
