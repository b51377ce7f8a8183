#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fstream>
#include <future>

#include "fixture.hpp"
#include "project/provenance.hpp"
#include "supervise/gpu_lock.hpp"
#include "supervise/nvml.hpp"

using namespace kernelgate;

TEST_CASE("a card's lock has one holder at a time, and other cards stay free") {
  const testing::FakeProject project("");
  const auto never = [] { FAIL("a free card made us wait"); };
  std::optional<supervise::GpuLock> first(std::in_place, "GPU-0", never);
  const supervise::GpuLock other_card("GPU-1", never);

  std::promise<void> waiting;
  std::atomic<bool> released = false;
  auto second = std::async(std::launch::async, [&] {
    const supervise::GpuLock lock("GPU-0", [&] { waiting.set_value(); });
    return released.load();
  });
  CHECK(waiting.get_future().wait_for(std::chrono::seconds(20)) == std::future_status::ready);
  released = true;
  first.reset();
  CHECK(second.get());
}

TEST_CASE("a lock that cannot be made names the way out") {
  testing::FakeProject project("");
  project.set("KERNELGATE_LOCK_DIR", (project.folder() / "absent").string());
  CHECK_THROWS_WITH(supervise::GpuLock("GPU-0", [] {}),
                    Catch::Matchers::ContainsSubstring("KERNELGATE_LOCK_DIR"));
}

TEST_CASE("NVML describes the card with this UUID, and is optional") {
  const auto machine = supervise::Nvml("GPU-hot", FAKE_NVML).read();
  CHECK(machine.clock_mhz == 1500);
  CHECK(machine.memory_clock_mhz == 8000);
  CHECK(machine.temperature_c == 88);
  CHECK(machine.power_w == 115.5);
  CHECK(machine.throttling == std::vector<std::string>{"software thermal slowdown"});
  CHECK(machine.other_processes == 2);
  CHECK_FALSE(supervise::Nvml("GPU-other", FAKE_NVML).read().temperature_c);
  CHECK_FALSE(supervise::Nvml("GPU-hot", "no-such-library").read().temperature_c);
}

TEST_CASE("a build's id follows its bytes") {
  const testing::FakeProject project("");
  const std::string copy = project.script("", "copy");
  CHECK(project::build_id(copy) == project::build_id(project.suite()));
  std::ofstream(copy, std::ios::app) << 'x';
  CHECK(project::build_id(copy) != project::build_id(project.suite()));
}

TEST_CASE("sources are named from the repository's root") {
  const testing::FakeProject project("");
  const auto root = project.folder() / "repository";
  CHECK(project::relative_to(root, root / "src" / "k.cu") == "src/k.cu");
  CHECK(project::relative_to(root, "src/k.cu") == "src/k.cu");
  const auto outside = project.folder() / "k.cu";
  CHECK(project::relative_to(root, outside) == outside.generic_string());
}
