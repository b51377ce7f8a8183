"""Checks, times and gates GPU kernels. A file of `@kernel` functions is a suite."""

from kernelgate._assert import assert_matches
from kernelgate._case import Case
from kernelgate._kernel import kernel
from kernelgate._native import Fill, indices, normal, uniform

__all__ = ["Case", "Fill", "assert_matches", "indices", "kernel", "normal", "uniform"]
