#include "supervise/nvml.hpp"

#include <algorithm>
#include <array>
#include <utility>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace kernelgate::supervise {
namespace {

// From nvml.h, which some toolkits lack.
constexpr int nvml_success = 0;
constexpr int nvml_insufficient_size = 7;
constexpr int nvml_function_not_found = 13;
constexpr int nvml_clock_sm = 1;
constexpr int nvml_clock_memory = 2;
constexpr int nvml_temperature_gpu = 0;

// The other bits (idle, application clocks, sync boost, display) are no slowdown.
constexpr std::array<std::pair<unsigned long long, const char*>, 5> throttle_bits{{
    {0x04, "power cap"},
    {0x08, "hardware slowdown"},
    {0x20, "software thermal slowdown"},
    {0x40, "hardware thermal slowdown"},
    {0x80, "power brake"},
}};

template <class... Arguments>
int call_nvml(void* library, const char* name, Arguments... arguments) {
#ifdef _WIN32
  void* symbol = reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
#else
  void* symbol = dlsym(library, name);
#endif
  if (symbol == nullptr) return nvml_function_not_found;
  return reinterpret_cast<int (*)(Arguments...)>(symbol)(arguments...);
}

}  // namespace

// The library stays loaded until this process ends.
Nvml::Nvml(const std::string& uuid, const char* library) {
#ifdef _WIN32
  library_ = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
#else
  library_ = dlopen(library, RTLD_NOW);
#endif
  initialised_ = library_ != nullptr && call_nvml(library_, "nvmlInit_v2") == nvml_success;
  if (initialised_ &&
      call_nvml(library_, "nvmlDeviceGetHandleByUUID", uuid.c_str(), &device_) != nvml_success) {
    device_ = nullptr;
  }
}

Nvml::~Nvml() {
  if (initialised_) call_nvml(library_, "nvmlShutdown");
}

model::Machine Nvml::read() const {
  model::Machine machine;
  if (device_ == nullptr) return machine;

  const auto figure = [&](const char* name, auto... selector) -> std::optional<double> {
    unsigned value = 0;
    if (call_nvml(library_, name, device_, selector..., &value) != nvml_success) return {};
    return value;
  };
  machine.clock_mhz = figure("nvmlDeviceGetClockInfo", nvml_clock_sm);
  machine.memory_clock_mhz = figure("nvmlDeviceGetClockInfo", nvml_clock_memory);
  machine.temperature_c = figure("nvmlDeviceGetTemperature", nvml_temperature_gpu);
  if (const auto milliwatts = figure("nvmlDeviceGetPowerUsage")) {
    machine.power_w = *milliwatts / 1000;
  }

  unsigned long long reasons = 0;
  for (const char* name :
       {"nvmlDeviceGetCurrentClocksEventReasons", "nvmlDeviceGetCurrentClocksThrottleReasons"}) {
    if (call_nvml(library_, name, device_, &reasons) == nvml_success) break;
  }
  for (const auto& [bit, name] : throttle_bits) {
    if ((reasons & bit) != 0) machine.throttling.emplace_back(name);
  }

  const auto processes = [&](const char* name) {
    unsigned count = 0;
    const int code = call_nvml(library_, name, device_, &count, static_cast<void*>(nullptr));
    return code == nvml_insufficient_size ? static_cast<int>(count) : 0;
  };
  // Process ids mean nothing in a container, so the worker is taken off the count. A list without
  // even the worker (WSL, MIG) says nothing.
  if (const int computing = processes("nvmlDeviceGetComputeRunningProcesses_v3"); computing > 0) {
    machine.other_processes =
        std::max(computing - 1, processes("nvmlDeviceGetGraphicsRunningProcesses_v3"));
  }
  return machine;
}

}  // namespace kernelgate::supervise
