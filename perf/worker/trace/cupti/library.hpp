// CUPTI is loaded at its first use. Linked, it would keep a suite from starting under Windows,
// where its folder is not on PATH.
#pragma once

#include <cupti.h>

#include <functional>
#include <optional>

namespace kernelgate::worker {

// Both throw where CUPTI fails.
void* cupti_function(const char* name);
void check_cupti(CUptiResult status);

#define KERNELGATE_CUPTI(name) reinterpret_cast<decltype(&::name)>(cupti_function(#name))

// Gets the callbacks of one domain for as long as it lives. CUPTI takes only one subscriber, which
// these share, and which is free for a profiler again once the last has gone.
class Subscription {
 public:
  using Handler = std::function<void(CUpti_CallbackId, const void* data)>;

  Subscription(CUpti_CallbackDomain domain, Handler handler);
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription();

 private:
  CUpti_CallbackDomain domain_;
};

// To the driver's functions. Empty where CUPTI is missing or taken, and `why_no_trace` says why.
std::optional<Subscription> try_to_subscribe(Subscription::Handler handler);

}  // namespace kernelgate::worker
