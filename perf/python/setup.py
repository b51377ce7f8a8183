"""The extras. The peers need this checkout's kernelgate, and pyproject.toml cannot name a path."""

from pathlib import Path

from setuptools import setup

CHECKOUT = Path(__file__).resolve().parents[2].as_uri()

setup(
    extras_require={
        "pictures": ["matplotlib>=3.6"],
        "peers": [f"kernelgate @ {CHECKOUT}", "numpy", "numba-cuda[cu13]", "cupy-cuda13x"],
    }
)
