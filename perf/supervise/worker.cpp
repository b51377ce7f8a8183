#include "supervise/worker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cstring>
#include <deque>
#include <set>
#include <utility>

#include "io/error.hpp"
#include "io/json_output.hpp"
#include "model/filter.hpp"
#include "model/thresholds.hpp"
#include "supervise/python_suite.hpp"
#include "supervise/replies.hpp"

namespace kernelgate::supervise {
namespace {

using io::Json;

// For whatever is not a case: a short --timeout is meant for kernels, not for a slow driver.
constexpr Seconds harness_timeout{60};
// The first case of a process also pays for the context and for loading libraries.
constexpr Seconds most_startup_grace{10};
constexpr Seconds exit_after_hang{2};
// For a JIT compiler or an autotuner, in deadlines of the request that it serves.
constexpr int compiling_deadlines = 10;

// The message starts with "crash:" or "hang:".
Reply lost_case(const std::string& name, const std::string& message) {
  return {.result = {name, model::Status::wrong, message},
          .fatal = true,
          .cause = message.substr(0, message.find(':')),
          .hung = message.starts_with("hang")};
}

}  // namespace

class Worker::Connection {
 public:
  explicit Connection(WorkerOptions options) : options_(std::move(options)) {}

  io::Node ask_harness(std::string_view op, const Json& request = {}) {
    try {
      return ask_harness_once(op, request);
    } catch (const io::Error&) {
      if (spares() == nullptr || !spares()->importing()) throw;
    }
    // A spare may have taken what the import needs, such as the card's memory or a port.
    end(exit_after_hang);
    spares()->give_up();
    return ask_harness_once(op, request);
  }

  io::Node ask_harness_once(std::string_view op, Json request) {
    const Seconds limit = std::max(options_.timeout, harness_timeout);
    request["op"] = op;
    auto reply = exchange(request, limit);
    if (!reply) {
      const std::string cause = end_silent_process(limit);
      const bool waits_for_card = op != "list" && cause.starts_with("hang");
      throw io::Error(fmt::format("{} did not answer `{}` ({}){}{}", options_.suite.string(), op,
                                  cause, last_lines_.empty() ? "" : ". It last printed:\n  ",
                                  fmt::join(last_lines_, "\n  ")),
                      waits_for_card ? io::Exit::inconclusive : io::Exit::bad_input);
    }
    return std::move(*reply);
  }

  Listing list(bool with_traits) {
    Listing listing =
        parse_listing(ask_harness("list", {{"traits", with_traits}, {"shapes", options_.shapes}}));
    if (is_python(options_.suite)) listing.baselines = python_baselines(options_.suite);
    return listing;
  }

  const OpenedDevice& open() {
    if (!opened_) {
      card_ = parse_opened_device(ask_harness("open", open_request(options_.hashes_code)));
      opened_ = true;
      // Nothing is timed before this, so no import runs beside a measurement.
      if (spares() != nullptr && is_python(options_.suite)) {
        spares()->await_imports();
        if (card_.has_context) spares()->give_up();  // each would hold the card's memory
      }
    }
    return card_;
  }

  ControlRound controls() {
    open();
    expect_context();
    return parse_round(ask_harness("controls"));
  }

  // A card that stalls looks like a kernel that hangs. It is the kernel where the case hangs in a
  // fresh process too, and the card answers before and after that.
  Reply ask_case(std::string_view op, const std::string& name, std::uint32_t seed,
                 Json request = {}) {
    request.update({{"op", op}, {"name", name}, {"seed", seed}});
    if (unloopable_.contains(name)) request["no_loops"] = true;
    Reply first = ask_once(name, request);
    // A right kernel need not survive its own result as its input.
    if (first.died_in == Stage::loop && unloopable_.insert(name).second)
      return ask_case(op, name, seed, request);
    const std::string kernel = model::kernel_of_case(name);
    const bool blameless = first.died_in == Stage::alignment || first.died_in == Stage::extremes;
    if (!first.hung || blameless || op == "trace") return first;
    if (!options_.confirms_hangs || hanging_kernels_.contains(kernel)) return first;
    // One more deadline both confirms the hang and finds its buffer.
    if (first.died_in == Stage::fence) request["locate"] = true;
    std::string doubt = "the card did not answer either, or was busy";
    if (card_answers()) {
      Reply second = ask_once(name, request);
      if (!second.hung) {
        if (second.result.status == model::Status::wrong) return second;
        doubt =
            "in a fresh process it ended. The card stalled, or the kernel hangs only now and then";
      } else if (card_answers()) {
        hanging_kernels_.insert(kernel);
        return second;
      }
    }
    first.result.status = model::Status::inconclusive;
    first.result.message =
        fmt::format("{}, but {}", first.result.message.substr(std::strlen("hang: ")), doubt);
    return first;
  }

