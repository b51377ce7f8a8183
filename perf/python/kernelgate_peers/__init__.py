"""The same experiments in Numba and CuPy, as a Python suite."""
