"""How long `kernelgate history` takes where every commit changes every figure.

usage: python3 tests/benchmark/history.py PROGRAM BASELINE
"""

import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMITS = 1000
REPEATS = 5


def commits_of(baseline: str) -> bytes:
    """A stream for `git fast-import`."""
    generator = random.Random(1)

    def moved(figure: re.Match[str]) -> str:
        return f"{figure[1]}{float(figure[2]) * generator.uniform(0.9, 1.1):.1f}"

    stream = bytearray()
    for number in range(COMMITS):
        text = re.sub(r"(\{(?:gflops|gbps|us): )([\d.]+)", moved, baseline).encode()
        stream += b"commit refs/heads/main\n"
        stream += b"committer test <test@localhost> %d +0000\n" % (1.8e9 + number)
        stream += b"data 6\nRecord\n"
        stream += b"M 644 inline card.yaml\ndata %d\n%b\n" % (len(text), text)
    return bytes(stream)


def main(program: str, baseline: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        git = ["git", "-C", folder]
        stream = commits_of(Path(baseline).read_text(encoding="utf-8"))
        subprocess.run([*git, "init", "--quiet", "--initial-branch=main"], check=True)
        subprocess.run([*git, "fast-import", "--quiet"], input=stream, check=True)
        command = [program, "history", f"{folder}/card.yaml", f"--csv={folder}/out.csv"]
        seconds = []
        for _ in range(REPEATS):
            start = time.perf_counter()
            table = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
            seconds.append(time.perf_counter() - start)
    print(table.splitlines()[0].decode())
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
