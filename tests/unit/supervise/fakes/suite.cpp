// A worker without a GPU. It acts out PROGRAM.yaml, and logs what it is asked to PROGRAM.log:
//
//   debug, no_gpu, has_context, protocol, baselines, counted   what `list` and `open` say
//   imports: TEXT         it starts as an interpreter does, and prints this meanwhile
//   fails_once: list      the first such request, in whichever process, gets an error
//   blas                  the version of the reference
//   starts_once           a second process ends at once
//   shaped: {NAME: WHY}   the listing's answer to any shapes; they are logged at `open`
//   rule: {faster, slower, factor}
//   stolen: [0.5, 0]      for each round of the controls; a list's last value holds from then on
//   cases:
//     NAME: {kind: time, us: [100, 110], disturbed: [1, 0], does: crash, says: TEXT, edits: FILE}
//     NAME: {size: 8, bytes: 32}        in the listing, and for `size`; `setup: crash` dies there
//     NAME: {dies: {fence: crash, outside: fatal}}   in these stages of `verify`
//     NAME: {wrong_after: NAME, wrong_with_seed: 2}  where that case ran before it in the process
//     NAME: {kernels: [{name: _Z1kv, grid: 8, block: 128, us: 5, occupancy: 1, code: ab, times:
//     1}]}
//                                       for `trace`, which dies with `tracing: crash`
//     NAME: {looped: crash}             or hang, in the warm loop of `time`
//     NAME: {captured: crash}           or hang, fatal, garbage or fine, at the end of `time`
//     NAME: {warm_us: 9, host_us: 3, memory_bytes: 0, error_eps: 1, repeatable: 1, capturable: 0}
//     NAME: {reference_memory_bytes: 8, tuning: [TEXT, TEXT]}   the settings take turns
//
// `us`, `disturbed` and the other figures hold a value for each time that the case is timed, in
// whichever process. Started as compute-sanitizer it serves the wrapped suite's script, between the
// lines `sanitizer_first` and `sanitizer_last`. With `--benchmark FILE` it writes Google Benchmark
// JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>
#include <thread>

#include "io/document.hpp"
#include "io/files.hpp"
#include "io/json_output.hpp"

namespace {

using kernelgate::io::Json;
using kernelgate::io::Node;

class FakeSuite {
 public:
  explicit FakeSuite(const std::string& program)
      : log_(program + ".log"),
        script_(kernelgate::io::parse_yaml(kernelgate::io::read_file(program + ".yaml", 1 << 20),
                                           program)) {}

  void serve(bool sanitized) {
    if (log("start") > 0 && setting("starts_once", "false") == "true") return;
    if (const Node* printed = script_.find("imports")) {
      std::cout << "@kernelgate " << Json{{"compiling", true}} << '\n'
                << printed->text() << "\n@kernelgate " << Json{{"compiling", false}} << std::endl;
    }
    if (sanitized) std::cout << setting("sanitizer_first", "========= COMPUTE-SANITIZER") << '\n';
    for (std::string line; std::getline(std::cin, line);) {
      const Json reply = answer(kernelgate::io::parse_json(line, "request"));
      std::cout << "@kernelgate " << reply << std::endl;
    }
    if (sanitized) std::cout << setting("sanitizer_last", "========= ERROR SUMMARY: 0 errors");
    log("end");
  }

  void benchmark(const std::string& file) {
    Json rows;
    for (const Node& item : script_.at("cases").entries()) {
      const double us = nth(item, "us", log("benchmark " + item.key), 1000);
      rows.push_back({{"name", item.key},
                      {"run_name", item.key},
                      {"run_type", "iteration"},
                      {"iterations", 9},
                      {"real_time", us},
                      {"cpu_time", us},
                      {"time_unit", "us"}});
    }
    const Json all{{"context", {{"host_name", "h"}}}, {"benchmarks", rows}};
    std::ofstream out;
    if (file != "-") out.open(file);
    (file == "-" ? std::cout : out) << all;
  }

