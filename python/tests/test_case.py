"""What a case declares, and how its results reach the worker."""

import math
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from host_worker import HostLibrary, Worker

from kernelgate import _libraries
from kernelgate._tracebacks import explain


@pytest.fixture(params=["numpy", "torch"])
def xp(request, torch_on_host):
    if request.param == "numpy":
        _libraries.in_use["cupy"] = HostLibrary()
    return pytest.importorskip(request.param)


def test_a_returned_array_is_copied_outside_the_launch(xp):
    def setup(c):
        x = c.input("x", 3, xp.float32)
        c.launch(lambda: 2 * x, rtol=0.5)
        c.expect(lambda: np.asarray(x, np.float64) * 2 + 1e-12 * np.asarray(x))
        c.reference("theirs", lambda: x + x)

    worker = Worker(setup)
    assert worker.agreed() == {"result": [0, 2, 4]}
    assert np.isnan(worker.after(worker.kernel)["result"]).all()
    assert worker.buffers["result"].tolerance == (0.5, 0)
    assert worker.reference_version.startswith("1.0" if xp is np else xp.__version__)


def test_returned_results_come_first_and_the_others_follow(xp):
    def setup(c):
        x = c.input("x", 2, xp.float32)
        y = c.output("y", 2, xp.float32)
        total = c.inout("total", 2, xp.float32)

        def launch():
            y[...] = 5 * x
            total[...] += x
            return 0 - x, (None, total)

        c.launch(launch)
        c.expect(lambda: (0 - x, total + x, 5 * x))

    assert Worker(setup).agreed() == {"y": [0, 5], "total": [2, 4], "result[0]": [0, -1]}


def test_a_folder_named_triton_is_not_the_library(tmp_path, monkeypatch):
    (tmp_path / "triton").mkdir()
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    monkeypatch.delitem(sys.modules, "triton", raising=False)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(__version__="2.0"))
    assert _libraries.Torch().version() == "2.0"
    (tmp_path / "triton" / "__init__.py").write_text('__version__ = "3.1"')
    assert _libraries.Torch().version() == "2.0 with Triton 3.1"
    del sys.modules["triton"]


def test_dicts_match_by_their_keys(xp):
    def returns(c):
        x = c.input("x", 2, xp.float32)
        c.launch(lambda: {"up": x + 1, "down": x - 1})
        c.expect(lambda: {"down": x - 1, "up": x + 1})

    def writes(c):
        b, a = c.inout("b", 2, xp.float32), c.inout("a", 2, xp.float32)
        c.launch(lambda: None)
        c.expect(lambda: {"a": a, "b": b})

    assert Worker(returns).agreed() == {"result[up]": [1, 2], "result[down]": [-1, 0]}
    assert Worker(writes).agreed() == {"b": [0, 1], "a": [1, 2]}


def test_an_answer_may_be_a_buffer_that_another_replaces(xp):
    def setup(c):
        a, b = c.inout("a", 2, xp.int32), c.inout("b", 2, xp.int32)
        c.launch(lambda: None)
        c.expect(lambda: (b, a))

    worker = Worker(setup)
    assert worker.after(worker.answer) == {"a": [1, 2], "b": [0, 1]}


def test_padded_rows_a_scalar_and_an_answer_that_writes(xp):
    def setup(c):
        x = c.input("x", (2, 2, 2), xp.float32, ld=3)
        assert tuple(x.shape) == (2, 2, 2)
        corner = c.output("corner", (), xp.float32)

        def launch():
            corner[...] = x[1, 1, 1]
            return "a compiled kernel"

        c.launch(launch)
        c.expect(launch)

    assert Worker(setup).agreed() == {"corner": [10]}


@pytest.mark.parametrize(
    ("launch", "answer", "complaint"),
    [
        (lambda x: x + 1, lambda x: x[:1], r"shape \(3,\), but `expect` gives \(1,\)"),
        (lambda x: x + 1, lambda x: None, "must return result, but returned 0"),
        (lambda x: None, lambda x: x, "nothing to compare"),
        (lambda x: SimpleNamespace(y=x), lambda x: SimpleNamespace(y=-x), "nothing to compare"),
    ],
)
def test_an_answer_that_does_not_fit_is_an_error(xp, launch, answer, complaint):
    def setup(c):
        x = c.input("x", 3, xp.float32)
        c.launch(lambda: launch(x))
        c.expect(lambda: answer(x))

    with pytest.raises(ValueError, match=complaint):
        Worker(setup).agreed()


