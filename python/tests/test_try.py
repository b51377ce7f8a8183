"""What `try` keeps of a build. Without a GPU it keeps each one that imports."""

import os
import shutil
from pathlib import Path

import pytest
from conftest import SERVING, SUITE

KERNEL = "class Tile: size = {0}\ndef kernel(): return {0}\n"
SHOW_KERNEL = """\
import inspect
def serving():
    from ops.mine import Tile, kernel
    print("runs", kernel(), inspect.getsource(kernel).strip(), inspect.getsource(Tile))
"""
OLD_KERNEL = "runs 1 def kernel(): return 1 class Tile: size = 1"


def try_it(project):
    return project.kernelgate(77, "try", "test_copy.py")


def run_kept(project, which):
    (kept,) = project.folder.parent.glob(f"cache/*/good/*/{which}/test_copy.py")
    return project.kernelgate(0, "list", "--suite", kept)


@pytest.mark.parametrize("has_conftest", [False, True])
def test_an_edit_to_an_imported_module_is_a_new_build(project, has_conftest):
    if has_conftest:
        project.write("conftest.py", "")
    project.write("ops/mine.py", KERNEL.format(1))
    project.write("test_copy.py", SHOW_KERNEL + SERVING + SUITE)
    assert "last good build" not in try_it(project) + try_it(project)
    project.write("ops/mine.py", KERNEL.format(2))
    for _ in range(2):
        output = try_it(project)
        assert "runs 2" in output
        assert f"The last good build has the old {Path('ops/mine.py')}" in output
    assert OLD_KERNEL in run_kept(project, "before")


def test_the_old_build_has_its_conftest_and_a_module_that_has_moved(project):
    project.write("conftest.py", "print('old conftest')")
    project.write("ops/__init__.py", "")
    project.write("ops/mine.py", KERNEL.format(1))
    project.write("test_copy.py", SHOW_KERNEL + SERVING + SUITE)
    try_it(project)
    project.write("conftest.py", "print('new conftest')")
    shutil.rmtree(project.folder / "ops")
    assert OLD_KERNEL in run_kept(project, "last")
    project.write("ops/mine/__init__.py", KERNEL.format(2))
    output = run_kept(project, "last")
    assert OLD_KERNEL in output
    assert "old conftest" in output


def test_the_old_build_has_its_compiled_extension(project):
    extension = Path(pytest.importorskip("_testmultiphase").__file__)
    project.write(extension.name, extension.read_bytes())
    project.write("test_copy.py", SUITE + "import _testmultiphase as m\nprint('sum', m.foo(1, 2))")
    try_it(project)
    project.write(extension.name, "no library")
    assert "sum 3" in run_kept(project, "last")


def test_a_module_that_only_other_cases_import_joins_the_build_later(project):
    project.write("lazy.py", "print('old text')")
    project.write("test_copy.py", "import os\nif os.environ.get('LAZY'): import lazy\n" + SUITE)
    try_it(project)
    project.setenv("LAZY", "1")
    assert "the last good build never imported" in run_kept(project, "last")
    try_it(project)
    project.write("lazy.py", "print('new text')")
    assert "old text" in run_kept(project, "last")


@pytest.mark.parametrize("file", ["kernel.cu", "include/tile.cuh", "site-packages/theirs.py"])
def test_a_change_that_cannot_be_kept_is_not_compared(project, file):
    project.write("kernel.cu", '#include "tile.cuh"')
    project.write("include/tile.cuh", "")
    project.write("site-packages/theirs.py", "")
    uses = "import sys\nsys.path.append('%s')\nimport theirs\nopen('kernel.cu').read()\n"
    project.write("test_copy.py", uses % (project.folder / "site-packages").as_posix() + SUITE)
    assert "Not compared" not in try_it(project) + try_it(project)
    project.write(file, "# edited")
    complaint = f"Not compared with the last good build, which would use today's {Path(file)}."
    assert complaint in try_it(project)


def test_bytecode_does_not_hide_an_edit_within_its_second(project, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    project.write("test_copy.py", "import sizes\n" + SUITE)
    for size, nanoseconds in ((1, 0), (2, 500_000_000)):
        project.write("sizes.py", f"print('size', {size})")
        os.utime(project.folder / "sizes.py", ns=(0, 10**18 + nanoseconds))
        assert f"size {size}" in project.kernelgate(0, "list", "--suite", "test_copy.py")
        (bytecode,) = project.folder.glob("__pycache__/sizes.*")
        os.utime(bytecode, ns=(0, 10**18 + 250_000_000))


def test_a_compilers_temporary_files_are_no_part_of_the_build(project):
    compiles = (
        "import tempfile\n"
        "with tempfile.NamedTemporaryFile(suffix='.cubin', mode='r') as file:\n"
        "    open(file.name).close()\n"
    )
    project.write("test_copy.py", compiles + SUITE)
    try_it(project)
    project.write("test_copy.py", compiles + SUITE + "# edited")
    assert "cubin" not in try_it(project)
