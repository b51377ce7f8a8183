"""A Numba kernel, with its answer from the host."""

import numba
import numpy as np
from numba import cuda

import kernelgate as kg

# numba-cuda 0.30 still refers to this alias, which NumPy 2.5 removed.
vars(np).setdefault("row_stack", np.vstack)


@cuda.jit
def add_one(x, y):
    i = cuda.grid(1)
    if i < x.size:
        y[i] = x[i] + 1


@kg.kernel("add/numba", test={"returns": True}, time={"returns": False})
def add(c, returns):
    x = c.input("x", 1000, numba.float32)
    given = None if returns else c.output("y", 1000, numba.float32)

    def launch():
        y = cuda.device_array_like(x) if returns else given
        add_one[4, 256](x, y)
        return y

    c.launch(launch)
    c.expect(lambda: x.copy_to_host().astype("float64") + 1)
