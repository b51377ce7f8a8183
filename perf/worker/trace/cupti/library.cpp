#include "worker/trace/cupti/library.hpp"

#include <cuda_runtime_api.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {
namespace {

// The toolkit that built the worker, and then the one that this machine names.
std::vector<std::filesystem::path> cupti_folders() {
  std::vector<std::filesystem::path> folders{KERNELGATE_CUPTI_FOLDER};
  const char* named = std::getenv("CUDA_PATH");
  const std::filesystem::path toolkit = named != nullptr ? named : "/usr/local/cuda";
  for (const char* folder : {"extras/CUPTI/lib64", "extras/CUPTI/lib/x64", "lib64", "lib/x64"})
    folders.push_back(toolkit / folder);
  return folders;
}

#ifdef _WIN32
void* load_cupti() {
  for (const auto& folder : cupti_folders()) {
    std::error_code absent;
    // Each release has a name of its own, such as cupti64_2025.3.1.dll.
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
      std::filesystem::path file = entry.path();
      if (!file.filename().native().starts_with(L"cupti64_") || file.extension() != ".dll")
        continue;
      // With this flag, the libraries that it needs are found beside it.
      HMODULE library =
          LoadLibraryExW(file.make_preferred().c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
      if (library != nullptr) return library;
    }
  }
  return nullptr;
}

void* symbol_of(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
#else
void* load_cupti() {
  // By its name first, which finds the copy that PyTorch has loaded.
  const std::string name = "libcupti.so." + std::to_string(CUDART_VERSION / 1000);
  void* library = dlopen(name.c_str(), RTLD_NOW);
  for (const auto& folder : cupti_folders()) {
    if (library == nullptr) library = dlopen((folder / name).c_str(), RTLD_NOW);
  }
  return library;
}

void* symbol_of(void* library, const char* name) { return dlsym(library, name); }
#endif

struct Subscriber {
  CUpti_SubscriberHandle handle = nullptr;
  // A handler's own calls into CUDA come back on its thread.
  std::recursive_mutex mutex;
  std::map<CUpti_CallbackDomain, Subscription::Handler> handlers;
};

// Never destroyed, since the driver still calls back while the process exits.
Subscriber& subscriber() {
  static auto* const only = new Subscriber;
  return *only;
}

void CUPTIAPI dispatch(void* /*user*/, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                       const void* data) {
  const std::scoped_lock lock(subscriber().mutex);
  const auto found = subscriber().handlers.find(domain);
  if (found != subscriber().handlers.end()) found->second(id, data);
}

}  // namespace

void* cupti_function(const char* name) {
  static void* const library = load_cupti();
  void* function = library != nullptr ? symbol_of(library, name) : nullptr;
  if (function != nullptr) return function;
  throw std::runtime_error("CUPTI was not found: set CUDA_PATH to a CUDA toolkit that has it");
}

void check_cupti(CUptiResult status) {
  if (status == CUPTI_SUCCESS) return;
  const char* name = "an unknown error";
  KERNELGATE_CUPTI(cuptiGetResultString)(status, &name);
  throw std::runtime_error(std::string("CUPTI failed with ") + name);
}

Subscription::Subscription(CUpti_CallbackDomain domain, Handler handler) : domain_(domain) {
  Subscriber& shared = subscriber();
  if (shared.handlers.empty())
    check_cupti(KERNELGATE_CUPTI(cuptiSubscribe)(&shared.handle, dispatch, nullptr));
  check_cupti(KERNELGATE_CUPTI(cuptiEnableDomain)(1, shared.handle, domain));
  const std::scoped_lock lock(shared.mutex);
  shared.handlers[domain] = std::move(handler);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has found the library
Subscription::~Subscription() {
  Subscriber& shared = subscriber();
  {
    const std::scoped_lock lock(shared.mutex);
    shared.handlers.erase(domain_);
  }
  KERNELGATE_CUPTI(cuptiEnableDomain)(0, shared.handle, domain_);
  if (shared.handlers.empty()) KERNELGATE_CUPTI(cuptiUnsubscribe)(shared.handle);
}

std::optional<Subscription> try_to_subscribe(Subscription::Handler handler) try {
  return std::optional<Subscription>(std::in_place, CUPTI_CB_DOMAIN_DRIVER_API, std::move(handler));
} catch (const std::exception&) {
  return std::nullopt;
}

// Asked anew each time, since a case's setup can start a profiler.
std::string why_no_trace() try {
  const Subscription trial(CUPTI_CB_DOMAIN_DRIVER_API, [](auto...) {});
  return "";
} catch (const std::exception& error) {
  return error.what();
}

}  // namespace kernelgate::worker
