#include "supervise/spares.hpp"

#include <algorithm>
#include <utility>

#include "io/error.hpp"
#include "supervise/replies.hpp"

namespace kernelgate::supervise {
namespace {

// Beyond the import of the worker's own process, which began at the same time.
constexpr Seconds longest_import{60};
constexpr Seconds time_to_see_an_exit{0.01};

// Nothing where the process has failed.
std::optional<OpenedDevice> await_open(Process& process, Clock::time_point deadline) try {
  while (const auto line = process.read_line(deadline)) {
    const auto message = message_in(*line, "a spare");
    if (message && answers_open(*message)) return parse_opened_device(*message);
  }
  return std::nullopt;
} catch (const io::Error&) {
  return std::nullopt;
}

bool has_died(Process& process) {
  const auto deadline = after(time_to_see_an_exit);
  while (process.read_line(deadline)) continue;
  return process.output_ended();
}

auto serves(const std::filesystem::path& suite, const std::vector<std::string>& wrapper) {
  return [&](const Spare& spare) { return spare.suite == suite && spare.wrapper == wrapper; };
}

}  // namespace

Spares::~Spares() { give_up(); }

void Spares::add(Spare spare) {
  const std::scoped_lock lock(mutex_);
  idle_.push_front(std::move(spare));
}

std::optional<Spare> Spares::take(const std::filesystem::path& suite,
                                  const std::vector<std::string>& wrapper) {
  const std::scoped_lock lock(mutex_);
  while (true) {
    const auto found = std::ranges::find_if(idle_, serves(suite, wrapper));
    if (found == idle_.end()) return std::nullopt;
    Spare spare = std::move(*found);
    idle_.erase(found);
    if (spare.owes_a_reply || !has_died(*spare.process)) return spare;
  }
}

bool Spares::wants(const std::filesystem::path& suite, const std::vector<std::string>& wrapper) {
  const std::scoped_lock lock(mutex_);
  return !given_up_ && std::ranges::none_of(idle_, serves(suite, wrapper));
}

void Spares::end_those_of(const std::filesystem::path& suite) {
  const std::scoped_lock lock(mutex_);
  std::erase(expected_, suite);
  std::erase_if(idle_, [&](const Spare& spare) { return spare.suite == suite; });
}

void Spares::expect(const std::vector<std::filesystem::path>& suites) {
  const std::scoped_lock lock(mutex_);
  expected_.assign(suites.begin(), suites.end());
}

void Spares::start_beside(const std::filesystem::path& suite,
                          const std::function<Spare(const std::filesystem::path&)>& start) {
  const std::scoped_lock lock(mutex_);
  const auto own = std::ranges::find(expected_, suite);
  if (own == expected_.end()) return;
  expected_.erase(own);
  while (!expected_.empty() && importing_.size() + 1 < cores_) {
    importing_.push_back(start(expected_.front()));
    expected_.pop_front();
  }
}

bool Spares::importing() {
  const std::scoped_lock lock(mutex_);
  return !importing_.empty();
}

void Spares::await_imports() {
  const std::scoped_lock lock(mutex_);
  const auto deadline = after(longest_import);
  bool any_has_context = false;
  for (Spare& spare : std::exchange(importing_, {})) {
    const auto opened = await_open(*spare.process, deadline);
    if (!opened) continue;
    any_has_context |= opened->has_context;
    spare.owes_a_reply = false;
    idle_.push_back(std::move(spare));
  }
  if (any_has_context) give_up();
}

void Spares::give_up() {
  const std::scoped_lock lock(mutex_);
  await_imports();  // one that is killed while it compiles may leave a lock file behind
  for (const Spare& spare : idle_) spare.process->close_input();  // so they end side by side
  idle_.clear();
  expected_.clear();
  given_up_ = true;
}

}  // namespace kernelgate::supervise
