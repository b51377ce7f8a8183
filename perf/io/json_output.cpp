#include "io/json_output.hpp"

#include "io/lines.hpp"

namespace kernelgate::io {

std::string json_line(const Json& value) {
  // Indented by nothing, the text has a value a line, and a space after each colon.
  const std::string text = value.dump(0, ' ', false, Json::error_handler_t::replace);
  std::string line;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view piece = take_line(rest);
    const bool more = piece.ends_with(',');
    if (more) piece.remove_suffix(1);
    if (piece.ends_with(".0")) piece.remove_suffix(2);
    line.append(piece).append(more ? ", " : "");
  }
  return line;
}

std::string json_file(const Json& object) {
  std::string text = "{";
  for (const auto& [key, value] : object.items()) {
    text.append(text.size() > 1 ? ",\n " : "").append(json_line(key)).append(": ");
    if (!value.is_array() || value.empty() || !value.front().is_object()) {
      text += json_line(value);
      continue;
    }
    for (const Json& item : value) {
      text.append(&item == &value.front() ? "[\n  " : ",\n  ").append(json_line(item));
    }
    text += ']';
  }
  return std::move(text) + "}\n";
}

}  // namespace kernelgate::io
