#include "worker/requests.hpp"

#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

#include "worker/controls.hpp"
#include "worker/driver.hpp"
#include "worker/instruments.hpp"
#include "worker/kernel_list.hpp"
#include "worker/listing.hpp"
#include "worker/outcome.hpp"
#include "worker/persisting_l2.hpp"
#include "worker/registry.hpp"
#include "worker/replies.hpp"
#include "worker/serve.hpp"
#include "worker/verify.hpp"

namespace kernelgate::worker {
namespace {

using nlohmann::json;

constexpr const char* method = "paired-events-cold-2";
constexpr double default_budget_ms = 300;

std::uint64_t seed_in(const json& request) { return request.value("seed", usual_seed); }

void note_missing_trace(Case::State& c) {
  if (const std::string why = why_no_trace(); !why.empty()) {
    c.notes.push_back(
        "Launches were not traced, so leaks, memory, host time and capture went unchecked, and "
        "work on another stream may have gone untimed: " +
        why + ".");
  }
}

bool has_context(int ordinal) {
  KERNELGATE_DRIVER(cuDevicePrimaryCtxGetState);
  unsigned flags = 0;
  int active = 0;
  cuDevicePrimaryCtxGetState(ordinal, &flags, &active);
  return active != 0;
}

void announce(const Stage& stage) {
  constexpr std::array names{"checking", "fence", "outside", "alignment", "extremes", "loop"};
  send(line_of({{"stage", names.at(stage.name)}, {"fault", stage.fault}}));
}

}  // namespace

class Responder::Implementation {
 public:
  json answer(const json& request) {
    if (!registry_) registry_ = collect_registrations(request.value("shapes", Shapes{}));
    const std::string op = request.at("op");
    if (op == "list") return listing(*registry_, request.value("traits", false));
    if (op == "open") return open(request);
    if (!card_) throw std::runtime_error("`" + op + "` came before `open`");
    if (!stream_) {
      check(cudaSetDevice(card_->ordinal));
      stream_ = make_stream();
    }
    if (op == "controls") return controls();
    if (op == "verify") return run_case(request, &Implementation::verify_case);
    if (op == "size") return run_case(request, &Implementation::size_case);
    if (op == "profile") return run_case(request, &Implementation::profile_case);
    if (op == "trace") return run_case(request, &Implementation::trace_case);
    if (op != "time") throw std::runtime_error("unknown request `" + op + "`");
    stopwatch();  // Its failures are the machine's, not the case's.
    return run_case(request, &Implementation::time_case);
  }

 private:
  using Action = void (Implementation::*)(Case::State&, const json& request, json& reply);

  json open(const json& request) {
    try {
      card_ = describe_card(request.value("device", 0));
    } catch (const NoGpu& reason) {
      return {{"no_gpu", reason.what()}};
    }
    if (request.value("trace", false)) watch_loaded_code();
    bare_ = request.value("bare", false);
    most_bytes_ = request.value("most_bytes", std::size_t{0});
    return {{"method", method},
            {"has_context", has_context(card_->ordinal)},
            {"device",
             {{"name", card_->name},
              {"arch", card_->arch},
              {"uuid", card_->uuid},
              {"l2_bytes", card_->l2_bytes},
              {"peak_gflops", std::round(card_->peak_gflops)},
              {"peak_gbps", std::round(card_->peak_gbps)}}},
            {"software",
             {{"cuda", card_->runtime_version},
              {"driver", card_->driver_version},
              {"nvcc", KERNELGATE_NVCC_VERSION}}}};
  }

  Stopwatch& stopwatch() {
    if (!stopwatch_) {
      sampler_.emplace(stopwatch_.emplace(*card_, stream_.get()).instruments());
      warm_up(*stopwatch_, *sampler_);
    }
    return *stopwatch_;
  }

  json controls() {
    stopwatch();
    // First, so that the controls are witnessed beside a display.
    const Probe seen = sampler_->probe(20);
    json times = json::array();
    for (const ControlTimes& c : time_controls(stopwatch(), *sampler_)) {
      add_samples(times.emplace_back(json{{"name", c.name}, {"bound", c.bound}}), "", c.samples);
    }
    return {{"controls", times},
            {"stolen", std::round(seen.stolen * 1e4) / 1e4},
            {"longest_gap_us", std::round(seen.longest_gap_us * 10) / 10},
            {"clock_mhz", std::round(seen.clock_mhz)}};
  }

