import itertools

import numpy as np
import pytest

import kernelgate as kg
from kernelgate import _kernel


@pytest.fixture
def entries(monkeypatch):
    monkeypatch.setattr(_kernel, "registered", [])

    def register(**grids):
        assert kg.kernel("k", **grids)(print) is print
        return _kernel.registered

    return register


def test_the_last_axis_changes_fastest(entries):
    found = entries(test={"rows": [1, 7], "cols": range(2, 4)}, time={"rows": 9, "cols": 5})
    assert [(e.name, e.kind, e.size) for e in found] == [
        ("k/rows=1,cols=2", "test", 2),
        ("k/rows=1,cols=3", "test", 3),
        ("k/rows=7,cols=2", "test", 14),
        ("k/rows=7,cols=3", "test", 21),
        ("k/rows=9,cols=5", "time", 45),
    ]


def test_a_list_of_grids_and_one_without_axes(entries):
    found = entries(test=[{"mode": "tanh"}, {"mode": "erf", "bias": [None]}], sweep={})
    assert [e.name for e in found] == ["k/mode=tanh", "k/mode=erf,bias=None", "k/sweep"]


def test_a_label_spells_the_point(entries):
    found = entries(test={"m": [1, 7], "n": 3, "type": np.float16}, label="{type}/{m}x{n}")
    assert [e.name for e in found] == ["k/float16/1x3", "k/float16/7x3"]


def test_names_hold_no_addresses(entries):
    found = entries(test={"v": [np.float16, np.dtype("int8"), (4, 8), max, True, 0.5]})
    assert [e.label[2:] for e in found] == ["float16", "int8", "4x8", "max", "True", "0.5"]


@pytest.mark.parametrize(
    ("grids", "complaint"),
    [
        ({}, "has no case"),
        ({"test": {"n": []}}, "from 1 to 25000 points"),
        ({"test": {"n": itertools.count()}}, "from 1 to 25000 points"),
        ({"test": [1, 7]}, "not a dict"),
        ({"test": {"n": [object()]}}, "cannot name a case"),
        ({"test": {"n": 7}, "time": {"n": 7}}, "k/n=7 is given twice"),
        ({"test": {"m": [1, 7], "n": 3}, "label": "{n}"}, "k/3 is given twice"),
        ({"test": {"n": 7}, "label": "{m}"}, "names 'm', which is no axis"),
    ],
)
def test_a_bad_grid_is_refused(entries, grids, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        entries(**grids)


def test_a_bare_decorator_is_refused():
    with pytest.raises(TypeError, match="needs a name"):
        kg.kernel(print)
