"""Verifies and times the Numba and CuPy peers, and writes a run file for `kernelgate check`."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

WRONG = 3
INSTALL = """In the checkout, install the packages with:
  pip install "./perf/python[peers]"
Where Numba and CuPy are installed already, `pip install .` adds kernelgate. Both need nvcc."""


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="kernelgate_peers",
        description=__doc__,
        epilog="CUDA_VISIBLE_DEVICES picks the card.",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="RUN.json")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    if not 0 <= options.seed < 2**32:
        parser.error("--seed must be from 0 to 4294967295")
    if options.out.is_dir() or not options.out.parent.is_dir():
        parser.error(f"--out must name a file in a folder that exists, not {options.out}")

    try:
        from kernelgate.__main__ import PROGRAM

        from . import suite
    except ImportError as error:
        print(f"No peer ran: {error}. {INSTALL}", file=sys.stderr)
        return 2 if os.environ.get("KERNELGATE_REQUIRE_GPU") == "1" else 77

    # Under --exec, KERNELGATE_PYTHON may name the interpreter of another installation.
    flags = ["--suite", suite.__file__, "--python", sys.executable, "--seed", str(options.seed)]
    # `run` alone would leave out the ragged shapes.
    if code := subprocess.call([PROGRAM, "verify", *flags]):
        if code == WRONG:
            options.out.unlink(missing_ok=True)  # or a report would show the last run's figures
        return code
    return subprocess.call([PROGRAM, "run", *flags, f"--out={options.out}"])


if __name__ == "__main__":
    sys.exit(main())
