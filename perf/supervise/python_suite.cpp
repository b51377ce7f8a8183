#include "supervise/python_suite.hpp"

#include <cstdlib>

namespace kernelgate::supervise {

bool is_python(const std::filesystem::path& suite) { return suite.extension() == ".py"; }

std::vector<std::string> python_worker(std::string interpreter) {
  if (const char* named = std::getenv("KERNELGATE_PYTHON");
      interpreter.empty() && named != nullptr) {
    interpreter = named;
  }
#ifdef _WIN32
  if (interpreter.empty()) interpreter = "python";
#else
  if (interpreter.empty()) interpreter = "python3";
#endif
  // -P keeps the working folder's modules from shadowing those that the worker imports.
  return {interpreter, "-P", "-u", "-m", "kernelgate._worker"};
}

std::filesystem::path python_baselines(const std::filesystem::path& suite) {
  return suite.parent_path() / "baselines" / suite.stem();
}

}  // namespace kernelgate::supervise