 private:
  // Returns how often the line was logged before.
  std::size_t log(const std::string& entry) const {
    std::size_t count = 0;
    std::ifstream earlier(log_);
    for (std::string line; std::getline(earlier, line);) count += line == entry ? 1 : 0;
    std::ofstream(log_, std::ios::app) << entry << '\n';
    return count;
  }

  static double nth(const Node& parent, const char* key, std::size_t index, double absent) {
    const Node* values = parent.find(key);
    if (values == nullptr) return absent;
    if (values->kind != Node::Kind::list) return values->number();
    return values->items()[std::min(index, values->items().size() - 1)].number();
  }

  std::string setting(const char* key, const char* absent) const {
    return script_.find(key) != nullptr ? script_.at(key).text() : absent;
  }

  Json answer(const Node& request) {
    const std::string op = request.at("op").text();
    if (op == setting("fails_once", "") && log("may fail") == 0) return {{"error", "it failed"}};
    if (op == "list") return list();
    if (op == "open") log_shapes(request);
    if (op == "open") hashes_code_ = request.is_set("trace");
    if (op == "open") return open(request);
    if (op == "trace") return trace(request.at("name").text());
    if (op == "controls") return controls();
    return run_case(op, request);
  }

  void log_shapes(const Node& request) const {
    const Node* shapes = request.find("shapes");
    if (shapes == nullptr) return;
    for (const Node& shape : shapes->items()) {
      log(fmt::format("shape {}", fmt::join(shape.numbers, "x")));
    }
  }

  [[nodiscard]] Json list() const {
    Json cases = Json::array();
    for (const Node& item : script_.at("cases").entries()) {
      const std::string kernel = item.key.substr(0, item.key.rfind('/'));
      cases.push_back({{"name", item.key},
                       {"kernel", kernel},
                       {"source", kernel + ".cu"},
                       {"kind", item.find("kind") != nullptr ? item.at("kind").text() : "time"}});
      if (const Node* size = item.find("size")) cases.back()["size"] = size->number();
    }
    Json reply{{"protocol", std::stoi(setting("protocol", "2"))},
               {"debug", setting("debug", "false") == "true"},
               {"baselines", setting("baselines", "")},
               {"cases", cases}};
    if (const Node* rule = script_.find("rule")) {
      reply["rules"].push_back({{"faster", rule->at("faster").text()},
                                {"slower", rule->at("slower").text()},
                                {"factor", rule->at("factor").number()}});
    }
    if (const Node* shaped = script_.find("shaped")) {
      for (const Node& item : shaped->entries())
        reply["shaped"].push_back({{"name", item.key}, {"refusal", item.text()}});
    }
    if (const Node* counted = script_.find("counted")) {
      reply["counter_rules"].push_back(
          {{"case", counted->text()}, {"counter", "sectors_per_request"}, {"at_most", 4}});
    }
    return reply;
  }

  [[nodiscard]] Json open(const Node& request) const {
    const auto device = request.at("device").count();
    log(fmt::format("open {}{}", device, request.at("bare").boolean() ? " bare" : ""));
    if (script_.find("no_gpu") != nullptr) return {{"no_gpu", "no driver"}};
    return {{"method", "fake-1"},
            {"has_context", script_.find("has_context") != nullptr},
            {"device",
             {{"name", fmt::format("Fake {}", device)},
              {"arch", "sm_89"},
              {"peak_gflops", 10000},
              {"uuid", fmt::format("GPU-{}", device)}}},
            {"software", {{"cuda", "13.0"}}}};
  }

  Json controls() {
    stolen_ = nth(script_, "stolen", log("controls"), 0);
    Json controls;
    for (const std::string bound : {"compute", "memory"}) {
      for (const auto& [length, us] : {std::pair{"/short", 50.0}, std::pair{"/long", 900.0}}) {
        controls.push_back({{"name", bound + length}, {"bound", bound}, {"us", {us, us, us}}});
      }
    }
    return {{"controls", controls}, {"stolen", stolen_}};
  }

