"""A suite gets what pytest's configuration would give a test."""

import pytest
from conftest import SERVING, SUITE

LIST = ("list", "--suite", "tests/test_copy.py")
CONFTEST = """\
import os
import pytest

os.environ["STEPS"] = "top"

def pytest_addoption(parser):
    parser.addoption("--flavour", default="plain")

def pytest_configure(config):
    os.environ["STEPS"] += " " + config.option.flavour

@pytest.fixture(autouse=True)
def around(monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("STEPS", os.environ["STEPS"] + " fixture")
    yield
    open("torn down", "w").close()
"""
SHOW_STEPS = "import os\ndef serving(): print('\\nnote:', os.environ['STEPS'])\n" + SERVING + SUITE


def test_its_code_hooks_and_fixtures_apply_but_not_the_options_of_a_run(project):
    options = "-n 2 -v --junitxml=out.xml -m slow --strict-markers --flavour=ini"
    project.write("pytest.ini", f"[pytest]\npythonpath = src\naddopts = {options}\n")
    project.write("src/sizes.py", "")
    project.write("conftest.py", CONFTEST)
    project.write("tests/my.copy.py", "import sizes\n" + SHOW_STEPS)
    lines = project.kernelgate(0, "list", "--suite", "tests/my.copy.py").splitlines()
    assert [line for line in lines if "copy/mine" not in line] == ["| note: top ini fixture"]
    assert (project.folder / "torn down").exists()
    assert not (project.folder / "out.xml").exists()


@pytest.mark.parametrize("processes", ["0", "1"])
def test_under_pytest_it_gets_the_options_of_that_run(project, processes):
    project.write("conftest.py", CONFTEST)
    project.write("test_copy.py", SHOW_STEPS)
    project.setenv("KERNELGATE_REQUIRE_GPU", "1")  # a failure shows the worker's output
    assert "top mint fixture" in project.pytest(1, "--flavour=mint", "-k33", "-n", processes)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", "[pytest]\npythonpath = 'my src'"),
        ("setup.cfg", "[tool:pytest]\npythonpath =\n  other\n  'my src'"),
        ("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = ['my src']"),
    ],
)
def test_without_a_conftest_pythonpath_applies_and_pytest_is_not_imported(project, name, text):
    project.write("../conftest.py", "raise SystemExit('above the project')")
    project.write(name, text)
    project.write("my src/sizes.py", "import sys\nassert 'pytest' not in sys.modules")
    project.write("tests/test_copy.py", "import sizes\n" + SUITE)
    assert "copy/mine/n=33" in project.kernelgate(0, *LIST)


def test_a_broken_conftest_is_bad_input(project):
    project.write("tests/test_copy.py", SUITE)
    project.write("tests/conftest.py", "\nimport absent")
    output = project.kernelgate(2, *LIST)
    assert "No module named 'absent'" in output
    assert 'conftest.py", line 2' in output
    assert "pluggy" not in output


def test_what_is_not_applied_is_said(project):
    project.write("tests/conftest.py", "def pytest_runtest_call(item): pass")
    fixture = "import pytest\n@pytest.fixture(autouse=True, params=['a', 'b'])\ndef each(): pass\n"
    project.write("tests/test_copy.py", fixture + SUITE)
    output = project.kernelgate(0, *LIST)
    assert "the cases get only [a]" in output
    assert "pytest_runtest_call of" in output


@pytest.mark.parametrize(
    ("body", "raised"),
    [
        ("pytest.skip('no card')", "Unsupported('pytest skips it: no card')"),
        ("{}[7]", "KeyError(7)"),
    ],
)
def test_a_fixture_that_skips_or_fails_does_so_in_each_case(project, body, raised):
    project.write("conftest.py", f"import pytest\n@pytest.fixture(autouse=True)\ndef f(): {body}")
    set_up = (
        "def serving():\n"
        "    try: kg._kernel.registered[0].setup(None, n=1)\n"
        "    except Exception as error: print('raised', repr(error))\n"
    )
    project.write("test_copy.py", set_up + SERVING + SUITE)
    assert f"raised {raised}" in project.kernelgate(77, "verify", "--suite", "test_copy.py")


def test_the_cases_that_it_imports_belong_only_to_files_that_import_them(project):
    project.write("conftest.py", "import kernels")
    project.write("kernels.py", SUITE.replace("mine", "shared"))
    project.write("tests/test_copy.py", SUITE)
    assert "copy/shared/n=" not in project.kernelgate(0, *LIST)
    project.write("tests/test_copy.py", "import kernels")
    assert "copy/shared/n=" in project.kernelgate(0, *LIST)
