#include "io/json_object.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "io/document.hpp"

namespace kernelgate::io {

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  members_.push_back(json_string(key).append(": ").append(json));
  return *this;
}

JsonObject& JsonObject::nothing(std::string_view key, std::string_view json) {
  return absent_ == Absent::null ? raw(key, json) : *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
  return value.empty() ? nothing(key, "null") : raw(key, json_string(value));
}

JsonObject& JsonObject::number(std::string_view key, std::optional<double> value) {
  if (!value || !std::isfinite(*value)) return nothing(key, "null");
  return raw(key, fmt::format("{}", *value));
}

JsonObject& JsonObject::flag(std::string_view key, bool value) {
  return value ? raw(key, "true") : nothing(key, "false");
}

JsonObject& JsonObject::numbers(std::string_view key, const std::vector<double>& values) {
  if (values.empty()) return nothing(key, "[]");
  return raw(key, fmt::format("[{}]", fmt::join(values, ", ")));
}

JsonObject& JsonObject::texts(std::string_view key, const std::vector<std::string>& values) {
  if (values.empty()) return nothing(key, "[]");
  std::vector<std::string> quoted;
  quoted.reserve(values.size());
  for (const std::string& value : values) quoted.push_back(json_string(value));
  return raw(key, fmt::format("[{}]", fmt::join(quoted, ", ")));
}

JsonObject& JsonObject::objects(std::string_view key, const std::vector<JsonObject>& values) {
  std::string list;
  for (const JsonObject& value : values) list += (list.empty() ? "\n  " : ",\n  ") + value.line();
  return raw(key, "[" + list + "]");
}

std::string JsonObject::line() const { return fmt::format("{{{}}}", fmt::join(members_, ", ")); }

std::string JsonObject::file() const {
  return fmt::format("{{{}}}\n", fmt::join(members_, ",\n "));
}

}  // namespace kernelgate::io
