"""Answers the requests of `kernelgate` with the cases that are registered."""

import gc
from functools import partial

from kernelgate import _native
from kernelgate._case import declare
from kernelgate._deadline import may_compile
from kernelgate._isolation import Isolation, Seeder, release_memory
from kernelgate._kernel import Entry, registered


def serve_cases(seeder: Seeder) -> None:
    isolation = Isolation()

    @may_compile()
    def declare_case(entry: Entry, declaration: _native.Declaration) -> None:
        release_memory()
        seeder.seed(declaration.seed)
        declare(partial(entry.setup, **entry.point), declaration, entry.timed_pass)
        if declaration.timed:
            declaration.tuning(isolation.tuning())

    setups = [partial(declare_case, entry) for entry in registered]
    for e, setup in zip(registered, setups, strict=True):
        _native.register_case(
            e.kernel, e.label, e.kind, str(e.source), e.size, e.traits, e.beats, setup
        )
    # One collection of torch's objects would outlast the hold under which a sample is queued.
    gc.freeze()
    _native.serve(isolation.before_case)
