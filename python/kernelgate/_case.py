"""What a setup function declares: its buffers, its work and the right answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from kernelgate._buffers import Buffers, Shape
from kernelgate._launch import Launch, Work, declare_launch
from kernelgate._libraries import Array, library_of_array, library_of_dtype
from kernelgate._native import Declaration, Fill, Role, Unsupported
from kernelgate._passes import Passes
from kernelgate._tolerances import Demands, EachResult, Tolerance, tolerance_of

if TYPE_CHECKING:
    from kernelgate._compare import Request


class Case:
    """The first argument of a setup function.

    A buffer is an array of the library whose dtype is named, and `ld` is the distance between
    its rows. A result is right within `atol + rtol * |expected|`; without either, its dtype
    decides.
    """

    def __init__(self, declaration: Declaration, timed_pass: Passes | None = None) -> None:
        self._declaration: Declaration | None = declaration
        self._buffers = Buffers(declaration)
        self._timed_pass = timed_pass
        self._launch: Launch | None = None
        self._comparison: Request | None = None
        self._expect: Work | None = None
        self._check: Callable[..., object] | None = None
        self._reference: tuple[str, Work, str | None] | None = None

    def input(
        self,
        name: str,
        shape: Shape | None = None,
        dtype: Any = None,
        fill: Fill | None = None,
        *,
        ld: int = 0,
        data: Array = None,
    ) -> Array:
        """Uniform in [-1, 1) without a `fill`. What the setup writes into it stays.

        Or it is a copy of `data`, an array that also gives its shape and, by default, its dtype.
        """
        if data is None:
            if shape is None:
                raise TypeError(f"{name} needs a shape and a dtype, or data")
            return self._add(Role.input, name, shape, dtype, fill, ld, None)
        if not hasattr(data, "shape") or shape is not None or fill is not None:
            raise TypeError(f"the data of {name} must be an array, and replaces shape and fill")
        dtype = data.dtype if dtype is None else dtype
        self._open()
        return self._buffers.add_copy(name, library_of_dtype(dtype), data, dtype, ld).array

    def output(
        self,
        name: str,
        shape: Shape,
        dtype: Any,
        *,
        ld: int = 0,
        rtol: float | None = None,
        atol: float | None = None,
    ) -> Array:
        """Holds poison when a verified launch starts."""
        return self._add(Role.output, name, shape, dtype, None, ld, tolerance_of(rtol, atol))

    def inout(
        self,
        name: str,
        shape: Shape,
        dtype: Any,
        fill: Fill | None = None,
        *,
        ld: int = 0,
        rtol: float | None = None,
        atol: float | None = None,
    ) -> Array:
        """Updated in place, and restored before `expect` and each launch but a warm loop's."""
        return self._add(Role.inout, name, shape, dtype, fill, ld, tolerance_of(rtol, atol))

    def compare(
        self,
        mine: Callable[..., Any],
        reference: Callable[..., Any],
        *inputs: Any,
        backward: bool = False,
        rtol: EachResult = None,
        atol: EachResult = None,
    ) -> None:
        """Declares the launch, the answer and the reference, for PyTorch functions or modules.

        The answer is the reference's on FP64 copies. `backward` also checks each gradient, and
        gives the backward pass of a timed case a time of its own.
        """
        declaration = self._open()
        passes = (self._timed_pass or Passes.both) if backward else Passes.inference
        if passes is Passes.both and declaration.timed:
            declaration.note(
                "Both passes are timed together. To time each, add backward=True to @kernel."
            )
        if self._comparison is not None:
            raise RuntimeError(
                "a case has one launch, so give each comparison a @kernel of its own"
            )
        from kernelgate._compare import Request  # which imports PyTorch

        sides = _callable(mine, "compare"), _callable(reference, "compare")
        self._comparison = Request(*sides, inputs, passes, Demands(rtol, atol), jitters=True)

    def launch(
        self, kernel: Work, *, rtol: EachResult = None, atol: EachResult = None, dtype: Any = None
    ) -> None:
        """Writes to outputs, or returns results of its own, to which the options apply.

        Each option is one value for all of those, a list with one for each, or a dict by name.
        """
        self._launch = Launch(_callable(kernel, "launch"), Demands(rtol, atol, dtype))

    def expect(self, answer: Work) -> None:
        """Returns what the launch returns and then the other results, or a dict by their names.

        It may also write to the outputs, and return nothing.
        """
        self._expect = _callable(answer, "expect")

    def check(self, is_right: Callable[..., object]) -> None:
        """Where more than one answer is right. It gets the arrays that the launch returns."""
        self._check = _callable(is_right, "check")

    def constant(self, array: Array) -> None:
        """No earlier kernel writes this input, so a dependent launch may read it at once."""
        library = library_of_array(array)
        if library is None:
            raise TypeError("`constant` takes one of the case's inputs")
        self._open().constant(library.address(array))

    def unchecked(self, why: str) -> None:
        """For a case whose values cannot be checked. Without this or `expect`, a case fails."""
        self._open().unchecked(why)

    def reference(self, name: str, work: Work, *, version: str | None = None) -> None:
        """Timed in turns with the kernel. The default version is that of the buffers' library."""
        self._reference = name, _callable(work, "reference"), version

    def flops(self, count: float) -> None:
        """Of the forward pass, if there are two."""
        if self._timed_pass is not Passes.backward:
            self._open().flops(count)

    def bytes(self, count: float) -> None:
        if self._timed_pass is not Passes.backward:
            self._open().bytes(count)

    def include_host_time(self) -> None:
        """Times with the host's clock, for work whose cost is Python's or the launch itself."""
        self._open().include_host_time()

    def unsupported(self, why: str) -> NoReturn:
        raise Unsupported(why)

    def _open(self) -> Declaration:
        if self._declaration is None:
            raise RuntimeError("buffers and work are declared in the setup, not in a launch")
        return self._declaration

    def _add(
        self,
        role: Role,
        name: str,
        shape: Shape,
        dtype: Any,
        fill: Fill | None,
        ld: int,
        tolerance: Tolerance,
    ) -> Array:
        self._open()
        library = library_of_dtype(dtype)
        return self._buffers.add(role, name, library, shape, dtype, fill, ld, tolerance).array

    def _finish(self) -> None:
        self._declaration = None
        has_backward = self._comparison is not None and self._comparison.passes.has_backward
        if self._timed_pass is Passes.backward and not has_backward:
            raise Unsupported("it has no backward pass")
        for library in self._buffers.libraries:
            library.use_default_stream()
        launch = self._chosen_launch()
        if self._timed_pass is not Passes.backward:
            launch.answer = self._expect or launch.answer
            launch.reference = self._reference or launch.reference
            launch.check = self._check
        declare_launch(launch, self._buffers)

    def _chosen_launch(self) -> Launch:
        if self._comparison is not None and self._launch is None:
            from kernelgate._compare import Comparison

            comparison = Comparison(self._comparison, self._buffers)
            return comparison.launch(has_check=self._check is not None)
        if self._launch is None or self._comparison is not None:
            raise RuntimeError("the case's setup must call either launch() or compare()")
        return self._launch


def declare(
    setup: Callable[[Case], object], declaration: Declaration, timed_pass: Passes | None = None
) -> None:
    case = Case(declaration, timed_pass)
    declaration.run_setup(lambda: setup(case))
    case._finish()


def _callable(work: Callable[..., Any], method: str) -> Callable[..., Any]:
    if not callable(work):
        raise TypeError(f"`{method}` takes a function: write `lambda:` before the call")
    return work
