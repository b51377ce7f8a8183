"""The extras. The peers need this checkout's kernelgate, and pyproject.toml cannot name a path."""

from pathlib import Path

from setuptools import setup

CHECKOUT = Path(__file__).resolve().parent.parent.parent
# A copy of this folder alone leaves kernelgate to the user.
IN_CHECKOUT = (CHECKOUT / "python" / "kernelgate").is_dir()
KERNELGATE = [f"kernelgate @ {CHECKOUT.as_uri()}"] if IN_CHECKOUT else []

setup(
    extras_require={
        "pictures": ["matplotlib>=3.6"],
        "peers": [*KERNELGATE, "numpy", "numba-cuda[cu13]", "cupy-cuda13x"],
    }
)
