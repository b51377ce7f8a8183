"""The worker's end of a declaration, with host memory in place of the GPU's."""

import math
from types import SimpleNamespace

import numpy as np

from kernelgate import _libraries
from kernelgate._case import declare
from kernelgate._native import Role


class HostArray(np.ndarray):
    __module__ = "cupy"


class HostLibrary(_libraries.Library):
    def version(self):
        return "1.0"

    def use_default_stream(self):
        pass

    def dtype_name(self, dtype):
        return np.dtype(dtype).name

    def dtype_named(self, name):
        return np.dtype(name)

    def wrap(self, view, dtype):
        strides = [stride * np.dtype(dtype).itemsize for stride in view.strides]
        return HostArray(view.shape, dtype, np.from_dlpack(view.span), strides=strides)

    def address(self, array):
        return array.ctypes.data

    def copy(self, value):
        return np.array(value)

    def assign(self, target, value):
        target[...] = value

    def holds(self, target, value):
        return (target == value).all()

    def release_memory(self):
        pass

    def use_pool(self, pooled):
        pass


class Worker:
    """Inputs count up from their buffer's number, and poison is NaN."""

    timed = True
    sanitized = False

    def __init__(self, setup, timed_pass=None):
        self.buffers = {}
        self.notes = []
        self.note = self.notes.append
        declare(setup, self, timed_pass)

    def add(self, role, element, name, sizes, ld, tolerance, fill):
        count = math.prod(sizes[:-1]) * ld if ld else math.prod(sizes)
        values = np.arange(count) + len(self.buffers)
        if role == Role.output:
            values = np.full(count, np.nan if "float" in element.name else -1)
        data = values.astype(element.name)
        self.buffers[name] = SimpleNamespace(
            role=role, data=data, values=data.copy(), tolerance=tolerance, scratch=False
        )
        return data.ctypes.data, data.nbytes, data.view(np.uint8)

    def at(self, address):
        return next(b for b in self.buffers.values() if b.data.ctypes.data == address)

    def run_setup(self, setup):
        setup()

    def keep_contents(self, address):
        self.at(address).values[:] = self.at(address).data

    def allow_overwriting(self, address):
        self.at(address).scratch = True

    def reset_buffers(self):
        for b in self.buffers.values():
            b.data[:] = b.values

    def launch(self, kernel):
        self.kernel = kernel

    def set_hooks(self, hooks):
        self.hooks = hooks

    def expect(self, answer):
        self.answer = answer

    def reference(self, name, version, work):
        self.reference_version = version

    def after(self, *steps):
        self.reset_buffers()
        for step in filter(None, steps):
            step()
        return {name: b.data.tolist() for name, b in self.buffers.items() if b.role != Role.input}

    def launched(self):
        return self.after(self.hooks.prepare, self.kernel, self.hooks.collect)

    def agreed(self):
        got, want = self.launched(), self.after(self.answer)
        assert got.keys() == want.keys()
        for name, values in got.items():
            np.testing.assert_allclose(values, want[name], rtol=1e-5, atol=1e-5, equal_nan=False)
        return got
