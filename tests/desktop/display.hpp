#pragma once

#include <cstdint>

namespace kernelgate::desktop {

// Keeps every SM busy for that long, and waits for it.
void draw_frame(std::uint64_t busy_ns);

}  // namespace kernelgate::desktop
