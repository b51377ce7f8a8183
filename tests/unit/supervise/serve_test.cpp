// The worker's own loop, with no GPU behind it.
#include <catch2/catch_test_macros.hpp>

#include "fixture.hpp"
#include "supervise/process.hpp"

namespace kernelgate::supervise {
namespace {

TEST_CASE("a launcher that calls exit ends the worker, with what it printed") {
  Process worker({FAKE_PROGRAM, "serve"}, Errors::with_output);
  worker.write("exit\n");
  const auto deadline = after(Seconds(20));
  CHECK(worker.read_line(deadline) == "CUDA error at mine.cu:12");
  CHECK_FALSE(worker.read_line(deadline));
  CHECK(worker.output_ended());
  CHECK(worker.finish(Seconds(20)) == 1);
}

TEST_CASE("a child that does not end is ended, with or without a console") {
  const testing::FakeProject project("");
  Process child({FAKE_PROGRAM, "sleep"}, Errors::with_output);
  REQUIRE(child.read_line(after(Seconds(20))) == "asleep");
  CHECK(child.finish(Seconds(0)) > 128);
}

#ifndef _WIN32
TEST_CASE("a worker that hangs ends once its supervisor has gone") {
  Process worker({FAKE_PROGRAM, "serve"}, Errors::with_output);
  worker.write("hang\n");
  REQUIRE(worker.read_line(after(Seconds(20))) == "hanging");
  CHECK(worker.finish(Seconds(20)) == 1);  // a signal would give more than 128
}
#endif

}  // namespace
}  // namespace kernelgate::supervise
