// Input past these is refused. docs/baselines.md lists them.
#pragma once

#include <cstddef>

namespace kernelgate::io::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t run_bytes = 128 * mebibyte;
inline constexpr std::size_t baseline_bytes = 8 * mebibyte;
inline constexpr std::size_t json_value_bytes = mebibyte;
inline constexpr int yaml_lines = 200'000;
inline constexpr std::size_t yaml_line_bytes = 16'384;
inline constexpr std::size_t yaml_punctuation = 300'000;  // opening brackets and commas
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t cases = 25'000;      // also the keys of any one mapping
inline constexpr std::size_t samples = 100'000;   // in one list
inline constexpr std::size_t values = 1'000'000;  // in one file, samples aside
inline constexpr std::size_t name_bytes = 500;
inline constexpr std::size_t reason_bytes = 2'000;

}  // namespace kernelgate::io::limits
