#include "supervise/console.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace kernelgate::supervise {
namespace {

unsigned exchange_code_page([[maybe_unused]] unsigned page) {
#ifdef _WIN32
  const unsigned previous = GetConsoleOutputCP();
  SetConsoleOutputCP(page);
  return previous;
#else
  return 0;
#endif
}

constexpr unsigned utf8_code_page = 65001;

}  // namespace

Utf8Console::Utf8Console() : previous_(exchange_code_page(utf8_code_page)) {}

Utf8Console::~Utf8Console() { exchange_code_page(previous_); }

}  // namespace kernelgate::supervise