  Json run_case(const std::string& op, const Node& request) {
    const std::string name = request.at("name").text();
    const std::size_t earlier = log(op + " " + name);
    const Node& item = script_.at("cases").at(name);
    if (op == "size") {
      misbehave(item.text_or_empty("setup"));
      return {{"name", name}, {"status", "ok"}, {"data_bytes", nth(item, "bytes", 0, 4)}};
    }
    if (op == "verify") {
      if (Json death = pass_stages(item, request); !death.is_null()) return death;
    }
    const bool spoilt = ran_.contains(item.text_or_empty("wrong_after")) ||
                        nth(item, "wrong_with_seed", 0, -1) == request.at("seed").number();
    ran_.insert(name);
    const std::string does = spoilt ? "wrong" : item.text_or_empty("does");
    std::cout << item.text_or_empty("says") << std::flush;
    if (const Node* file = item.find("edits"))
      std::ofstream(file->text(), std::ios::app) << "# saved meanwhile\n";
    misbehave(does == "hang_once" && earlier == 0 ? "hang" : does);
    if (does == "error") return {{"error", "the driver went away"}};

    Json reply{{"name", name},
               {"status", "ok"},
               {"fatal", does == "fatal"},
               {"unchecked", item.text_or_empty("unchecked")}};
    if (does == "wrong" || does == "fatal" || does == "unsupported") {
      reply["status"] = does == "unsupported" ? does : "wrong";
      reply["message"] = fmt::format("{} with seed {}", does, request.at("seed").count());
      return reply;
    }
    if (op != "time") return reply;
    if (item.find("looped") != nullptr && !request.is_set("no_loops")) {
      std::cout << "\n@kernelgate " << Json{{"stage", "loop"}} << std::endl;
      misbehave(item.at("looped").text());
    }
    const double us = nth(item, "us", earlier, 1000) * (1 + nth(request, "slowdown", 0, 0)) *
                      (stolen_ > 0.1 ? 1.5 : 1);
    reply.update({{"flops", 1e9},
                  {"kernel_us", {us, us, us}},
                  {"reference", "blas"},
                  {"reference_version", setting("blas", "1.0")},
                  {"reference_us", {200, 200, 200}},
                  {"disturbed", nth(item, "disturbed", earlier, 0) > 0}});
    add_other_figures(item, earlier, reply);
    return item.find("captured") != nullptr ? capture(item.at("captured").text(), reply) : reply;
  }

  Json capture(const std::string& outcome, Json reply) const {
    reply.update({{"capturable", false}, {"not_capturable", "it crashes"}});
    std::cout << "\n@kernelgate " << Json{{"so_far", reply}} << std::endl;
    misbehave(outcome);
    if (outcome == "fatal") reply.update({{"status", "wrong"}, {"fatal", true}});
    if (outcome == "garbage") reply.update({{"not_capturable", "garbage"}, {"restart", true}});
    if (outcome == "fine") reply.update({{"capturable", true}, {"not_capturable", ""}});
    return reply;
  }

  [[nodiscard]] Json trace(const std::string& name) const {
    log("trace " + name);
    const Node& item = script_.at("cases").at(name);
    misbehave(item.text_or_empty("tracing"));
    Json reply{{"name", name}, {"status", "ok"}};
    if (item.find("kernels") == nullptr) {
      reply["notes"].push_back("CUPTI was not found");
      return reply;
    }
    Json& kernels = reply["kernels"] = Json::array();
    for (const Node& kernel : item.at("kernels").items()) {
      const Json traced{{"name", kernel.at("name").text()},
                        {"grid", {nth(kernel, "grid", 0, 8), 1, 1}},
                        {"block", {nth(kernel, "block", 0, 128), 1, 1}},
                        {"registers", 32},
                        {"shared_bytes", 0},
                        {"us", nth(kernel, "us", 0, 5)},
                        {"occupancy", nth(kernel, "occupancy", 0, 1)},
                        {"code", hashes_code_ ? kernel.text_or_empty("code") : ""}};
      kernels.insert(kernels.end(), static_cast<std::size_t>(nth(kernel, "times", 0, 1)), traced);
    }
    return reply;
  }

