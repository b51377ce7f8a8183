"""Hands a case's launch to the worker, with all that judges it and is timed beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kernelgate._buffers import Buffers
from kernelgate._deadline import may_compile
from kernelgate._results import Results
from kernelgate._tolerances import Demands

Work = Callable[[], object]


@dataclass
class Launch:
    kernel: Work
    demands: Demands
    answer: Work | None = None
    check: Callable[..., object] | None = None
    reference: tuple[str, Work, str | None] | None = None  # with its name and version
    reference_results: Work | None = None  # as `answer`, but in the inputs' own types
    prepare: Work | None = None
    prepare_reference: Work | None = None
    gradients: Sequence[str] = ()  # the names of those results


@dataclass
class Hooks:
    """The worker's LibraryHooks."""

    collect: Work
    use_pool: Callable[[bool], None]
    name_at: Callable[[int], str]
    prepare: Work | None
    prepare_reference: Work | None
    reference_results: Work | None
    gradients: Sequence[str]


def declare_launch(launch: Launch, buffers: Buffers) -> None:
    """Launches once, which compiles and tunes the kernel and shows what it returns."""
    declaration = buffers.declaration

    def run_once(prepare: Work | None, work: Work) -> None:
        declaration.reset_buffers()
        if prepare is not None:
            prepare()
        work()

    def storing(answer: Work | None) -> Work | None:
        return answer and may_compile()(lambda: results.store_expected(answer()))

    def use_pool(pooled: bool) -> None:
        for library in buffers.libraries:
            if not pooled:
                library.release_memory()  # or a small card would need room for both
            library.use_pool(pooled)

    results = Results(launch.kernel, buffers)
    if launch.reference is not None and declaration.timed:
        name, work, version = launch.reference
        run_once(launch.prepare_reference, work)
        usual_version = ", ".join(sorted(library.version() for library in buffers.libraries))
        declaration.reference(name, version or usual_version, work)
    run_once(launch.prepare, results.launch)
    results.plan(launch.demands, launch.answer)
    # A sanitizer gets no poison, and initcheck would report the copy of an unwritten output.
    if not declaration.sanitized:
        results.collect()
    declaration.reset_buffers()
    declaration.launch(results.launch)
    if expect := storing(launch.answer):
        declaration.expect(expect)
    if (is_right := launch.check) is not None:
        declaration.check(may_compile()(lambda: _verdict(is_right(*results.returned()))))
    declaration.set_hooks(
        Hooks(
            results.collect,
            use_pool,
            results.name_at,
            launch.prepare,
            launch.prepare_reference,
            storing(launch.reference_results),
            launch.gradients,
        )
    )


def _verdict(said: object) -> bool:
    if said is None:
        raise TypeError("`check` must return True or False")
    return bool(said)
