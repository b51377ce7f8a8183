"""The files that a suite is made of, which `try` keeps in order to compare them with later edits.

perf/project/python_build.hpp describes a build's folder.
"""

import filecmp
import importlib.util
import os
import re
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from kernelgate._tracebacks import PACKAGE, note

# Python's own, with Windows's folder for its extensions, and this package.
NOT_THE_PROJECT = tuple(
    f"{folder}{os.sep}"
    for folder in (
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("platstdlib", vars={"platbase": sys.base_exec_prefix}),
        Path(sys.base_exec_prefix, "DLLs"),
        PACKAGE,
    )
)
TEMPORARY = Path(tempfile.gettempdir())
KERNEL_SOURCES = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp", ".ptx", ".cubin", ".fatbin")


def is_installed(file: str) -> bool:
    in_packages = f"{os.sep}site-packages{os.sep}" in file or f"dist-packages{os.sep}" in file
    return in_packages or file.startswith(NOT_THE_PROJECT)


def _absolute(file: Path | str) -> Path:
    """With its links, since to point one at another file is an edit."""
    return Path(os.path.normpath(Path(file).absolute()))


def build_of(file: Path) -> "Build":
    new = os.environ.pop("KERNELGATE_NEW_BUILD", "")
    if Path(f"{file}.origin").exists():
        return KeptBuild(file)
    return NewBuild(Path(new)) if new else Build(file)


class Build:
    """Today's files, of which nothing is kept."""

    def __init__(self, suite: Path) -> None:
        self.suite = suite

    def has(self, file: Path) -> bool:
        return True

    def text_of(self, file: Path) -> Path:
        """The file to load for one of the project's modules."""
        return file

    def find_moved(self, name: str, folders: Sequence[str]) -> ModuleSpec | None:
        return None

    def depends_on(self, file: str) -> None:
        """On a file that cannot be kept."""

    def reads(self, file: str) -> None:
        """Any file at all: it may be a cache's or the system's."""


class KeptBuild(Build):
    def __init__(self, copy: Path) -> None:
        super().__init__(Path(Path(f"{copy}.origin").read_text(encoding="utf-8")))
        self._copy = copy
        self._modules = copy.parent / "modules"
        # Also here, where it records nothing, so that it slows both builds' Python alike.
        sys.addaudithook(self._audit)

    def has(self, file: Path) -> bool:
        return self._copy_of(file).exists()

    def text_of(self, file: Path) -> Path:
        copy = self._copy_of(file)
        if not copy.exists():
            self._lacks(file, copy)
            return file
        # The original where it will do: it has bytecode, and an extension has libraries beside it.
        return file if file.exists() and filecmp.cmp(file, copy, shallow=False) else copy

    def find_moved(self, name: str, folders: Sequence[str]) -> ModuleSpec | None:
        """A module that has since been deleted, or turned into a package."""
        for folder in map(Path, folders):
            kept = self._copy_of(folder)
            spec = PathFinder.find_spec(name, [str(kept)])
            if spec and spec.origin:
                file = folder.absolute() / Path(spec.origin).relative_to(kept)
                return importlib.util.spec_from_file_location(name, file)
        return None

    def _copy_of(self, file: Path) -> Path:
        file = _absolute(file)
        return self._copy if file == self.suite else self._modules.joinpath(*file.parts[1:])

    def _lacks(self, file: Path, copy: Path) -> None:
        note(f"the last good build never imported {file}, so it runs today's text of that module")

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Sees what no finder does: data, libraries, and modules that are loaded by their path."""
        if event in ("open", "ctypes.dlopen", "import"):
            file = arguments[1 if event == "import" else 0]
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if isinstance(file, str | bytes | os.PathLike) and not writes:
                with suppress(OSError):  # the caller gets its own
                    self.reads(os.fsdecode(file))


class NewBuild(KeptBuild):
    """Fills its folder as it runs, so that a lazy import counts, and a crash loses nothing."""

    def __init__(self, copy: Path) -> None:
        self._seen: set[str] = set()
        self._list = os.open(copy.with_name("used.txt"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        super().__init__(copy)
        self._follow_includes(self.suite)

    def find_moved(self, name: str, folders: Sequence[str]) -> None:
        return None

    def depends_on(self, file: str) -> None:
        if file in self._seen:
            return
        self._seen.add(file)
        os.write(self._list, os.fsencode(file) + b"\n")
        if file.endswith(KERNEL_SOURCES) or (file.endswith(".py") and not is_installed(file)):
            self._follow_includes(Path(file))

    def reads(self, file: str) -> None:
        path = _absolute(file)
        if path.parent.name == "__pycache__":
            path = path.parents[1] / f"{path.name.partition('.')[0]}.py"
        if str(path) not in self._seen and self._is_input(path):
            self.depends_on(str(path))

    def _is_input(self, file: Path) -> bool:
        if file == self.suite or file.is_relative_to(self._copy.parent) or not file.is_file():
            return False
        if is_installed(str(file)):
            return file.suffix in KERNEL_SOURCES
        shared = next((each for each in self.suite.parents if file.is_relative_to(each)), None)
        if file.is_relative_to(TEMPORARY) and (shared is None or TEMPORARY.is_relative_to(shared)):
            return False  # a compiler's own, unless the project lies there too
        # The compilers' caches are in hidden folders, and the system's files share only the root.
        below = file.parent.relative_to(shared or file.anchor)
        hidden = any(part.startswith(".") for part in below.parts)
        near = shared is not None and shared != shared.parent
        return not hidden and (near or file.suffix in KERNEL_SOURCES)

    def _follow_includes(self, file: Path) -> None:
        """A compiler opens headers unseen, and its flags are unknown: so look in nearby folders."""
        text = file.read_bytes() if os.access(file, os.R_OK) else b""
        for name in re.findall(rb'#\s*include\s*\\?["<]([\w.][\w./-]*)', text):
            for pattern in ("{}", "*/{}", "../*/{}"):
                for header in file.parent.glob(pattern.format(name.decode())):
                    self.reads(str(header))

    def _lacks(self, file: Path, copy: Path) -> None:
        if not file.is_file():
            return  # it is in a zip file
        copy.parent.mkdir(parents=True, exist_ok=True)
        draft = copy.with_name(f"{copy.name}.{os.getpid()}")  # another worker may be reading
        shutil.copyfile(file, draft)
        draft.replace(copy)
        self.depends_on(str(_absolute(file)))
