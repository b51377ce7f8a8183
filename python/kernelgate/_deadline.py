"""Tells `kernelgate` when the worker may be compiling, which has a deadline of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

# Not in a process that only calls assert_matches.
is_supervised = False


@contextmanager
def may_compile() -> Iterator[None]:
    _tell("true")
    try:
        yield
    finally:
        _tell("false")


def _tell(compiling: str) -> None:
    if is_supervised:
        # Not through sys.stdout, which a suite may have replaced.
        os.write(1, f'\n@kernelgate {{"compiling": {compiling}}}\n'.encode())