  static void add_other_figures(const Node& item, std::size_t earlier, Json& reply) {
    if (const double us = nth(item, "warm_us", earlier, 0); us > 0) reply["warm_us"] = {us, us, us};
    for (const char* key : {"host_us", "memory_bytes", "reference_memory_bytes", "error_eps"}) {
      if (item.find(key) != nullptr) reply[key] = nth(item, key, earlier, 0);
    }
    for (const char* key : {"repeatable", "capturable"}) {
      if (item.find(key) != nullptr) reply[key] = nth(item, key, earlier, 0) > 0;
    }
    if (const Node* tuning = item.find("tuning"))
      reply["tuning"] = tuning->items()[earlier % tuning->items().size()].text();
    if (nth(item, "capturable", earlier, 1) == 0) reply["not_capturable"] = "it calls cudaMalloc";
  }

  // Returns a fatal reply, or null where the case lives through them all.
  [[nodiscard]] Json pass_stages(const Node& item, const Node& request) const {
    std::string asked = fmt::format("asked {} {}", item.key, request.at("seed").count());
    for (const std::string flag : {"smallest", "locate", "aligned", "no_extremes"}) {
      if (request.is_set(flag)) asked += " " + flag;
    }
    log(asked);
    const Node* dies = item.find("dies");
    if (dies == nullptr) return {};
    const bool locate = request.is_set("locate");
    const bool aligned = request.is_set("aligned");
    struct Stage {
      const char* name;
      bool runs;
      std::string fault;
    };
    const std::vector<Stage> stages{
        {"alignment", locate && !aligned, ""},
        {"outside", locate, "reads or writes past the end of x"},
        {"checking", true, ""},
        {"fence", !aligned || dies->find("alignment") == nullptr, "leaves one of its buffers"},
        {"extremes", !request.is_set("no_extremes"), ""}};
    for (const auto& [stage, runs, fault] : stages) {
      if (!runs) continue;
      std::cout << "@kernelgate " << Json{{"stage", stage}, {"fault", fault}} << std::endl;
      const std::string does = dies->text_or_empty(stage);
      if (does == "dawdle") std::this_thread::sleep_for(std::chrono::milliseconds(700));
      if (does == "hang") log("hangs");
      misbehave(does);
      if (does != "fatal") continue;
      std::cout << item.text_or_empty("says");
      const std::string cause = fault.empty() ? "cudaErrorIllegalAddress" : fault;
      return {{"name", item.key},
              {"status", "wrong"},
              {"fatal", true},
              {"cause", cause},
              {"message", "fatal: " + cause}};
    }
    return {};
  }

  void misbehave(const std::string& does) const {
    if (does == "crash") std::_Exit(7);
    if (does == "garble") std::cout << "@kernelgate {\"status\": " << std::endl;
    if (does == "go_deaf") std::this_thread::sleep_for(std::chrono::seconds(30));
    if (does == "hang") {
      std::cin.get();
      log("end");
      std::_Exit(1);
    }
    for (int line = 0; does == "chatter" && line < 3000; ++line) {
      (line % 2 == 0 ? std::cout : std::cerr) << std::string(100, 'x') + '\n';
    }
  }

  std::string log_;
  Node script_;
  std::set<std::string> ran_;
  double stolen_ = 0;
  bool hashes_code_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() == 3 && words[1] == "--benchmark") {
    FakeSuite(words[0]).benchmark(words[2]);
  } else {
    FakeSuite(words.at(words.size() - 2)).serve(words.size() > 2);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 9;
}
