// JSON as kernelgate writes it. Invalid UTF-8 is replaced.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace kernelgate::io {

using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
inline Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

std::string json_line(const Json& value);
// A line for each member, and for each object in a list: a case a line reads and diffs well.
std::string json_file(const Json& object);

}  // namespace kernelgate::io
