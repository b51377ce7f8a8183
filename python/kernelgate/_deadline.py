"""Tells `kernelgate` when the worker may be compiling, which has a deadline of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def may_compile() -> Iterator[None]:
    # Not through sys.stdout, which a suite may have replaced.
    os.write(1, b'\n@kernelgate {"compiling": true}\n')
    try:
        yield
    finally:
        os.write(1, b'\n@kernelgate {"compiling": false}\n')
