#include "io/shell.hpp"

#include <algorithm>
#include <cctype>

namespace kernelgate::io {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

bool needs_no_quotes(std::string_view word, Shell shell) {
  const auto plain = [&](char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80) {
      return std::isalnum(byte) != 0 ||
             holds(shell == Shell::posix ? "_-./:+,@" : "_-./:+\\", {&c, 1});
    }
    // These begin the spaces, dashes and quotes of Unicode, which PowerShell takes for ASCII's.
    return shell == Shell::windows && !holds("\xC2\xE1\xE2\xE3", {&c, 1});
  };
  // PowerShell splits `-a.b` in two.
  const bool split = shell == Shell::windows && word.starts_with('-') &&
                     word.find_first_of(".:") != std::string_view::npos;
  return !word.empty() && !split && std::ranges::all_of(word, plain);
}

std::string in_quotes(std::string_view word, char quote, std::string_view quote_inside) {
  std::string text(1, quote);
  for (const char c : word) text += c == quote ? quote_inside : std::string_view(&c, 1);
  return text + quote;
}

bool only_powershell_can_spell(std::string_view word) {
  const auto has = [&](std::string_view part) { return holds(word, part); };
  return has("$") || has("`") || has("\\\"") || word.ends_with('\\') || has("\xE2\x80\x9C") ||
         has("\xE2\x80\x9D") || has("\xE2\x80\x9E");
}

// Between single quotes PowerShell takes U+2018 to U+201B for a quote too.
std::string powershell_literal(std::string_view word) {
  std::string text = in_quotes(word, '\'', "''");
  for (std::size_t at = 0; (at = text.find("\xE2\x80", at)) != std::string::npos; at += 3) {
    if (!holds("\x98\x99\x9A\x9B", {&text[at + 2], 1})) continue;
    text.insert(at, text.substr(at, 3));
    at += 3;
  }
  return text;
}

// PowerShell takes a line that opens with a quote for a string, and cmd.exe refuses the `&` that
// would make it a command. Both run C:"\My Files\program.exe".
std::string windows_program(std::string path) {
  std::ranges::replace(path, '/', '\\');  // to cmd.exe a slash starts an option
  if (needs_no_quotes(path, Shell::windows)) return path;
  if (only_powershell_can_spell(path)) return "& " + powershell_literal(path);
  const bool drive = path.find(':') == 1;
  if (!drive && !path.starts_with('\\') && !path.starts_with(".\\")) path.insert(0, ".\\");
  // The quote opens after the drive, or else where it is first needed.
  std::size_t bare = drive ? 2 : 1;
  while (!drive && needs_no_quotes(path.substr(0, bare + 1), Shell::windows)) ++bare;
  return path.substr(0, bare) + '"' + path.substr(bare) + '"';
}

}  // namespace

std::string shell_word(std::string_view word, Shell shell) {
  if (needs_no_quotes(word, shell)) return std::string(word);
  if (shell == Shell::posix) return in_quotes(word, '\'', "'\\''");
  return only_powershell_can_spell(word) ? powershell_literal(word) : in_quotes(word, '"', "\"\"");
}

std::string shell_line(const std::vector<std::string>& words, Shell shell) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) {
      line += ' ' + shell_word(word, shell);
    } else {
      line = shell == Shell::windows ? windows_program(word) : shell_word(word, shell);
    }
  }
  return line;
}

std::string with_path(std::string_view line, std::string_view path, Shell shell) {
  const bool posix = shell == Shell::posix;
  std::string result;
  std::string open;  // the quote that is open here, if any
  bool in_program = !posix;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line.substr(i, 2) == "{}") {
      const std::string quote = open.empty() ? "\"" : "";
      if (!posix) {
        result.append(quote).append(path).append(quote);
      } else if (needs_no_quotes(path, shell)) {
        result += path;
      } else {
        result.append(open).append(shell_word(path, shell)).append(open);
      }
      ++i;
      continue;
    }
    const char c = line[i];
    in_program = in_program && (c != ' ' || !open.empty());
    result += in_program && c == '/' ? '\\' : c;
    const bool escapes = posix ? c == '\\' && open != "'" : c == '^' && open.empty();
    if (escapes && line.substr(i + 1, 2) != "{}") {
      result += line.substr(++i, 1);
    } else if (open.empty() && (c == '"' || (posix && c == '\''))) {
      open = c;
    } else if (open.starts_with(c)) {
      open.clear();
    }
  }
  return result;
}

}  // namespace kernelgate::io
