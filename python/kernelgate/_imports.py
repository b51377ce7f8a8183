"""Imports a suite and its project's modules, each in the text that belongs to the build."""

import importlib
import importlib.util
import linecache
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    ModuleSpec,
    SourceFileLoader,
)
from pathlib import Path
from types import CodeType, ModuleType

from kernelgate._build import Build, is_installed


def load(build: Build) -> ModuleType:
    """Imports it as pytest does: in its package, with the folder above that first on the path."""
    file = build.suite
    root = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    sys.path.insert(0, str(root))
    package = ".".join(file.parent.relative_to(root).parts)
    name = file.stem.replace(".", "_")
    if package:
        importlib.import_module(package)
        name = f"{package}.{name}"
    if getattr(sys.modules.get(name), "__file__", None) == str(file):
        return sys.modules[name]  # its package or a conftest.py has imported it
    loader = _TextLoader(name, file, build.text_of(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    return module


class Finder:
    """Goes first in sys.meta_path, and corrects what the others find."""

    def __init__(self, build: Build) -> None:
        self._build = build

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # Only the later ones, since an import hook that has gone ahead may be asking this one.
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (each.find_spec(name, path, target) for each in later if hasattr(each, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec and spec.origin and not spec.has_location:
            return spec  # it is built in
        if spec and spec.origin and is_installed(spec.origin):
            self._build.depends_on(spec.origin)
            return spec
        if not (spec and spec.origin and self._build.has(Path(spec.origin))):
            spec = self._build.find_moved(name, path or sys.path) or spec
        if spec and spec.origin:
            self._choose_text(spec, Path(spec.origin))
        return spec

    def _choose_text(self, spec: ModuleSpec, file: Path) -> None:
        if file.suffix == ".py":
            if (text := self._build.text_of(file)) != file:
                spec.loader = _TextLoader(spec.name, file, text)
            else:
                _remove_stale_bytecode(spec)
        elif file.name.endswith(tuple(EXTENSION_SUFFIXES)):
            spec.origin = str(self._build.text_of(file))
            spec.loader = _ExtensionLoader(spec.name, spec.origin, self._build)


class _TextLoader(SourceFileLoader):
    """Runs `text` in the place of `file`, which stays the module's `__file__`."""

    def __init__(self, name: str, file: Path, text: Path) -> None:
        super().__init__(name, str(file))
        self._text = text

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__kept_file__"] = self._text
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        source = self._text.read_bytes()
        code = compile(source, self._text, "exec", dont_inherit=True)
        # `inspect` finds a class's source through `__file__`. Without a date, an entry stays.
        lines = importlib.util.decode_source(source).splitlines(keepends=True)
        linecache.cache[self.path] = (len(source), None, lines, self.path)
        return code


class _ExtensionLoader(ExtensionFileLoader):
    def __init__(self, name: str, path: str, build: Build) -> None:
        super().__init__(name, path)
        self._build = build

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        # Its kernels may be in a library that it links. Only Linux lists those.
        with suppress(FileNotFoundError):
            for line in Path("/proc/self/maps").read_bytes().splitlines():
                self._build.reads(os.fsdecode(line.split(maxsplit=5)[-1]))


def _remove_stale_bytecode(spec: ModuleSpec) -> None:
    """Python itself misses an edit of the same length within the same second."""
    if spec.cached and spec.origin:
        with suppress(OSError):
            if Path(spec.cached).stat().st_mtime_ns <= Path(spec.origin).stat().st_mtime_ns:
                Path(spec.cached).unlink()
