"""Holds Python suites to their targets on a GPU. Exit 1 where one is missed, and 77 without a GPU.

It needs this package, PyTorch, Triton, CuPy and pytest, and a build with KERNELGATE_PYTHON_MODULE:
    cmake --build build --target python_benchmark
    python python/benchmark/measure.py build OUT
    build/beside-display 60 1000 python python/benchmark/measure.py build OUT --parts spread
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
PARTS = ["faults", "twins", "loss", "spread"]
TWIN_PROCESSES = 3

Words = Sequence[str | Path]
Times = dict[str, float]
Finding = tuple[bool, str]  # whether the target is met, and what was measured


class Benchmark:
    def __init__(self, build: Path, out: Path, processes: int) -> None:
        self.build, self.out, self.processes = build.resolve(), out, processes
        self.twin = self.build / "kernelgate-wait"

    def call(self, words: Words, check: bool = True, **variables: str) -> tuple[int, float]:
        """Returns its exit code and its seconds."""
        with (self.out / "log.txt").open("a") as log:
            print("$", *words, file=log, flush=True)
            start = time.monotonic()
            finished = subprocess.run(
                words, env=os.environ | variables, stdout=log, stderr=log, check=check
            )
            return finished.returncode, time.monotonic() - start

    def run(self, suite: Path) -> tuple[Times, float]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "run.json"
            _, seconds = self.call([*kernelgate("run", suite), "--out", file])
            cases = json.loads(file.read_bytes())["cases"]
        return {c["name"]: c["estimate_us"] for c in cases}, seconds

    def faults(self) -> Iterator[Finding]:
        tests = HERE.parent / "tests" / "test_on_gpu.py"
        words: Words = [sys.executable, "-m", "pytest", "-rs", "-p", "no:cacheprovider", tests]
        code, _ = self.call(words, check=False, KERNELGATE_REQUIRE_GPU="1")
        yield code == 0, f"the examples pass, and each planted fault is caught: exit {code}"

    def twins(self) -> Iterator[Finding]:
        suite = HERE / "wait.py"
        self.run(suite)  # fills the compiler's cache
        rounds = [(self.run(self.twin), self.run(suite)) for _ in range(TWIN_PROCESSES)]
        for name, share, margin_us in [("wait/us=10", 0, 0.5), ("wait/us=100", 0.01, 0)]:
            cpp = statistics.median(times[name] for (times, _), _ in rounds)
            python = statistics.median(times[name] for _, (times, _) in rounds)
            text = f"{name}: {cpp:.3f} us from C++, {python:.3f} us from Python"
            yield abs(python - cpp) <= share * cpp + margin_us, text
        more = statistics.median(python - cpp for (_, cpp), (_, python) in rounds)
        imports = statistics.median(self.call([sys.executable, suite])[1] for _ in rounds)
        text = f"a Python process takes {more:.2f} s longer, and its imports {imports:.2f} s"
        yield more - imports <= 1, text

    def loss(self) -> Iterator[Finding]:
        baseline, report = self.out / "baseline.yaml", self.out / "check.json"
        baseline.unlink(missing_ok=True)
        suite = HERE / "iterate.py"
        words: Words = ["--filter", "iterate/steps=32000", "--baseline", baseline]
        self.call([*kernelgate("record", suite), *words])
        for more_work, wanted in [("0", "pass"), ("0.03", "regression")]:
            check = [*kernelgate("check", suite), *words, "--json", report]
            report.unlink(missing_ok=True)
            self.call(check, check=False, MORE_WORK=more_work)
            (case,) = json.loads(report.read_bytes())["cases"]
            text = f"with MORE_WORK={more_work}: {case['verdict']}, speed change {case['change']}"
            yield case["verdict"] == wanted, text

    def spread(self) -> Iterator[Finding]:
        suite = HERE / "iterate.py"
        # They take turns on the card, so only their imports overlap.
        with ThreadPoolExecutor(4) as pool:
            ours = [times for times, _ in pool.map(self.run, [suite] * self.processes)]
        printed = subprocess.check_output([sys.executable, suite, str(self.processes)])
        theirs = [json.loads(line) for line in printed.splitlines() if line.startswith(b"{")]
        for name in ours[0]:
            times = {"kernelgate": [run[name] for run in ours]}
            for summary in ("mean", "median"):
                times[f"do_bench {summary}"] = [run[name][summary] for run in theirs]
            text = "; ".join(
                f"{tool} {statistics.median(us):.2f} us +- {spread_of(us):.3%}"
                for tool, us in times.items()
            )
            print(name, times, file=sys.stderr)
            # The mean is what do_bench returns unless it is asked for another.
            smaller = spread_of(times["kernelgate"]) < spread_of(times["do_bench mean"])
            yield smaller, f"{name}, {len(ours)} processes: {text}"


def kernelgate(command: str, suite: Path) -> Words:
    return [sys.executable, "-P", "-m", "kernelgate", command, "--suite", suite]


def spread_of(times: list[float]) -> float:
    return statistics.stdev(times) / statistics.mean(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("out", type=Path, help="gets log.txt and findings.txt")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--processes", type=int, default=20, help="for each spread")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    benchmark = Benchmark(arguments.build, arguments.out, arguments.processes)
    if (code := subprocess.call(kernelgate("run", benchmark.twin))) != 0:
        return code

    all_met = True
    with (arguments.out / "findings.txt").open("a", buffering=1) as file:
        for part in arguments.parts:
            for met, text in findings_of(benchmark, part):
                all_met &= met
                for stream in (sys.stdout, file):
                    print("met:   " if met else "MISSED:", text, file=stream, flush=True)
    return 0 if all_met else 1


def findings_of(benchmark: Benchmark, part: str) -> Iterator[Finding]:
    try:
        yield from getattr(benchmark, part)()
    except (subprocess.CalledProcessError, OSError) as error:
        yield False, f"{part} did not finish, as log.txt explains: {error}"


if __name__ == "__main__":
    sys.exit(main())
