#include "supervise/worker.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "fixture.hpp"
#include "supervise/replies.hpp"

using Catch::Matchers::ContainsSubstring;
using namespace kernelgate;
using supervise::Seconds;
using supervise::Worker;
using testing::FakeProject;

TEST_CASE("one process serves every case") {
  const FakeProject project("cases: {k/a: {}, k/b: {does: wrong}, k/c: {does: unsupported}}");
  Worker worker({.suite = project.suite(), .device = 2});
  CHECK(worker.list().cases.size() == 3);
  CHECK(worker.open().device.name == "Fake 2");
  CHECK(worker.verify("k/b", 4'000'000'000).result.message == "wrong with seed 4000000000");
  CHECK(worker.verify("k/c", 1).result.status == model::Status::unsupported);
  CHECK(worker.time("k/a", 1, {.slowdown = 0.5}).result.kernel_us.at(0) == 1500);
  CHECK(worker.close() == 0);
  CHECK(project.logged("start") == 1);
}

TEST_CASE("a spare process starts ahead, and runs nothing until it is taken") {
  const FakeProject project("cases: {k/a: {}, k/b: {wrong_after: k/a}}");
  supervise::Spares spares;
  Worker worker({.suite = project.suite(), .spares = &spares});
  CHECK(worker.verify("k/a", 1).result.status == model::Status::ok);
  REQUIRE(project.logs_soon("open 0", 2));
  CHECK(project.logged("verify k/a") == 1);
  worker.close();
  CHECK(worker.list().cases.size() == 2);
  CHECK(project.logged("start") == 2);
  CHECK(worker.verify("k/b", 1).result.status == model::Status::ok);
}

TEST_CASE("a process that is handed on serves the next worker, ahead of the fresh spare") {
  const FakeProject project("cases: {k/a: {}, k/b: {wrong_after: k/a}}");
  supervise::Spares spares;
  Worker first({.suite = project.suite(), .spares = &spares});
  CHECK(first.verify("k/a", 1).result.status == model::Status::ok);
  first.hand_on();
  CHECK_FALSE(first.running());
  Worker second({.suite = project.suite(), .spares = &spares});
  CHECK(second.verify("k/b", 1).result.status == model::Status::wrong);
  second.close();
  CHECK(second.verify("k/b", 1).result.status == model::Status::ok);
}

TEST_CASE("stolen time is subtracted from a reply's samples") {
  const io::Node reply = io::parse_json(
      R"({"name": "k/a", "kernel_us": [1000], "kernel_stolen_us": [300], "stolen": 0.1,
          "controls": [{"name": "c", "bound": "compute", "us": [1000], "stolen_us": [300]}]})",
      "the reply");
  CHECK(supervise::parse_reply(reply, true).result.kernel_us.at(0) == 700);
  CHECK(supervise::parse_round(reply).controls.at(0).us.at(0) == 700);
}

TEST_CASE("a case that takes its process down costs only itself") {
  const auto [does, cause] = GENERATE(table<std::string, std::string>({
      {"crash", "crash: the worker ended with exit code 7; it last printed: goodbye"},
      {"fatal", "fatal with seed 1"},
      {"hang", "hang: no answer within"},
      {"go_deaf", "hang: no answer within"},
  }));
  const FakeProject project("cases: {k/bad: {says: goodbye, does: " + does + "}, k/good: {}}");
  Worker worker({.suite = project.suite(),
                 .timeout = Seconds(does == "hang" || does == "go_deaf" ? 0.3 : 30)});
  const auto lost = worker.verify("k/bad", 1).result;
  CHECK(lost.name == "k/bad");
  CHECK(lost.status == model::Status::wrong);
  CHECK_THAT(lost.message, ContainsSubstring(cause));
  CHECK(worker.verify("k/good", 1).result.status == model::Status::ok);
  // A hang takes a second try, and a look at the card before and after it.
  CHECK(project.logged("open 0") == (cause.starts_with("hang") ? 5 : 2));
}

TEST_CASE("a case that dies of its own results in a loop is timed without one") {
  const std::string outcome = GENERATE("crash", "hang");
  const FakeProject project("cases: {k/a: {looped: " + outcome + "}}");
  Worker worker({.suite = project.suite(), .timeout = Seconds(outcome == "hang" ? 0.3 : 30)});
  for (int i = 0; i < 2; ++i) CHECK(worker.time("k/a", 1, {}).result.status == model::Status::ok);
  CHECK(project.logged("open 0") == 2);
}

TEST_CASE("a capture that fails in any way costs no figure, and its process takes no other case") {
  const std::string outcome = GENERATE("fine", "garbage", "crash", "fatal", "hang");
  CAPTURE(outcome);
  const FakeProject project("cases: {k/a: {captured: " + outcome + "}, k/b: {does: crash}}");
  Worker worker({.suite = project.suite(), .timeout = Seconds(outcome == "hang" ? 0.3 : 30)});
  const model::CaseResult result = worker.time("k/a", 1, {}).result;
  CHECK(result.status == model::Status::ok);
  CHECK(result.kernel_us.size() == 3);
  CHECK(result.capturable == (outcome == "fine"));
  CHECK(worker.running() == (outcome == "fine"));
  CHECK(worker.time("k/b", 1, {}).result.status == model::Status::wrong);
}

TEST_CASE("a kernel's own output reaches the caller and leaves the protocol alone") {
  const FakeProject project("cases: {k/loud: {does: chatter}, k/open: {says: no newline}}");
  std::vector<std::string> lines;
  Worker worker(
      {.suite = project.suite(), .on_output = [&](auto& line) { lines.push_back(line); }});
  CHECK(worker.verify("k/loud", 1).result.status == model::Status::ok);
  CHECK(worker.verify("k/open", 1).result.status == model::Status::ok);
  REQUIRE(lines.size() == 3001);
  CHECK(lines.back() == "no newline");
}

TEST_CASE("closing a wrapped worker waits for the wrapper's last words") {
  const FakeProject project("cases: {k/a: {}}\nsanitizer_last: the report");
  std::string last;
  Worker worker({.suite = project.suite(),
                 .wrapper = {project.script("", "wrapper")},
                 .on_output = [&](auto& line) { last = line; }});
  worker.profile("k/a", 1);
  CHECK(worker.close() == 0);
  CHECK(last == "the report");
}

TEST_CASE("what is no case's fault ends the command, with its cause") {
  const FakeProject project("protocol: 1\ncases: {k/a: {does: error}, k/b: {does: garble}}");
  Worker worker({.suite = project.suite()});
  CHECK_THROWS_WITH(worker.list(), ContainsSubstring("rebuild"));
  CHECK_THROWS_WITH(worker.verify("k/a", 1), "the driver went away");
  CHECK_THROWS_WITH(worker.verify("k/b", 1), ContainsSubstring("the reply of"));
  CHECK_THROWS_WITH(Worker({.suite = "absent"}).list(), ContainsSubstring("cannot start"));
  CHECK_THROWS_WITH(Worker({.suite = project.script("[", "broken")}).list(),
                    ContainsSubstring("exit code 9") && ContainsSubstring("It last printed"));
}
