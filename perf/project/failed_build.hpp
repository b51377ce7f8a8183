// Tells the user why loose source files did not build, and what to do about it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "project/cmake_build.hpp"
#include "project/nearby_sources.hpp"

namespace kernelgate::project {

// Throws the explanation. Prints what the compiler said only where no plainer cause is known.
[[noreturn]] void explain_failed_build(std::string_view output, const Files& sources,
                                       const std::vector<std::string>& compile_flags,
                                       const Print& print);

}  // namespace kernelgate::project
