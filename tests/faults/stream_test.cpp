// Whatever a launcher does with streams and synchronisation, the figure is true or there is none.
#include <algorithm>
#include <fstream>
#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "driver.hpp"

using namespace kernelgate::test;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Figure {
  std::string message;  // where there is no figure
  double us = 0;
  double reference_us = 0;
};

double median_of(const nlohmann::json& result, const char* key) {
  auto us = result.value(key, std::vector<double>{});
  std::ranges::sort(us);
  return us.empty() ? 0 : us[us.size() / 2];
}

std::map<std::string, Figure> figures_of(const std::string& kernel) {
  const Scratch scratch;
  const std::string file = scratch.file("run.json");
  run({"run", "--suite", KERNELGATE_FAULTS, "--filter", kernel + "/*", "--out", file});
  const nlohmann::json measured = nlohmann::json::parse(std::ifstream(file));
  std::map<std::string, Figure> figures;
  for (const nlohmann::json& result : measured.at("cases")) {
    figures[result.at("name").get<std::string>().substr(kernel.size() + 1)] = {
        result.value("message", ""), median_of(result, "kernel_us"),
        median_of(result, "reference_us")};
  }
  return figures;
}

// Generous for a wait by the host or between streams, which no figure may fall short by.
constexpr double most_wait_us = 40;

void check_true(double us, double twin_us, bool includes_a_wait) {
  const double error_us = std::max(0.02 * twin_us, 1.0);
  CHECK(us >= twin_us - error_us);
  CHECK(us <= twin_us + error_us + (includes_a_wait ? most_wait_us : 0));
}

std::string part(const std::string& label, int number) {
  std::size_t start = 0;
  for (int i = 0; i < number; ++i) start = label.find('/', start) + 1;
  return label.substr(start, label.find('/', start) - start);
}

}  // namespace

TEST_CASE("a launcher gets its true time, or a failure that names the stream", "[streams]") {
  const std::set<std::string> in_order{"takes_stream/given",
                                       "takes_stream/default_forked_joined",
                                       "takes_stream/side_forked_joined",
                                       "takes_none/default",
                                       "takes_none/default_forked_joined",
                                       "takes_none/side_forked_joined",
                                       "takes_none/per_thread",
                                       "takes_none/blocking"};
  const auto figures = figures_of("streams");
  REQUIRE(figures.size() == 68);
  for (const auto& [label, figure] : figures) {
    INFO(label << ": " << figure.message);
    const std::string route = part(label, 1);
    const bool waits = part(label, 2) == "waits";
    const double twin_us = figures.at("takes_stream/given/returns/" + part(label, 3)).us;
    CHECK(twin_us > std::stod(part(label, 3)));
    // Waiting for the device joins every stream.
    if (in_order.contains(part(label, 0) + "/" + route) || (route == "side_forked" && waits)) {
      CHECK(figure.message.empty());
    }
    if (figure.message.empty()) {
      check_true(figure.us, twin_us, waits || (route != "given" && route != "default"));
    } else {
      CHECK_THAT(figure.message, ContainsSubstring(route.starts_with("side") ? "another stream"
                                                                             : "default stream"));
    }
  }
}

TEST_CASE("so does a reference", "[streams]") {
  const auto figures = figures_of("stray_reference");
  REQUIRE(figures.size() == 8);
  for (const auto& [label, figure] : figures) {
    INFO(label << ": " << figure.message);
    if (part(label, 0) == "takes_none") CHECK(figure.message.empty());
    if (figure.message.empty()) {
      check_true(figure.reference_us, figure.us, part(label, 1) == "waits");
    } else {
      CHECK_THAT(figure.message,
                 ContainsSubstring("the reference puts work on the default stream"));
    }
  }
}

TEST_CASE("so does a launcher with no output to give it away", "[streams]") {
  const auto figures = figures_of("no_output");
  CHECK_THAT(figures.at("returns").message, ContainsSubstring("default stream"));
  check_true(figures.at("waits").us, 405, true);
}

TEST_CASE("an input that persists in the L2 gains nothing", "[streams]") {
  const auto figures = figures_of("l2");
  CHECK(figures.at("hinted").us > 0.9 * figures.at("plain").us);
  if (!figures.at("persists").message.empty()) SKIP(figures.at("persists").message);
  CHECK(figures.at("persists").us > 0.95 * figures.at("plain").us);
}
