#include "session/try_build.hpp"

#include <fmt/format.h>
#include <future>
#include <thread>

#include "project/provenance.hpp"
#include "report/text.hpp"
#include "session/suite.hpp"
#include "supervise/python_suite.hpp"

namespace kernelgate::session {
namespace {

TryTarget find_target(Options options, const std::string& arch_without_gpu) {
  options.suite = controls_suite();
  if (!std::filesystem::exists(options.suite)) {
    throw io::Error(fmt::format(
        "`try` needs kernelgate's CUDA libraries, which are not built. With a CUDA toolkit "
        "installed, run:\n  {}",
        report::shell_command({"cmake", "--build", options.suite.parent_path().string(), "--config",
                               "Release", "--target", "kernelgate-controls"})));
  }
  const std::string harness = project::build_id(options.suite).substr(0, 8);
  try {
    const model::Device device = supervise::Worker(worker_options(options)).open().device;
    return {device.arch.substr(device.arch.find('_') + 1), {}, device.arch + "-" + harness, device};
  } catch (const io::Error& error) {
    if (error.code() != io::Exit::no_gpu) throw;
    return {arch_without_gpu, error, "no-gpu"};
  }
}

}  // namespace

TryBuild build_and_measure_old(project::CachedBuild& cache, Options options,
                               const std::string& arch_without_gpu) {
  const auto target =
      std::async(std::launch::async, find_target, options, arch_without_gpu).share();
  std::optional<EarlyRun> early;
  std::jthread measuring([&, target](const std::stop_token& stop) {
    try {
      options.suite = cache.last_kept(target.get().setting);
    } catch (const std::exception&) {
      return;  // the other thread gets the same error
    }
    if (!target.get().no_gpu && options.sanitizer.empty() && !supervise::is_python(cache.suite()))
      early = measure_early(options, stop);
  });
  cache.build([&] { return target.get().arch; });
  const std::string& setting = target.get().setting;
  std::filesystem::path last_good = cache.last_good(setting).value_or("");
  const bool edited = last_good == cache.last_kept(setting);
  if (!edited) measuring.request_stop();
  measuring.join();
  return {target.get(), std::move(last_good), edited ? std::move(early) : std::nullopt};
}

}  // namespace kernelgate::session