  [[nodiscard]] Surroundings surroundings_for(const json& request) const {
    if (bare_) return Surroundings::bare;
    if (request.at("op") != "verify") return Surroundings::guard_bands;
    return request.value("locate", false) ? Surroundings::scratch : Surroundings::unmapped;
  }

  json run_case(const json& request, Action action) {
    if (action == &Implementation::verify_case) announce({Stage::checking});
    const Entry& entry = registry_->find(request.at("name"));
    json reply{{"name", entry.name}, {"status", "ok"}, {"notes", json::array()}};
    restore_persisting_share();
    nvtxRangePushA(entry.name.c_str());
    // A timed case is verified with the seed itself, after launches with the next one.
    const bool timed = action == &Implementation::time_case;
    const CaseOptions options{.surroundings = surroundings_for(request),
                              .scattered = timed,
                              .most_bytes = most_bytes_,
                              .announce = announce,
                              .traced = action != &Implementation::profile_case,
                              .seed = seed_in(request) + (timed ? 1 : 0)};
    const Outcome outcome = worker::run_case(entry.setup, options, [&](Case::State& c) {
      describe_work(c, reply);
      (this->*action)(c, request, reply);
      reply["notes"] = c.notes;
    });
    reply["fatal"] = outcome.fatal;
    const bool wrong = outcome.result.verdict == Result::Verdict::wrong;
    if (wrong || outcome.result.verdict == Result::Verdict::unsupported) {
      reply.update({{"status", wrong ? "wrong" : "unsupported"},
                    {"cause", outcome.cause},
                    {"message", outcome.result.message}});
    }
    nvtxRangePop();
    return reply;
  }

  void verify_case(Case::State& c, const json& request, json& /*reply*/) {
    if (!c.is_bare()) note_missing_trace(c);
    verify(c,
           {.seed = seed_in(request),
            .smallest = request.value("smallest", false),
            .aligned = request.value("aligned", false),
            .extremes = !request.value("no_extremes", false)},
           stream_.get());
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is an Action
  void size_case(Case::State& c, const json& /*request*/, json& reply) {
    reply["data_bytes"] = c.data_bytes;
  }

  void time_case(Case::State& c, const json& request, json& reply) {
    const auto send_so_far = [&](const CaseFigures& figures) {
      json so_far = reply;
      describe_figures(c, figures, *card_, so_far);
      send(line_of({{"so_far", so_far}}));
    };
    const MeasureOptions options{seed_in(request), request.value("budget_ms", default_budget_ms),
                                 request.value("slowdown", 0.0), !request.value("no_loops", false)};
    note_missing_trace(c);
    describe_figures(c, measure(c, stopwatch(), *sampler_, options, send_so_far), *card_, reply);
  }

  void trace_case(Case::State& c, const json& request, json& reply) {
    if (why_no_trace().empty()) {
      reply["kernels"] = describe_kernels(list_kernels(c, seed_in(request), *card_, stream_.get()));
    } else {
      c.notes.push_back("The launch's kernels cannot be listed: " + why_no_trace() + ".");
    }
  }

  void profile_case(Case::State& c, const json& request, json& /*reply*/) {
    verify_values(c, seed_in(request), stream_.get());
    c.reset_all(stream_.get());
    check(cudaDeviceSynchronize());
    check(cudaProfilerStart());
    // ncu profiles the marker like any kernel, which takes it a third of a second.
    if (std::exchange(has_profiled_, true)) mark_case(stream_.get());
    check(cudaDeviceSynchronize());
    run_launch(c.launch, c.launch_stream(stream_.get()));
    check(cudaDeviceSynchronize());
    check(cudaProfilerStop());
  }

  std::optional<Registry> registry_;
  std::optional<Card> card_;
  bool bare_ = false;
  bool has_profiled_ = false;
  std::size_t most_bytes_ = 0;
  Stream stream_{nullptr, nullptr};
  std::optional<Stopwatch> stopwatch_;
  std::optional<Sampler> sampler_;
};

Responder::Responder() : implementation_(std::make_unique<Implementation>()) {}
Responder::~Responder() = default;

Reply Responder::answer(const std::string& request) {
  json reply;
  try {
    reply = implementation_->answer(json::parse(request));
  } catch (const std::exception& error) {
    reply = {{"error", error.what()}};
  }
  return {line_of(reply), reply.value("fatal", false)};
}

}  // namespace kernelgate::worker
