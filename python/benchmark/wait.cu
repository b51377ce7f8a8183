// The C++ twin of wait.py.
#include <kernelgate/kernelgate.hpp>

#include "wait.cuh"

namespace {

namespace kg = kernelgate;

void waits(kg::Case& c, const kg::Point& point) {
  const auto us = static_cast<int>(point["us"]);
  int* done = c.output<int>("done", kg::shape(1));
  c.launch([=](cudaStream_t stream) { wait_then_write<<<1, 1, 0, stream>>>(us, done); });
  c.expect_on_host([=](const kg::Host& host) { *host(done) = 1; });
}

const kg::Register cases{"wait", [](kg::Kernel& k) { k.time({{{"us", {10, 100}}}}, waits); }};

}  // namespace
