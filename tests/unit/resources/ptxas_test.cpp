#include "resources/ptxas.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "unit/scratch.hpp"

namespace {

using namespace kernelgate;
using Catch::Matchers::ContainsSubstring;

constexpr const char* two_kernels_ptx = R"(// Cuda compilation tools, release 13.0, V13.0.88
.target sm_89
.entry _Z4tile(
	.param .u64 _Z4tile_param_0
)
.maxntid 32, 4, 1
{
	// dynamic shared bytes: 40000
}
.func _Z6helper(
)
{
	// dynamic shared bytes: 90000
}
.visible .entry plain(
)
{
}
)";

constexpr const char* two_kernels_log = R"(ptxas info    : 0 bytes gmem
ptxas info    : Compiling entry function '_Z4tile' for 'sm_89'
ptxas info    : Function properties for _Z4tile
    16 bytes stack frame, 8 bytes spill stores, 12 bytes spill loads
ptxas info    : Used 72 registers, used 1 barriers, 16 bytes cumulative stack size, 400 bytes smem, 364 bytes cmem[0]
ptxas info    : Function properties for _Z6helper
    0 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads
ptxas info    : Compiling entry function 'plain' for 'sm_89'
ptxas info    : Function properties for plain
    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 8 registers, 360 bytes cmem[0]
kernelgate name: _Z4tile void (anonymous namespace)::tile<_INTERNAL_c7651ceb_4_k_cu::T, 8>(void (*)(int))
kernelgate name: plain plain
)";

resources::CompiledFile compiled(const std::string& source = "a.cu") {
  return {source, two_kernels_ptx, two_kernels_log};
}

}  // namespace

TEST_CASE("ptxas and the PTX together give a kernel's resources") {
  const auto table = resources::resources_of("sm_89", {compiled()});
  CHECK(table.nvcc == "13.0.88");
  REQUIRE(table.kernels.size() == 2);
  CHECK(table.kernels.at("tile<T, 8>") == resources::KernelResources{.source = "a.cu",
                                                                     .registers = 72,
                                                                     .spills = 28,
                                                                     .stack = 16,
                                                                     .shared = 40400,
                                                                     .threads = 128,
                                                                     .occupancy = 16.7});
  CHECK(table.kernels.at("plain") ==
        resources::KernelResources{.source = "a.cu", .registers = 8, .occupancy = 100});
}

TEST_CASE("a kernel's name holds only what it needs to be unique") {
  CHECK(resources::resources_of("sm_89", {compiled(), compiled("b.cu")})
            .kernels.contains("plain in b.cu"));

  auto file = compiled();
  file.log = edited(file.log, "plain plain", "plain void tile<T, 8>(int)");
  CHECK(resources::resources_of("sm_89", {file}).kernels.contains("tile<T, 8>(int)"));

  const std::string long_name(5000, 'x');
  file.log = std::string(two_kernels_log) + "kernelgate name: plain " + long_name +
             "a\nkernelgate name: _Z4tile " + long_name + "b\n";
  const auto kernels = resources::resources_of("sm_89", {file}).kernels;
  REQUIRE(kernels.size() == 2);
  CHECK(kernels.begin()->first.size() == 300);
}

TEST_CASE("compiler output that cannot be trusted is refused") {
  const auto with_ptx = [](std::string_view old, std::string_view replacement) {
    return resources::resources_of(
        "sm_89",
        {compiled(), {"b.cu", edited(two_kernels_ptx, old, replacement), two_kernels_log}});
  };
  CHECK_THROWS_WITH(with_ptx("sm_89", "sm_89, debug"),
                    ContainsSubstring("b.cu for sm_89") && ContainsSubstring("-G"));
  CHECK_THROWS_WITH(with_ptx("plain", "other"), ContainsSubstring("no figures for other"));
  CHECK_THROWS_WITH(with_ptx("V13.0.88", "V12.9.41"), ContainsSubstring("rebuild"));
  CHECK_THROWS_WITH(resources::resources_of("sm_35", {compiled()}), ContainsSubstring("sm_35"));
}
