#include "supervise/runner.hpp"

#include <catch2/catch_test_macros.hpp>

#include "fixture.hpp"

using namespace kernelgate;

namespace {

struct Measured {
  model::Run run;
  int waits = 0;
};

Measured measure_two_cases(const testing::FakeProject& project, double patience_s) {
  supervise::Worker worker({.suite = project.suite()});
  supervise::Patience patience{supervise::Seconds(patience_s)};
  Measured measured;
  supervise::Runner runner(worker, {}, patience,
                           {[](auto&&...) {}, [&](double) { ++measured.waits; }});
  measured.run = runner.measure({{{.name = "k/a", .source = "k.cu"}}, {{.name = "k/b"}}});
  return measured;
}

}  // namespace

TEST_CASE("even a short run has three rounds of controls, and the reference's version") {
  const testing::FakeProject project("cases: {k/a: {}, k/b: {}}");
  const auto run = measure_two_cases(project, 0).run;
  REQUIRE(run.controls.size() == 4);
  CHECK(run.controls[0].us.size() == 3 * static_cast<std::size_t>(project.logged("controls")));
  CHECK(project.logged("controls") >= 3);
  CHECK(run.software.at("blas") == "1.0");
  CHECK(run.cases.at(0).source == "k.cu");
}

TEST_CASE("the process after a crash is warmed up before it times anything") {
  const testing::FakeProject project("cases: {k/a: {does: crash}, k/b: {}}");
  CHECK(measure_two_cases(project, 0).run.cases.at(1).status == model::Status::ok);
  const std::string log = testing::contents(project.suite() + ".log");
  CHECK(log.find("controls", log.rfind("start")) < log.find("time k/b"));
}

TEST_CASE("a blip in the first or last round does not speak for the run") {
  for (const std::string stolen : {"[0.9, 0]", "[0, 0, 0.9, 0]"}) {
    const testing::FakeProject project("cases: {k/a: {}, k/b: {}}\nstolen: " + stolen);
    const auto [run, waits] = measure_two_cases(project, 60);
    CHECK(run.machine.stolen == 0);
    CHECK(waits == 0);
  }
}

TEST_CASE("a busy neighbour is waited out before any case is timed") {
  const testing::FakeProject project("cases: {k/a: {}, k/b: {}}\nstolen: [0.5, 0.5, 0]");
  const auto [run, waits] = measure_two_cases(project, 0.05);
  CHECK(waits == 1);
  CHECK(run.machine.stolen == 0);
  CHECK(run.cases.at(0).kernel_us.at(0) == 1000);
  CHECK(project.logged("time k/a") == 1);
}

TEST_CASE("a neighbour that stays marks the run and every case") {
  const testing::FakeProject project("cases: {k/a: {}, k/b: {}}\nstolen: 0.5");
  const auto run = measure_two_cases(project, 0.05).run;
  CHECK(run.machine.stolen == 0.5);
  CHECK(run.cases.at(1).disturbed);
}

TEST_CASE("only a disturbed case is timed again") {
  const testing::FakeProject project("cases: {k/a: {disturbed: [1, 0]}, k/b: {}}");
  CHECK_FALSE(measure_two_cases(project, 60).run.cases.at(0).disturbed);
  CHECK(project.logged("time k/a") == 2);
  CHECK(project.logged("time k/b") == 1);
}
