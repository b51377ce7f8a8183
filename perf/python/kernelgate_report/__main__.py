"""Turns run files into report.html, with each picture as SVG and each table as Markdown."""

import argparse
import sys
from pathlib import Path

from . import page, sections
from .fields import InputError
from .results import Results, load


def _write(results: Results, folder: Path) -> None:
    parts = sections.build(results)
    files = {"report.html": page.render(results, parts)}
    for part in parts:
        if part.svg:
            files[f"{part.stem}.svg"] = part.svg
        if part.table:
            files[f"{part.stem}.md"] = part.table.markdown()
        if part.lacking:
            print(f"Left out: {part.title}. {part.lacking}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote to {folder}: {', '.join(files)}")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="kernelgate_report", description=__doc__)
    parser.add_argument("runs", nargs="*", type=Path, metavar="RUN.json", help="of one card")
    parser.add_argument("--check", type=Path, metavar="FILE", help="from kernelgate check --json")
    parser.add_argument(
        "--profile", type=Path, metavar="FILE", help="from kernelgate profile --json"
    )
    parser.add_argument(
        "--history", type=Path, metavar="FILE", help="from kernelgate history --json"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    options = parser.parse_intermixed_args(arguments)
    if not options.runs and not options.history:
        parser.error("give a RUN.json, or --history")
    try:
        _write(load(options.runs, options.check, options.profile, options.history), options.out)
    except (InputError, OSError) as error:
        print(f"kernelgate_report: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