def test_a_result_may_not_change_its_shape(xp):
    def setup(c):
        x, lengths = c.input("x", 3, xp.float32), iter([3, 1])
        c.launch(lambda: x[: next(lengths)] + 1)

    with pytest.raises(ValueError, match=r"\(3,\) at first, and now .*\(1,\)"):
        Worker(setup).agreed()


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        (lambda c: None, "must call either launch"),
        (lambda c: c.launch(None), "write `lambda:`"),
        (lambda c: c.input("x", 3, "float32"), "is no dtype"),
        (lambda c: c.launch(print, rtol=math.nan), "must be finite"),
        (lambda c: c.launch(lambda: c.flops(1)), "declared in the setup"),
    ],
)
def test_a_mistake_is_explained_without_the_frames_of_the_harness(setup, complaint):
    with pytest.raises((RuntimeError, TypeError, ValueError)) as raised:
        Worker(setup)
    text = explain(raised.value)
    assert complaint in text.splitlines()[0]
    assert __file__ in text
    assert "/_case.py" not in text


def returning(xp, launch, answer, **options):
    def setup(c):
        x = c.input("x", 3, xp.float32)
        c.launch(lambda: launch(x), **options)
        c.expect(lambda: answer(np.asarray(x, np.float64)))

    return Worker(setup)


def cast(xp, array, name):
    return array.astype(name) if xp is np else array.to(getattr(xp, name))


@pytest.mark.parametrize(
    ("to", "answer", "complaint"),
    [
        ("int32", lambda x: x / 4, "int32, which cannot hold"),
        ("float16", lambda x: x / 4, "float16, which is less precise"),
        ("float16", lambda x: np.float32(x / 4), "float16, which is less precise"),
        ("float32", lambda x: x / 4 + 1j, "gives complex numbers"),
    ],
)
@pytest.mark.filterwarnings("ignore:Casting complex")
def test_a_result_cannot_choose_a_type_that_hides_its_error(xp, to, answer, complaint):
    with pytest.raises(TypeError, match=complaint):
        returning(xp, lambda x: cast(xp, x / 4, to), answer).agreed()


def test_a_narrow_type_can_be_declared_and_must_then_hold(xp):
    half = returning(xp, lambda x: cast(xp, x / 4, "float16"), lambda x: x / 4, dtype=xp.float16)
    assert half.agreed() == {"result": [0, 0.25, 0.5]}
    assert returning(xp, lambda x: cast(xp, x, "int32"), lambda x: x).agreed()
    with pytest.raises(TypeError, match=r"result is .*float32, but must be"):
        returning(xp, lambda x: x / 4, lambda x: x / 4, dtype=xp.float16)


@pytest.mark.parametrize("rtol", [[None, 0.5], {"result[up]": 0.5}, {"up": 0.5}])
def test_each_result_has_its_own_tolerance(xp, rtol):
    def both(x):
        return {"up": x + 1, "down": x - 1}

    buffers = returning(xp, both, both, rtol=rtol).buffers
    assert buffers["result[up]"].tolerance == (0.5, 0)
    assert buffers["result[down]"].tolerance is None
    with pytest.raises(ValueError, match=r"which are result\[down\], result\[up\]"):
        returning(xp, both, both, rtol={"left": 0.5})


def test_numbers_and_complex_arrays_are_results(xp):
    def results(x):
        return float(x.sum()), int(x.argmax()), x * 1j

    assert returning(xp, results, results).agreed() == {
        "result[0]": [3],
        "result[1]": [2],
        "result[2]": [0, 0, 0, 1, 0, 2],
    }


def test_a_number_without_an_answer_is_a_status(xp):
    assert returning(xp, lambda x: (x + 1, 0), lambda x: x + 1).agreed() == {"result[0]": [1, 2, 3]}
