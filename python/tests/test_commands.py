"""The installed command on a Python file."""

import sys
from pathlib import Path

import pytest
from conftest import SUITE

import kernelgate
from kernelgate import _native

NAMES = "copy/mine/n=1\ncopy/mine/n=7\ncopy/mine/n=33\ncopy/mine/n=4096\n"
ON_SUITE = ("--suite", "test_copy.py")


@pytest.mark.parametrize(
    "saved",
    [
        SUITE.encode(),
        b"\xef\xbb\xbf" + SUITE.replace("\n", "\r\n").encode(),
        SUITE.encode() + b'if __name__ == "__main__":\n    raise SystemExit\n',
    ],
)
def test_cases_are_listed_without_a_gpu(project, saved):
    project.write("my.copy.py", saved)
    project.write("json.py", "raise SystemExit('shadowed')")
    assert project.kernelgate(0, "list", "--suite", "my.copy.py") == NAMES


def test_a_file_imports_from_its_folder_and_its_package(project):
    project.write("src/sizes.py", "SMALL = 3")
    project.write("src/ops/__init__.py", "LARGE = 5")
    project.write(
        "src/ops/suite.py",
        "from sizes import SMALL\nfrom . import LARGE\n"
        + SUITE.replace("1, 7, 33", "SMALL, LARGE"),
    )
    listed = project.kernelgate(0, "list", "--suite", "src/ops/suite.py", "--kind", "test")
    assert listed == "copy/mine/n=3\ncopy/mine/n=5\n"


@pytest.mark.parametrize(
    ("text", "complaints"),
    [
        ("\nimport absent", ["No module named 'absent'", 'broken.py", line 2, in <module>']),
        ("def f(:", ["SyntaxError", 'broken.py", line 1']),
        ("raise SystemExit(0)", ["does not import: SystemExit"]),
        ("input()", ["EOFError"]),
        ("import os; os.abort()", ["crash"]),
        ("", ["has no cases. Decorate"]),
        (SUITE + SUITE, ["copy/mine/n=1 is registered twice"]),
    ],
)
def test_a_file_that_is_no_suite_is_bad_input(project, text, complaints):
    project.write("broken.py", text)
    output = project.kernelgate(2, "verify", "--suite", "broken.py")
    assert all(complaint in output for complaint in complaints), output
    assert "_worker.py" not in output


@pytest.mark.parametrize("command", ["verify", "run", "check", "record", "profile"])
def test_without_a_gpu_nothing_runs(project, command):
    assert "no GPU" in project.kernelgate(77, command, *ON_SUITE)


def test_the_interpreter_is_the_packages_unless_another_is_named(project):
    project.write("where.py", "import sys\nprint(sys.prefix)\n" + SUITE)
    assert f"| {sys.prefix}\n" in project.kernelgate(0, "list", "--suite", "where.py")
    assert "cannot start absent" in project.kernelgate(2, "list", *ON_SUITE, "--python", "absent")


def test_a_file_has_its_own_baselines(project):
    project.act_out()
    project.kernelgate(5, "check", *ON_SUITE)
    project.kernelgate(0, "record", *ON_SUITE)
    assert len(list(project.folder.glob("baselines/test_copy/*.yaml"))) == 1
    project.kernelgate(0, "check", *ON_SUITE)
    project.act_out(us=1100)
    project.kernelgate(1, "check", *ON_SUITE)
    project.write("old.py", SUITE)
    project.act_out("old.py")
    project.kernelgate(1, "compare", *ON_SUITE, "--against", "old.py")


def test_compiling_has_a_deadline_of_its_own(project):
    begin, end = '@kernelgate {"compiling": true}\n', '@kernelgate {"compiling": false}\n'
    project.act_out(n1={"says": begin, "does": "hang"}, n7={"says": begin + end, "does": "hang"})
    output = project.kernelgate(3, "verify", *ON_SUITE, "--timeout", "0.2")
    assert "n=1: hang: not compiled and set up within 4 s" in output
    assert "n=7: hang: no answer within 0.4 s" in output


def test_try_keeps_a_copy_that_runs_in_the_place_of_the_file(project, tmp_path):
    project.write("sizes.py", "")
    project.write("test_copy.py", "import sizes\nassert 'projéct' in __file__\n" + SUITE)
    project.kernelgate(77, "try", "test_copy.py")
    project.write("test_copy.py", SUITE.replace("mine", "new"))
    project.kernelgate(77, "try", "test_copy.py")
    (before,) = tmp_path.glob("cache/*/good/*/before/test_copy.py")
    assert project.kernelgate(0, "list", "--suite", before) == NAMES
    assert "no option of `try`" in project.kernelgate(2, "try", "test_copy.py", "-O3")


def test_ctest_covers_a_python_suite(project):
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.25)\nproject(mine CXX)\nenable_testing()\n"
        "find_package(kernelgate REQUIRED)\n"
        "kernelgate_add_suite(copy SOURCES test_copy.py BASELINES figures)\n",
    )
    home = Path(kernelgate.__file__).parent
    project.run(
        0, "cmake", "-Bbuild", f"-Dkernelgate_ROOT={home}", f"-DPython_EXECUTABLE={sys.executable}"
    )
    output = project.run(0, "ctest", "--test-dir", "build", "-V", "-L", "correctness|perf")
    assert "copy/correctness/copy/mine (Skipped)" in output
    assert "copy/perf (Skipped)" in output
    assert project.kernelgate(0, "list") == NAMES  # as the project's only suite
    assert f'"--baselines" "{project.folder.as_posix()}/figures"' in output


def test_the_stub_names_what_the_module_has():
    stub = {}
    exec(Path(kernelgate.__file__).with_name("_native.pyi").read_text(), stub)
    stub = {name: value for name, value in stub.items() if hasattr(_native, name)}

    def public(names):
        return {name for name in names if not name.startswith("_")}

    assert public(stub) == public(vars(_native))
    for name in ("Declaration", "Element", "Role"):
        assert public(dir(stub[name])) == public(dir(getattr(_native, name)))
