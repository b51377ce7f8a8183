#pragma once

#include <vector>

#include <kernelgate/sgemm.hpp>

namespace kernelgate::suites {

constexpr SgemmShape cube(Index size) { return {size, size, size}; }

inline constexpr SgemmShape ragged{1000, 1111, 777};

// What `auto` is judged on: small, large, ragged, a batch of 16, a model's MLP, a deep k, and a
// matrix times a vector from either side.
inline const std::vector<SgemmShape> varied_shapes{
    cube(256),         cube(512),       cube(1000),      cube(1024),       cube(2048),
    cube(4095),        cube(4096),      cube(8192),      {16, 4096, 4096}, {4096, 11008, 4096},
    {128, 128, 65536}, {1, 4096, 4096}, {8192, 1, 4096},
};

}  // namespace kernelgate::suites
