// Clocks, heat and throttling from the driver's NVML library, where there is one. Read-only.
#pragma once

#include <string>

#include "model/run.hpp"

namespace kernelgate::supervise {

#ifdef _WIN32
inline constexpr const char* nvml_library = "nvml.dll";
#else
inline constexpr const char* nvml_library = "libnvidia-ml.so.1";
#endif

class Nvml {
 public:
  // By UUID, since NVML numbers the cards differently from CUDA.
  explicit Nvml(const std::string& uuid, const char* library = nvml_library);
  ~Nvml();
  Nvml(const Nvml&) = delete;
  Nvml& operator=(const Nvml&) = delete;

  // What NVML cannot tell stays empty. Call it while the worker holds a context.
  [[nodiscard]] model::Machine read() const;

 private:
  void* library_ = nullptr;
  void* device_ = nullptr;
  bool initialised_ = false;
};

}  // namespace kernelgate::supervise
