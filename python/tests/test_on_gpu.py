"""Each needs a card, and skips without it or without its library."""

import importlib.util
import json
from pathlib import Path

import pytest

import kernelgate as kg

SUITES = Path(__file__).parent / "suites"
EXAMPLES = Path(__file__).parents[2] / "examples" / "python"
REASONS = {
    "returned_tail/n=1000": "result[999] was never written",
    "tail/n=1000": "y[999] was never written",
    "no_mask/n=1000": "wrote past the end of y, at offset 1000",
    "side_stream/n=1000": "puts work on another stream",
    "returned_side_stream/n=1000": "puts work on another stream",
    "cached/n=1000": "new values at the same addresses",
    "exception/n=1000": 'faults.py", line',
    "illegal_address/n=1000": "cudaErrorIllegalAddress",
    "crash/n=1000": "crash: the worker ended",
    "dot/precision=tf32": "rounded to TF32",
    "least_of_ties/test": "its `check` refuses",
    "no_maximum/bounded=0": "kernelgate::uniform",
    "sine/percent=105": "expected",
    "dropped_read/n=1000": "past the end of x",
}
TORCH_REASONS = {
    "unseeded/test": "expected",
    "copy_in_setup/test": "expected",
    "overrun/of=result": "wrote past the end of result, at byte 4000",
    "overrun/of=temporary": "wrote past the end of an array that it allocated",
    "reads_past_temporary/test": "reads past its end",
    "changes_input/test": "changed its input x",
    "steep_gradient/test": "x.grad",
    "gradient_overflows/test": "x.grad",
    "dropout/test": "draws random numbers",
}


def needs(library):
    absent = importlib.util.find_spec(library) is None
    return pytest.mark.skipif(absent, reason=f"{library} is not installed")


def messages(project, file, key, value):
    cases = json.loads((project.folder / file).read_bytes())["cases"]
    return {case["name"]: case.get("message") for case in cases if case.get(key) == value}


@pytest.mark.parametrize(
    "file",
    [
        pytest.param(EXAMPLES / "test_softmax.py", marks=needs("triton"), id="triton"),
        pytest.param(EXAMPLES / "test_saxpy.py", marks=needs("cupy"), id="cupy"),
        pytest.param(SUITES / "numba_add.py", marks=needs("numba"), id="numba"),
    ],
)
def test_a_right_kernel_is_verified_and_timed_without_its_launch(on_gpu, file):
    output = on_gpu.kernelgate(0, "try", file)
    assert "Correctness: pass" in output
    assert "waits for the GPU" not in output


@needs("triton")
def test_each_fault_is_caught_and_costs_one_case(on_gpu):
    on_gpu.kernelgate(3, "verify", "--suite", SUITES / "faults.py", "--json", "out.json")
    wrong = messages(on_gpu, "out.json", "verdict", "wrong")
    assert {name: text for name, text in wrong.items() if name not in REASONS} == {}
    assert wrong.keys() == REASONS.keys()
    assert {name: text for name, text in wrong.items() if REASONS[name] not in text} == {}
    assert list(messages(on_gpu, "out.json", "verdict", "unsupported")) == ["declines/test"]


@needs("triton")
def test_only_the_cached_result_fails_in_the_timed_loop(on_gpu):
    output = on_gpu.kernelgate(3, "run", "--suite", SUITES / "faults.py", "--out", "out.json")
    wrong = messages(on_gpu, "out.json", "status", "wrong")
    assert list(wrong) == ["cached/n=1000"], output
    assert "keeps a result between calls" in wrong["cached/n=1000"]
    assert "waits for the GPU" not in output


@needs("triton")
def test_each_misuse_of_pytorch_is_caught(on_gpu):
    on_gpu.kernelgate(3, "verify", "--suite", SUITES / "autograd.py", "--json", "out.json")
    wrong = messages(on_gpu, "out.json", "verdict", "wrong")
    wrong = {
        name: text for name, text in wrong.items() if not name.startswith("steep_gradient/time")
    }
    assert wrong.keys() == TORCH_REASONS.keys(), wrong
    assert {name: text for name, text in wrong.items() if TORCH_REASONS[name] not in text} == {}


@needs("triton")
def test_each_pass_has_its_own_time_and_memory(on_gpu):
    output = on_gpu.kernelgate(3, "run", "--suite", SUITES / "autograd.py", "--out", "out.json")
    cases = {c["name"]: c for c in json.loads((on_gpu.folder / "out.json").read_bytes())["cases"]}
    assert [n for n in cases if cases[n].get("status") == "wrong"] == [
        "steep_gradient/time,backward"
    ], output
    forward, backward = (cases[f"right/block/dtype=bfloat16{end}"] for end in ("", ",backward"))
    assert (
        0 < forward["memory_bytes"] == forward["reference_memory_bytes"] < backward["memory_bytes"]
    )
    assert cases["right/host_time/time"]["bound"] == "host"


@needs("torch")
def test_assert_matches_leaves_the_tests_own_tensors_alone():
    import torch

    if not torch.cuda.is_available():
        pytest.skip("PyTorch finds no GPU")
    x = torch.randn(7, 33, device="cuda", requires_grad=True)
    mine, reference = torch.nn.Linear(33, 5).cuda(), torch.nn.Linear(33, 5).cuda()
    before = x.clone(), mine.weight.clone(), torch.cuda.get_rng_state()
    kg.assert_matches(mine, reference, x, backward=True)
    with pytest.raises(AssertionError, match=r"inputs\[0\]\.grad\["):
        kg.assert_matches(lambda x: x * x.detach(), torch.square, x, backward=True)
    assert all(map(torch.equal, before, (x, mine.weight, torch.cuda.get_rng_state())))
    assert x.grad is mine.weight.grad is None
