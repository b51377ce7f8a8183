"""Synthetic files in the shapes that kernelgate writes. No figure here is a measurement."""

import json

import pytest

DEVICE = {"name": "Test card", "arch": "sm_90", "peak_gflops": 60000, "peak_gbps": 3000}


def timed(name, us, reference_us=None, reference="cublas", **fields):
    case = {"name": name, "kernel_us": [us * 0.99, us, us * 3], **fields}
    if reference_us:
        case |= {"reference": reference, "reference_us": [reference_us] * 3}
    return case


def gemm(kernel, size, gflops, reference_gflops=50000, **fields):
    flops = 2 * size**3
    name = f"{kernel}/{size}x{size}x{size}"
    reference_us = reference_gflops and flops / reference_gflops / 1e3
    return timed(name, flops / gflops / 1e3, reference_us, flops=flops, **fields)


@pytest.fixture
def write(tmp_path):
    def write_file(cases, name="run.json", **fields):
        path = tmp_path / name
        path.write_text(json.dumps({"format": 1, "device": DEVICE, "cases": cases} | fields))
        return path

    return write_file
