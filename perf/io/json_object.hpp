// JSON text in a layout of our choosing: a case a line reads and diffs well.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::io {

class JsonObject {
 public:
  enum class Absent { left_out, null };  // what becomes of empty text and of no number

  explicit JsonObject(Absent absent = Absent::left_out) : absent_(absent) {}

  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value);
  JsonObject& number(std::string_view key, std::optional<double> value);
  JsonObject& flag(std::string_view key, bool value);
  JsonObject& numbers(std::string_view key, const std::vector<double>& values);
  JsonObject& texts(std::string_view key, const std::vector<std::string>& values);
  JsonObject& objects(std::string_view key, const std::vector<JsonObject>& values);

  [[nodiscard]] std::string line() const;
  [[nodiscard]] std::string file() const;  // a member a line

 private:
  JsonObject& nothing(std::string_view key, std::string_view json);

  Absent absent_;
  std::vector<std::string> members_;
};

}  // namespace kernelgate::io
