// Holds a kernel to what its signature and options promise, and no more.
#pragma once

#include "problem.hpp"

namespace kernelgate::gemm {

// False for a problem that is there only to test something which the kernel does not promise.
bool is_promised(const Problem& p, detail::SgemmSignature signature, const SgemmOptions& options);

// The nearest problem that the kernel accepts.
Problem fitted(Problem p, detail::SgemmSignature signature, const SgemmOptions& options);

// The same for a test, whose values may give way to ones that the kernel's sums can hold.
Problem fitted_test(Problem p, detail::SgemmSignature signature, const SgemmOptions& options);

// Whole numbers whose sums none of the problem's types rounds.
Inputs exact_inputs(const Problem& p);

// What a problem asks beyond the easiest one, with the way to declare each limit. Of two traits
// that overlap, the one that fewer problems have comes first.
std::vector<Trait> traits_of(const Problem& p, const SgemmOptions& options);

}  // namespace kernelgate::gemm
