"""Serves a Python file as a suite. `kernelgate` starts it: python -m kernelgate._worker FILE."""

import importlib.util
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import ModuleType

from kernelgate import _deadline
from kernelgate._build import Build, build_of
from kernelgate._deadline import may_compile
from kernelgate._imports import Finder, load
from kernelgate._isolation import Seeder
from kernelgate._pytest_config import needs_pytest, python_path
from kernelgate._serving import serve_cases
from kernelgate._tracebacks import explain, note


def serve(
    build: Build,
    seeder: Seeder,
    loaded: Callable[[], None],
    fixtures: Callable[[ModuleType], AbstractContextManager[object]] = nullcontext,
) -> None:
    module = load(build)
    with fixtures(module):
        loaded()
        serve_cases(seeder)


def serve_as_configured(file: Path, loaded: Callable[[], None]) -> None:
    build = build_of(file)
    sys.argv[:] = [str(build.suite)]
    seeder = Seeder()
    sys.meta_path[:0] = [seeder, Finder(build)]
    if needs_pytest(build.suite):
        if importlib.util.find_spec("pytest"):
            from kernelgate._in_pytest import serve_in_pytest

            return serve_in_pytest(build.suite, partial(serve, build, seeder, loaded))
        note(f"conftest.py and fixtures are not applied, since {sys.executable} has no pytest")
    sys.path[:0] = python_path(build.suite)
    serve(build, seeder, loaded)


def leave_the_pipes_to_the_worker() -> None:
    sys.stdin = io.StringIO()  # input() or breakpoint() would read the requests
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def importing(file: Path) -> Iterator[None]:
    try:
        with may_compile():
            yield
    except BaseException as error:  # also a script's sys.exit()
        reply = {"error": f"{file} does not import: {explain(error)}"}
        os.write(1, f"@kernelgate {json.dumps(reply)}\n".encode())
        sys.exit(2)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is no case's exception
    leave_the_pipes_to_the_worker()
    _deadline.is_supervised = True
    file = Path(sys.argv[1])
    with ExitStack() as until_loaded:
        until_loaded.enter_context(importing(file))
        serve_as_configured(file.resolve(), until_loaded.close)


if __name__ == "__main__":
    main()
