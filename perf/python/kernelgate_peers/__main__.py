"""Verifies and times the Numba and CuPy peers, and writes a run file for `kernelgate check`."""

import argparse
import json
import os
import sys
import traceback
import warnings
from pathlib import Path


def _skip(reason: str) -> int:
    print(f"No peer ran: {reason}", file=sys.stderr)
    return 2 if os.environ.get("KERNELGATE_REQUIRE_GPU") == "1" else 77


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
        from . import card, suite
    except ImportError as error:
        return _skip(f'{error}. Install the packages with: pip install "./perf/python[peers]"')
    if reason := card.why_no_gpu():
        return _skip(f"there is no usable GPU ({reason})")

    # The ragged shapes are small on purpose.
    warnings.filterwarnings("ignore", message=".*GPU under-utilization")
    try:
        run = suite.run(options.seed)
    except Exception:  # Python's own exit code, 1, would read as a regression
        traceback.print_exc()
        return 3
    options.out.write_text(json.dumps(run) + "\n", encoding="utf-8")
    return 3 if any(case["status"] == "wrong" for case in run["cases"]) else 0


if __name__ == "__main__":
    sys.exit(main())
