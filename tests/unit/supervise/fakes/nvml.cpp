// An NVML with one hot card, GPU-hot, and only the older name for the throttle reasons.
#include <string_view>

namespace {

int hot_card = 0;

int give(unsigned* result, unsigned value, int code = 0) {
  *result = value;
  return code;
}

}  // namespace

extern "C" {

int nvmlInit_v2() { return 0; }
int nvmlShutdown() { return 0; }

int nvmlDeviceGetHandleByUUID(const char* uuid, void** device) {
  *device = &hot_card;
  return std::string_view(uuid) == "GPU-hot" ? 0 : 6;
}

int nvmlDeviceGetClockInfo(void* /*device*/, int clock, unsigned* mhz) {
  return give(mhz, clock == 1 ? 1500 : 8000);
}

int nvmlDeviceGetTemperature(void* /*device*/, int /*sensor*/, unsigned* celsius) {
  return give(celsius, 88);
}

int nvmlDeviceGetPowerUsage(void* /*device*/, unsigned* milliwatts) {
  return give(milliwatts, 115'500);
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* /*device*/, unsigned long long* reasons) {
  *reasons = 0x1 | 0x20 | 0x100;
  return 0;
}

int nvmlDeviceGetComputeRunningProcesses_v3(void* /*device*/, unsigned* count, void* /*list*/) {
  return give(count, 3, 7);
}
}
