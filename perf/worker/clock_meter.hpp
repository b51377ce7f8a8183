// The SM clock while some work runs. A kernel that draws much power pulls it down within
// microseconds, and it is back before the probe or NVML can look.
#pragma once

#include "worker/handles.hpp"
#include "worker/instruments.hpp"

namespace kernelgate::worker {

class ClockMeter {
 public:
  explicit ClockMeter(int multiprocessors);

  // Queue these on either side of the work, once the last reading has been taken.
  void start(cudaStream_t stream);
  void stop(cudaStream_t stream);
  // The mean over that time and over the SMs, once the stream is idle. Zero where it is unknown.
  double read_mhz();

 private:
  [[nodiscard]] ClockStamp* starts() const { return reinterpret_cast<ClockStamp*>(stamps_.get()); }
  [[nodiscard]] ClockStamp* stops() const { return starts() + multiprocessors_; }

  int multiprocessors_;
  Bytes stamps_;
  double last_mhz_ = 0;
  double phase_ = 0;  // of the last start within a step of the timer, from 0 to 1
};

}  // namespace kernelgate::worker
