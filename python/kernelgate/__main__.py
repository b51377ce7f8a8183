"""The `kernelgate` command: the C++ program, which runs a Python file in this interpreter."""

import os
import subprocess
import sys
from pathlib import Path

from kernelgate import _native

# Beside the module, which an editable installation keeps apart from the Python files.
PROGRAM = Path(_native.__file__).parent / "bin" / "kernelgate"


def main() -> None:
    os.environ.setdefault("KERNELGATE_PYTHON", sys.executable)
    words = ["kernelgate", *sys.argv[1:]]
    if sys.platform == "win32":  # which has no exec
        sys.exit(subprocess.call(words, executable=f"{PROGRAM}.exe"))
    os.execv(PROGRAM, words)


if __name__ == "__main__":
    main()
