// Users' text, made to stay text wherever it is shown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::report {

std::string replaced(std::string_view text, std::string_view what, std::string_view with);
std::string counted(std::size_t count, std::string_view noun);  // "1 case", "2 cases"

// One line for a terminal or a job's log: no control characters, and no workflow command.
std::string plain_text(std::string_view text);
// The same for a text that keeps its lines. Each ends, and those after the first are indented.
std::string plain_lines(const std::string& text);
std::string markdown_text(std::string_view text);  // also fit for a table's cell
// The same for a text that keeps its lines, and in which `words between backticks` become code.
std::string markdown_prose(std::string_view text);
std::string xml_text(std::string_view text);  // also fit for an attribute
std::string csv_text(std::string_view text);  // a field that no spreadsheet evaluates
// To paste into sh; on Windows, into PowerShell or cmd.exe. The first word is the program.
std::string shell_command(const std::vector<std::string>& words);

// One GitHub workflow command, with its newline. `level` is error, warning or notice; `file` may be
// empty.
std::string annotation(std::string_view level, std::string_view file, std::string_view title,
                       std::string_view message);

}  // namespace kernelgate::report