  int close() { return end(std::max(options_.timeout, harness_timeout)); }
  [[nodiscard]] bool running() const { return process_ != nullptr; }

  void start_spare() {
    if (spares() != nullptr && spares()->wants(options_.suite, options_.wrapper))
      spares()->add(as_spare(options_.suite, start(options_.suite)));
  }

  void hand_on() {
    if (process_ && spares() != nullptr && !is_python(options_.suite))
      spares()->add(as_spare(options_.suite, release_process()));
    close();
  }

 private:
  [[nodiscard]] Json open_request(bool hashes_code) const {
    return {{"op", "open"},          {"device", options_.device},
            {"bare", options_.bare}, {"shapes", options_.shapes},
            {"trace", hashes_code},  {"most_bytes", options_.most_bytes}};
  }

  [[nodiscard]] std::unique_ptr<Process> start(const std::filesystem::path& suite) const {
    auto command = options_.wrapper;
    if (is_python(suite)) {
      std::ranges::copy(python_worker(options_.python), std::back_inserter(command));
    }
    // Absolute, or a bare file name would be looked for on PATH.
    command.insert(command.end(), {std::filesystem::absolute(suite).string(), "--worker"});
    return std::make_unique<Process>(command, Errors::with_output);
  }

  [[nodiscard]] Spares* spares() const { return options_.spares; }

  [[nodiscard]] Spare as_spare(const std::filesystem::path& suite,
                               std::unique_ptr<Process> process) const {
    process->write(io::json_line(open_request(false)) + '\n');
    return {suite, options_.wrapper, std::move(process)};
  }

  // Returns whether the process has yet to answer the `open` that made it a spare.
  bool acquire_process() {
    if (auto spare =
            spares() != nullptr ? spares()->take(options_.suite, options_.wrapper) : std::nullopt) {
      process_ = std::move(spare->process);
      return spare->owes_a_reply;
    }
    process_ = start(options_.suite);
    if (spares() != nullptr && options_.wrapper.empty()) {
      spares()->start_beside(options_.suite, [this](const std::filesystem::path& suite) {
        return as_spare(suite, start(suite));
      });
    }
    return false;
  }

  // Returns whether the next request creates the context. The spare starts beside that and the
  // warm-up, when nothing is being timed.
  bool expect_context() {
    if (std::exchange(has_context_, true)) return false;
    if (options_.wrapper.empty() && !options_.hashes_code && !is_python(options_.suite))
      start_spare();
    return true;
  }

  // Without the wrapper, under which the control kernels would crawl.
  [[nodiscard]] bool card_answers() const {
    try {
      Connection probe(
          {.suite = options_.suite, .python = options_.python, .device = options_.device});
      return probe.controls().stolen <= model::busy_share;
    } catch (const io::Error&) {
      return false;
    }
  }

  Reply ask_once(const std::string& name, const Json& request) {
    open();
    const std::size_t earlier = cases_asked_++;
    Reply reply = reply_or_death(name, request);
    reply.earlier = earlier;
    if (reply.fatal) {
      reply.died_in = stage_;
      reply.fault = fault_;
    }
    return reply;
  }

  Reply reply_or_death(const std::string& name, const Json& request) {
    Seconds limit = options_.timeout;
    if (expect_context()) limit += std::min(limit, most_startup_grace);
    const auto answer = exchange(request, limit);
    // All that follows `so_far` is a trial, which a right case may fail in any way.
    if (so_far_ && (!answer || answer->at("status").text() != "ok")) {
      end(exit_after_hang);
      return parse_reply(*so_far_, true);
    }
    if (answer) {
      Reply reply = parse_reply(*answer, request.at("op") == "time");
      if (answer->is_set("restart")) close();
      if (const io::Node* kernels = answer->find("kernels"))
        reply.kernels = parse_kernels(*kernels);
      if (!reply.fatal) return reply;
      close();
      const bool explained = reply.result.status == model::Status::wrong;
      return explained ? reply : lost_case(name, "crash: it left the GPU's context unusable");
    }
    std::string cause = end_silent_process(limit);
    if (!last_lines_.empty()) cause += "; it last printed: " + last_lines_.back();
    return lost_case(name, cause);
  }

