// The interpreters of a Python suite, which the fake plays.
#include <catch2/catch_test_macros.hpp>

#include "fixture.hpp"
#include "supervise/worker.hpp"

namespace {

using namespace kernelgate;

// A command that expects five processes, on three cores.
struct FiveExpected {
  explicit FiveExpected(const std::string& settings = "")
      : suite(project.python_script(
            settings + "\nimports: hello\ncases: {k/a: {}, k/b: {wrong_after: k/a}}")) {
    spares.expect(std::vector<std::filesystem::path>(5, suite));
  }
  [[nodiscard]] int logged(const std::string& line) const { return project.logged(line, suite); }

  testing::FakeProject project{""};
  std::string suite;
  supervise::Spares spares{3};
  int greetings = 0;
  supervise::Worker worker{
      {.suite = suite, .spares = &spares, .on_output = [this](const std::string& line) {
         greetings += line == "hello" ? 1 : 0;
       }}};
};

}  // namespace

TEST_CASE("interpreters import side by side, a core each, and have done so before any timing") {
  FiveExpected command;
  for (const int started : {3, 3, 3, 5, 5, 6}) {
    command.worker.open();
    CHECK(command.logged("start") == started);
    CHECK_FALSE(command.spares.importing());
    CHECK(command.worker.time("k/a", 1).result.status == model::Status::ok);
    command.worker.close();
  }
  CHECK(command.logged("start") == 6);
  CHECK(command.greetings == 3);
}

TEST_CASE("an interpreter that has verified does not time") {
  FiveExpected command;
  command.worker.verify("k/a", 1);
  command.worker.hand_on();
  CHECK(command.worker.time("k/b", 1).result.status == model::Status::ok);
}

TEST_CASE("no spare stays or starts where an import holds a context") {
  FiveExpected command("has_context: true");
  command.worker.open();
  CHECK(command.logged("end") == 2);
  command.worker.close();
  command.worker.start_spare();
  CHECK_FALSE(command.spares.take(command.suite, {}));
  command.worker.open();
  CHECK(command.logged("start") == 4);
}

TEST_CASE("a process that fails beside spares gets another try alone") {
  FiveExpected command("fails_once: list");
  CHECK(command.worker.list().cases.size() == 2);
  CHECK(command.logged("start") == 4);
  CHECK(command.logged("end") == 3);
}

TEST_CASE("a spare that fails is dropped in silence") {
  FiveExpected command;
  const std::string broken = command.project.python_script("fails_once: open\ncases: {}", "old.py");
  command.spares.expect({command.suite, broken});
  command.worker.open();
  CHECK(command.project.logged("may fail", broken) == 1);
  CHECK_FALSE(command.spares.take(broken, {}));
}

TEST_CASE("a spare that has died while idle is not taken") {
  FiveExpected command;
  auto process = std::make_unique<supervise::Process>(
      std::vector<std::string>{command.project.suite(), "--worker"}, supervise::Errors::discarded);
  process->close_input();
  REQUIRE_FALSE(process->read_line(supervise::after(supervise::Seconds(30))));
  command.spares.add(
      {.suite = command.suite, .process = std::move(process), .owes_a_reply = false});
  CHECK(command.worker.list().cases.size() == 2);
}

TEST_CASE("a spare that is taken while it imports answers the right request") {
  FiveExpected command;
  command.spares.expect({});
  command.worker.start_spare();
  CHECK(command.worker.list().cases.size() == 2);
  CHECK(command.logged("start") == 1);
}
