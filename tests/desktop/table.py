"""Measures the live tables of docs/error-rates.md. Each part takes minutes of a GPU.

python tests/desktop/table.py build OUT display crossed neighbour sharp
"""

import argparse
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

QUIET = None
DISPLAYS = [(60, 300), (60, 1000), (144, 500)]
NEIGHBOUR = (1000, 20000)


class Table:
    def __init__(self, build, out, trials):
        self.build, self.out, self.trials = build.resolve(), out, trials
        self.suite = self.build / "kernelgate-desktop"

    def kernelgate(self, folder, words, display=QUIET, delays="", suite=None):
        beside = [self.build / "beside-display", *map(str, display)] if display else []
        command = [*beside, self.build / "kernelgate", *words, "--suite", suite or self.suite]
        (self.out / folder).mkdir(parents=True, exist_ok=True)
        with (self.out / folder / "log.txt").open("w") as log:
            return subprocess.run(
                [*command, "--reports", self.out / folder],
                env=os.environ | {"KERNELGATE_DELAYS": delays},
                stdout=log,
                stderr=log,
                check=False,
            ).returncode

    def cases(self, folder, file):
        return json.loads((self.out / folder / file).read_text())["cases"]

    def baseline(self, display):
        """Returns its file, and each case's time."""
        folder = f"record-{label(display)}"
        file = self.out / folder / "baseline.yaml"
        if not file.exists():
            words = ["record", "--filter", "wide/*", "--baseline", file]
            assert self.kernelgate(folder, words, display) == 0, folder
        return file, {c["name"]: c["estimate_us"] for c in self.cases(folder, "run-1.json")}

    def row(self, recorded, checked, trials, first=0, more=()):
        file, times = self.baseline(recorded)
        subjects = [name for name, us in times.items() if us >= 40]
        words = ["check", "--filter", "wide/*", "--baseline", file, *more]
        name = f"{label(recorded)}-then-{label(checked)}"
        unchanged, slowed = Counter(), Counter()
        for i in range(trials):
            code = self.kernelgate(f"{name}/same-{i}", words, checked)
            verdicts = {c["verdict"] for c in self.cases(f"{name}/same-{i}", "report.json")}
            unchanged[f"exit {code}, {' and '.join(sorted(verdicts))}"] += 1
            if checked == NEIGHBOUR:
                continue
            subject = subjects[(first + i) % len(subjects)]
            delay = f"{subject}={round(50 * times[subject])}"
            self.kernelgate(f"{name}/slowed-{i}", words, checked, delay)
            for case in self.cases(f"{name}/slowed-{i}", "report.json"):
                if case["name"] == subject:
                    slowed[case["verdict"]] += 1
                elif case["verdict"] != "pass":
                    slowed[f"another case {case['verdict']}"] += 1
        print(f"{name}: unchanged {dict(unchanged)}; 5% slower {dict(slowed)}", flush=True)

    def display(self):
        for display in DISPLAYS:
            self.row(QUIET, display, self.trials)

    def crossed(self):
        for i, checked in enumerate([QUIET, *DISPLAYS[:2]]):
            self.row(DISPLAYS[2], checked, max(self.trials // 3, 1), first=3 * i)

    def neighbour(self):
        self.row(QUIET, NEIGHBOUR, 1, more=["--wait", "1"])

    def sharp(self):
        # The variable would reach both builds, so the old one gets a script that drops it.
        old = self.out.resolve() / "unchanged"
        old.write_text(f'#!/bin/sh\nunset KERNELGATE_DELAYS\nexec "{self.suite}" "$@"\n')
        old.chmod(0o755)
        words = ["compare", "--filter", "sharp/*", "--tolerance", "0.5%", "--against", old]
        unchanged, slowed = Counter(), Counter()
        for i in range(3 * self.trials):
            self.kernelgate(f"sharp/same-{i}", words)
            unchanged.update(c["verdict"] for c in self.cases(f"sharp/same-{i}", "report.json"))
        print(f"sharp: unchanged {dict(unchanged)}", flush=True)
        times = self.cases("sharp/same-0", "report.json")
        delays = " ".join(f"{c['name']}={round(10 * c['us'])}" for c in times)
        for i in range(self.trials):
            self.kernelgate(f"sharp/slowed-{i}", words, delays=delays)
            slowed.update(c["verdict"] for c in self.cases(f"sharp/slowed-{i}", "report.json"))
        print(f"sharp: 1% slower {dict(slowed)}", flush=True)


def label(display):
    return f"{display[0]}x{display[1]}" if display else "quiet"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("out", type=Path, help="gets every report and run")
    parser.add_argument("parts", nargs="+", choices=["display", "crossed", "neighbour", "sharp"])
    parser.add_argument("--trials", type=int, default=10)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        getattr(Table(arguments.build, arguments.out, arguments.trials), part)()
