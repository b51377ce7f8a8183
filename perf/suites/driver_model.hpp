#pragma once

#include <filesystem>

namespace kernelgate::memory {

// Windows' driver model, which WSL2 uses too, batches launches and may run streams one after
// another. A rule that is false for that reason would keep the card from ever getting a baseline.
inline bool under_wddm() {
#ifdef _WIN32
  return true;
#else
  return std::filesystem::exists("/dev/dxg");  // WSL2's door to the Windows driver
#endif
}

}  // namespace kernelgate::memory
