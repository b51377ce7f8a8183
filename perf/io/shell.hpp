// Words as a shell must be given them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::io {

// `windows` is both PowerShell and cmd.exe: nothing tells into which a line will be pasted.
enum class Shell { posix, windows };

#ifdef _WIN32
inline constexpr Shell native_shell = Shell::windows;
#else
inline constexpr Shell native_shell = Shell::posix;
#endif

// One argument. The two shells of Windows share no spelling of `$`, of a backtick, of a typographic
// quote or of a backslash before a quote: such a word is spelt for PowerShell.
std::string shell_word(std::string_view word, Shell shell = native_shell);

// A program and its arguments.
std::string shell_line(const std::vector<std::string>& words, Shell shell = native_shell);

// A line for sh or cmd.exe, with `path` in place of each `{}`, whether or not that is in quotes.
// For cmd.exe, to which a slash starts an option, the program `./bench` becomes `.\bench`.
std::string with_path(std::string_view line, std::string_view path, Shell shell = native_shell);

}  // namespace kernelgate::io
