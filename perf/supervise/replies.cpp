#include "supervise/replies.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "gate/estimate.hpp"
#include "io/error.hpp"
#include "model/run_file.hpp"

namespace kernelgate::supervise {
namespace {

constexpr int protocol_version = 2;

Kind parse_kind(const io::Node& word) {
  if (word.text() == "test") return Kind::test;
  if (word.text() == "time") return Kind::time;
  if (word.text() == "sweep") return Kind::sweep;
  word.fail("unknown kind of case: " + word.text());
}

ListedCase parse_listed_case(const io::Node& item) {
  ListedCase listed{item.at("name").text(), item.at("kernel").text(), parse_kind(item.at("kind")),
                    item.text_or_empty("source"), item.number_if_any("size")};
  if (const io::Node* traits = item.find("traits")) {
    for (const double index : traits->numbers)
      listed.traits.push_back(static_cast<std::size_t>(index));
  }
  return listed;
}

std::array<long long, 3> parse_extents(const io::Node& list) {
  const auto is_extent = [](double n) { return n >= 0 && n < 0x1p32; };
  if (list.numbers.size() != 3 || !std::ranges::all_of(list.numbers, is_extent)) {
    list.fail(list.key + " must be three counts: x, y and z");
  }
  std::array<long long, 3> extents{};
  std::ranges::transform(list.numbers, extents.begin(), [](double n) { return std::llround(n); });
  return extents;
}

io::Error missing_gpu(const std::string& reason) {
  const char* required = std::getenv("KERNELGATE_REQUIRE_GPU");
  if (required != nullptr && std::string_view(required) == "1") {
    return io::Error("no GPU, and KERNELGATE_REQUIRE_GPU=1 demands one: " + reason);
  }
  return io::Error("no GPU, so no kernel ran: " + reason, io::Exit::no_gpu);
}

}  // namespace

std::optional<io::Node> message_in(std::string_view line, const std::string& sender) {
  const auto at = line.find(reply_marker);
  if (at == std::string_view::npos) return std::nullopt;
  return io::parse_json(line.substr(at + reply_marker.size() - 1), "the reply of " + sender);
}

bool answers_open(const io::Node& message) {
  return message.find("device") != nullptr || message.find("no_gpu") != nullptr ||
         message.find("error") != nullptr;
}

Listing parse_listing(const io::Node& reply) {
  if (const auto version = reply.at("protocol").count(); version != protocol_version) {
    throw io::Error(fmt::format(
        "the suite speaks protocol {} and this kernelgate speaks {}: rebuild both from one release",
        version, protocol_version));
  }
  Listing listing{.debug = reply.is_set("debug"),
                  .baselines = reply.text_or_empty("baselines"),
                  .rules = model::parse_rules(reply)};
  if (const io::Node* traits = reply.find("traits")) {
    for (const auto& item : traits->items()) {
      listing.traits.push_back({item.at("text").text(), item.text_or_empty("advice")});
    }
  }
  for (const auto& item : reply.at("cases").items())
    listing.cases.push_back(parse_listed_case(item));
  if (const io::Node* shaped = reply.find("shaped")) {
    for (const auto& item : shaped->items()) {
      listing.shaped.push_back({item.at("name").text(), item.text_or_empty("refusal")});
    }
  }
  if (const io::Node* rules = reply.find("counter_rules")) {
    for (const auto& item : rules->items()) {
      listing.counter_rules.push_back({item.at("case").text(), item.at("counter").text(),
                                       item.number_if_any("at_most"),
                                       item.number_if_any("at_least")});
    }
  }
  return listing;
}

OpenedDevice parse_opened_device(const io::Node& reply) {
  if (const io::Node* reason = reply.find("no_gpu")) throw missing_gpu(reason->text());
  return {reply.at("method").text(), model::parse_device(reply.at("device")),
          model::parse_software(reply), reply.is_set("has_context")};
}

Reply parse_reply(const io::Node& reply, bool timed) {
  model::CaseResult result = timed ? model::parse_case(reply) : model::parse_untimed_case(reply);
  gate::subtract_stolen_time(result);
  return {std::move(result),
          reply.text_or_empty("reference_version"),
          model::parse_notes(reply),
          reply.is_set("fatal"),
          reply.text_or_empty("cause"),
          reply.number_if_any("data_bytes")};
}

TracedKernels parse_kernels(const io::Node& list) {
  TracedKernels kernels;
  for (const io::Node& item : list.items()) {
    kernels.push_back({item.at("name").text(), parse_extents(item.at("grid")),
                       parse_extents(item.at("block")), item.at("registers").count(),
                       item.at("shared_bytes").count(), item.number_if_any("us"),
                       item.number_if_any("occupancy"), item.text_or_empty("code")});
  }
  return kernels;
}

Stage parse_stage(const io::Node& word) {
  if (word.text() == "checking") return Stage::checking;
  if (word.text() == "fence") return Stage::fence;
  if (word.text() == "outside") return Stage::outside;
  if (word.text() == "alignment") return Stage::alignment;
  if (word.text() == "extremes") return Stage::extremes;
  if (word.text() == "loop") return Stage::loop;
  word.fail("unknown stage: " + word.text());
}

ControlRound parse_round(const io::Node& reply) {
  std::vector<model::Control> controls = model::parse_controls(reply);
  const std::optional<double> clock_mhz = reply.number_if_any("clock_mhz");
  for (auto& control : controls) gate::subtract_stolen_time(control, clock_mhz.value_or(0));
  return {std::move(controls), reply.at("stolen").number(),
          reply.number_if_any("longest_gap_us").value_or(0), clock_mhz};
}

model::CaseResult absorb(model::Run& run, Reply reply) {
  if (!reply.result.reference.empty() && !reply.reference_version.empty()) {
    run.software[reply.result.reference] = reply.reference_version;
  }
  for (auto& note : reply.notes) {
    if (std::ranges::count(run.notes, note) == 0) run.notes.push_back(std::move(note));
  }
  return std::move(reply.result);
}

}  // namespace kernelgate::supervise
