// A worker without a GPU. It acts out PROGRAM.yaml, and logs what it is asked to PROGRAM.log:
//
//   debug, no_gpu, protocol, baselines, counted   what `list` and `open` say
//   rule: {faster, slower, factor}
//   stolen: [0.5, 0]      for each round of the controls; a list's last value holds from then on
//   cases:
//     NAME: {kind: time, us: [100, 110], disturbed: [1, 0], does: crash, says: TEXT}
//
// `us` and `disturbed` hold a value for each time that the case is timed, in whichever process.
// Started as compute-sanitizer it serves the wrapped suite's script, between the lines
// `sanitizer_first` and `sanitizer_last`. With `--benchmark FILE` it writes Google Benchmark JSON.
#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <thread>

#include "io/document.hpp"
#include "io/files.hpp"
#include "io/json_object.hpp"

namespace {

using kernelgate::io::JsonObject;
using kernelgate::io::Node;

class FakeSuite {
 public:
  explicit FakeSuite(const std::string& program)
      : log_(program + ".log"),
        script_(kernelgate::io::parse_yaml(kernelgate::io::read_file(program + ".yaml", 1 << 20),
                                           program)) {}

  void serve(bool sanitized) {
    log("start");
    if (sanitized) std::cout << setting("sanitizer_first", "========= COMPUTE-SANITIZER") << '\n';
    for (std::string line; std::getline(std::cin, line);) {
      std::string reply = answer(kernelgate::io::parse_json(line, "request")).line();
      std::erase(reply, '\n');
      std::cout << "@kernelgate " << reply << std::endl;
    }
    if (sanitized) std::cout << setting("sanitizer_last", "========= ERROR SUMMARY: 0 errors");
    log("end");
  }

  void benchmark(const std::string& file) {
    std::vector<JsonObject> rows;
    for (const Node& item : script_.at("cases").entries()) {
      const double us = nth(item, "us", log("benchmark " + item.key), 1000);
      auto& row = rows.emplace_back();
      row.text("name", item.key).text("run_name", item.key).text("run_type", "iteration");
      row.number("iterations", 9).number("real_time", us).number("cpu_time", us);
      row.text("time_unit", "us");
    }
    const auto all =
        JsonObject().raw("context", R"({"host_name": "h"})").objects("benchmarks", rows);
    std::ofstream out;
    if (file != "-") out.open(file);
    (file == "-" ? std::cout : out) << all.file();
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

  JsonObject answer(const Node& request) {
    const std::string op = request.at("op").text();
    if (op == "list") return list();
    if (op == "open") return open(request);
    if (op == "controls") return controls();
    return run_case(op, request);
  }

  [[nodiscard]] JsonObject list() const {
    std::vector<JsonObject> cases;
    for (const Node& item : script_.at("cases").entries()) {
      const std::string kernel = item.key.substr(0, item.key.rfind('/'));
      auto& listed = cases.emplace_back();
      listed.text("name", item.key).text("kernel", kernel).text("source", kernel + ".cu");
      listed.text("kind", item.find("kind") != nullptr ? item.at("kind").text() : "time");
    }
    JsonObject reply;
    reply.raw("protocol", setting("protocol", "1")).raw("debug", setting("debug", "false"));
    reply.text("baselines", setting("baselines", ""));
    cases.empty() ? reply.raw("cases", "[]") : reply.objects("cases", cases);
    if (const Node* rule = script_.find("rule")) {
      reply.objects("rules", {JsonObject()
                                  .text("faster", rule->at("faster").text())
                                  .text("slower", rule->at("slower").text())
                                  .number("factor", rule->at("factor").number())});
    }
    if (const Node* counted = script_.find("counted")) {
      reply.objects("counter_rules", {JsonObject()
                                          .text("case", counted->text())
                                          .text("counter", "sectors_per_request")
                                          .number("at_most", 4)});
    }
    return reply;
  }

  [[nodiscard]] JsonObject open(const Node& request) const {
    const auto device = request.at("device").count();
    log(fmt::format("open {}{}", device, request.at("bare").boolean() ? " bare" : ""));
    if (script_.find("no_gpu") != nullptr) return JsonObject().text("no_gpu", "no driver");
    return JsonObject()
        .text("method", "fake-1")
        .raw("device",
             fmt::format(R"({{"name": "Fake {0}", "arch": "sm_89", "uuid": "GPU-{0}"}})", device))
        .raw("software", R"({"cuda": "13.0"})");
  }

  JsonObject controls() {
    stolen_ = nth(script_, "stolen", log("controls"), 0);
    std::vector<JsonObject> controls;
    for (const std::string bound : {"compute", "memory"}) {
      for (const auto& [length, us] : {std::pair{"/short", 50.0}, std::pair{"/long", 900.0}}) {
        auto& control = controls.emplace_back();
        control.text("name", bound + length).text("bound", bound).numbers("us", {us, us, us});
      }
    }
    return JsonObject().objects("controls", controls).number("stolen", stolen_);
  }

  JsonObject run_case(const std::string& op, const Node& request) {
    const std::string name = request.at("name").text();
    const std::size_t earlier = log(op + " " + name);
    const Node& item = script_.at("cases").at(name);
    const std::string does = item.text_or_empty("does");
    std::cout << item.text_or_empty("says") << std::flush;
    misbehave(does);
    if (does == "error") return JsonObject().text("error", "the driver went away");

    JsonObject reply;
    reply.text("name", name).flag("fatal", does == "fatal");
    if (does == "wrong" || does == "fatal" || does == "unsupported") {
      return reply.text("status", does == "unsupported" ? does : "wrong")
          .text("message", fmt::format("{} with seed {}", does, request.at("seed").count()));
    }
    reply.text("status", "ok");
    if (op != "time") return reply;
    const double us = nth(item, "us", earlier, 1000) * (1 + nth(request, "slowdown", 0, 0)) *
                      (stolen_ > 0.1 ? 1.5 : 1);
    reply.number("flops", 1e9).numbers("kernel_us", {us, us, us});
    reply.text("reference", "blas").text("reference_version", "1.0");
    return reply.numbers("reference_us", {200, 200, 200})
        .flag("disturbed", nth(item, "disturbed", earlier, 0) > 0);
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
  double stolen_ = 0;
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
