"""An exception as its author wants to read it, and the worker's notes."""

import os
import re
import traceback
from pathlib import Path

PACKAGE = Path(__file__).parent


def explain(error: BaseException) -> str:
    """The error on the first line, and then its traceback without the harness's own frames."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_ours(frame.filename)]
    # Without the carets under a line, which mean nothing where a report joins the lines.
    text = re.sub(r"\n +[~^]+$", "", "".join(report.format()), flags=re.MULTILINE).rstrip()
    if "\n" in text:
        text = f"{type(error).__name__}: {next(iter(str(error).splitlines()), '')}\n{text}"
    return text.encode(errors="backslashreplace").decode()


def note(text: str) -> None:
    """`kernelgate` shows it as the suite's output, and pytest as a warning."""
    os.write(1, f"\nnote: {text}\n".encode(errors="backslashreplace"))


def _is_ours(filename: str) -> bool:
    path = Path(filename)
    if path.parent.name in ("_pytest", "pluggy") or path.parent.parent.name == "_pytest":
        return True
    return path.parent == PACKAGE or path.name == "contextlib.py" or filename.startswith("<frozen")
