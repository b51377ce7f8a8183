"""The same experiments in Numba and CuPy, measured into ordinary run files."""
