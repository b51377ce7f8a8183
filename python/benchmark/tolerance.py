"""Prints how often the default tolerance passes each right kernel and catches each wrong one.

Exit 1 if it errs on any seed, and 77 without a GPU. It needs this package and PyTorch:
    python python/benchmark/tolerance.py --seeds 20
"""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

SUITE = Path(__file__).resolve().with_name("tolerance_kernels.py")
PREFIX = "@kernelgate "
TYPES = {"float32": "FP32", "float16": "FP16", "bfloat16": "BF16"}

Reply = dict[str, Any]


class Worker:
    """Serves every seed from one process, since importing PyTorch takes seconds."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None

    def ask(self, **request: object) -> Reply:
        if self._process is None:
            self._start()
        assert self._process and self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        messages = (
            json.loads(line.removeprefix(PREFIX))
            for line in self._process.stdout
            if line.startswith(PREFIX)
        )
        died = {"status": "wrong", "message": "the worker died", "fatal": True}
        reply: Reply = next((m for m in messages if not m.keys() & {"stage", "compiling"}), died)
        if "error" in reply:
            sys.exit(reply["error"])
        if reply.get("fatal"):
            self.close()
        return reply

    def close(self) -> None:
        if self._process is not None:
            self._process.communicate()
            self._process = None

    def _start(self) -> None:
        words = [sys.executable, "-P", "-u", "-m", "kernelgate._worker", str(SUITE)]
        self._process = subprocess.Popen(
            words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        reply = self.ask(op="open")
        if "no_gpu" in reply:
            print(reply["no_gpu"], file=sys.stderr)
            sys.exit(77)
        if "device" not in reply:
            sys.exit(reply["message"])


def is_as_named(name: str, reply: Reply) -> bool:
    if name.startswith("right/"):
        return bool(reply["status"] == "ok")
    # A crash or an exception is `wrong` too, but no credit to the tolerance.
    return reply["status"] == "wrong" and not reply["fatal"] and reply["cause"] != "error"


def count_share(share: int, shares: int, pattern: str, seeds: int) -> dict[str, int]:
    """For each case of one worker's share, the seeds on which it got the verdict in its name."""
    start, worker = time.monotonic(), Worker()
    listed = [case["name"] for case in worker.ask(op="list")["cases"]]
    names = [name for name in listed if fnmatchcase(name, pattern)][share::shares]
    counts = dict.fromkeys(names, 0)
    for seed in range(1, seeds + 1):
        for name in list(names):
            reply = worker.ask(op="verify", name=name, seed=seed)
            if is_as_named(name, reply):
                counts[name] += 1
            elif counts[name] == seed - 1:
                message = reply.get("message", "it passed")
                print(f"SURPRISE {name}, seed {seed}: {message}", file=sys.stderr, flush=True)
            if reply["fatal"]:
                names.remove(name)  # each further crash would cost another start
        if share == 0:
            print(f"seed {seed} done at {time.monotonic() - start:.1f} s", file=sys.stderr)
    worker.close()
    return counts


def print_table(counts: dict[str, int], seeds: int) -> None:
    totals: list[str] = []
    for kind, verb in (("right", "passed"), ("wrong", "caught")):
        print(f"| {kind.capitalize()} kernel | Type | Seeds {verb}, of {seeds} |\n|---|---|--:|")
        names = sorted(name for name in counts if name.startswith(f"{kind}/"))
        for name in names:
            _, kernel, dtype = name.split("/")
            print(f"| `{kernel}` | {TYPES[dtype]} | {counts[name]} |")
        print()
        always = sum(counts[name] == seeds for name in names)
        totals.append(f"{always} of {len(names)} {kind} kernels {verb} on every seed.")
    print(*totals)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--filter", default="*", help="a pattern, such as '*attention*'")
    parser.add_argument("--workers", type=int, default=1, help="that share the cases and the card")
    a = parser.parse_args()
    with ThreadPoolExecutor(a.workers) as pool:
        shares = pool.map(lambda i: count_share(i, a.workers, a.filter, a.seeds), range(a.workers))
        counts = {name: count for share in shares for name, count in share.items()}
    print_table(counts, a.seeds)
    return 0 if set(counts.values()) == {a.seeds} else 1


if __name__ == "__main__":
    sys.exit(main())
