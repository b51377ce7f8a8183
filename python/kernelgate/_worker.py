"""Serves a Python file as a suite. `kernelgate` starts it: python -m kernelgate._worker FILE."""

import gc
import importlib
import importlib.util
import io
import json
import os
import signal
import sys
from functools import partial
from pathlib import Path

from kernelgate import _native
from kernelgate._case import declare
from kernelgate._deadline import may_compile
from kernelgate._kernel import registered
from kernelgate._tracebacks import explain


def load(file: Path) -> None:
    """Imports it as pytest does: in its package, with the folder above that first on the path."""
    # The copy that `try` keeps stands in for its original.
    origin = file.with_name(file.name + ".origin")
    place = Path(origin.read_text(encoding="utf-8")) if origin.exists() else file
    root = next(folder for folder in place.parents if not (folder / "__init__.py").exists())
    sys.path.insert(0, str(root))
    package = ".".join(place.parent.relative_to(root).parts)
    name = place.stem.replace(".", "_")
    if package:
        importlib.import_module(package)
        name = f"{package}.{name}"
    if getattr(sys.modules.get(name), "__file__", None) == str(file):
        return  # its package has imported it
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    module.__file__ = str(place)
    sys.modules.setdefault(name, module)
    # Not through a .pyc, which misses an edit of the same length within the same second.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))


def leave_the_pipes_to_the_worker() -> None:
    sys.stdin = io.StringIO()  # input() or breakpoint() would read the requests
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is no case's exception
    leave_the_pipes_to_the_worker()
    file = Path(sys.argv[1]).resolve()
    sys.argv[:] = [str(file)]
    try:
        with may_compile():
            load(file)
    except BaseException as error:  # also a script's sys.exit()
        reply = {"error": f"{file} does not import: {explain(error)}"}
        os.write(1, f"@kernelgate {json.dumps(reply)}\n".encode())
        sys.exit(2)
    setups = [partial(declare, entry.setup, entry.point) for entry in registered]
    for e, setup in zip(registered, setups, strict=True):
        _native.register_case(e.kernel, e.label, e.kind, str(e.source), e.size, e.traits, setup)
    # One collection of torch's objects would outlast the hold under which a sample is queued.
    gc.freeze()
    _native.serve()


if __name__ == "__main__":
    main()