  std::optional<io::Node> exchange(const Json& request, Seconds limit) {
    bool owes_a_reply = !process_ && acquire_process();
    last_lines_.clear();
    process_->write(io::json_line(request) + '\n');
    compiling_ = false;
    stage_ = Stage::none;
    fault_.clear();
    so_far_.reset();
    auto deadline = after(limit);
    while (const auto line = process_->read_line(deadline)) {
      pass_on(line->substr(0, line->find(reply_marker)));
      auto message = message_in(*line, options_.suite.string());
      if (!message) continue;
      const io::Node& reply = *message;
      if (answers_open(reply) && std::exchange(owes_a_reply, false)) continue;
      if (const io::Node* error = reply.find("error")) throw io::Error(error->text());
      if (const io::Node* stage = reply.find("stage")) {
        stage_ = parse_stage(*stage);
        fault_ = reply.text_or_empty("fault");
      } else if (const io::Node* so_far = reply.find("so_far")) {
        so_far_ = *so_far;
      } else if (reply.find("compiling") != nullptr) {
        compiling_ = reply.is_set("compiling");
      } else {
        return message;
      }
      deadline = after(compiling_ ? compiling_deadlines * limit : limit);
    }
    return std::nullopt;
  }

  void pass_on(const std::string& line) {
    constexpr std::size_t kept_lines = 8;
    constexpr std::size_t kept_characters = 300;
    if (line.empty()) return;
    if (options_.on_output) options_.on_output(line);
    last_lines_.push_back(line.substr(0, kept_characters));
    if (last_lines_.size() > kept_lines) last_lines_.pop_front();
  }

  std::string end_silent_process(Seconds limit) {
    const bool crashed = process_->output_ended();
    const int status = end(exit_after_hang);
    if (crashed) return "crash: the worker ended with " + describe_exit(status);
    return compiling_ ? fmt::format("hang: not compiled and set up within {:g} s",
                                    compiling_deadlines * limit.count())
                      : fmt::format("hang: no answer within {:g} s", limit.count());
  }

  int end(Seconds patience) {
    if (!process_) return last_status_;
    process_->close_input();
    const auto deadline = after(patience);
    while (const auto line = process_->read_line(deadline)) pass_on(*line);
    last_status_ = process_->finish(deadline - Clock::now());
    release_process();
    return last_status_;
  }

  std::unique_ptr<Process> release_process() {
    opened_ = has_context_ = false;
    cases_asked_ = 0;
    return std::move(process_);
  }

  WorkerOptions options_;
  std::unique_ptr<Process> process_;
  OpenedDevice card_;
  bool opened_ = false;
  bool has_context_ = false;
  bool compiling_ = false;
  Stage stage_ = Stage::none;
  std::string fault_;
  std::optional<io::Node> so_far_;
  std::size_t cases_asked_ = 0;
  int last_status_ = 0;
  std::deque<std::string> last_lines_;
  std::set<std::string> unloopable_;
  std::set<std::string> hanging_kernels_;  // confirmed once, since each hang costs a deadline
};

Worker::Worker(WorkerOptions options)
    : connection_(std::make_unique<Connection>(std::move(options))) {}

Worker::~Worker() = default;

Listing Worker::list(bool with_traits) { return connection_->list(with_traits); }

const OpenedDevice& Worker::open() { return connection_->open(); }

Reply Worker::verify(const std::string& name, std::uint32_t seed, const Checks& checks) {
  return connection_->ask_case("verify", name, seed,
                               {{"locate", checks.locate},
                                {"aligned", checks.aligned},
                                {"no_extremes", checks.no_extremes},
                                {"smallest", checks.smallest}});
}

Reply Worker::size(const std::string& name, std::uint32_t seed) {
  return connection_->ask_case("size", name, seed);
}

Reply Worker::time(const std::string& name, std::uint32_t seed, const Timing& timing) {
  Json request;
  if (timing.budget_ms) request["budget_ms"] = *timing.budget_ms;
  if (timing.slowdown > 0) request["slowdown"] = timing.slowdown;
  return connection_->ask_case("time", name, seed, request);
}

Reply Worker::profile(const std::string& name, std::uint32_t seed) {
  return connection_->ask_case("profile", name, seed);
}

Reply Worker::trace(const std::string& name, std::uint32_t seed) {
  return connection_->ask_case("trace", name, seed);
}

ControlRound Worker::controls() { return connection_->controls(); }

int Worker::close() { return connection_->close(); }

void Worker::start_spare() { connection_->start_spare(); }

void Worker::hand_on() { connection_->hand_on(); }

bool Worker::running() const { return connection_->running(); }

}  // namespace kernelgate::supervise
