import pytest
from conftest import SUITE


def test_without_a_gpu_the_tests_skip_unless_one_is_required(project):
    project.write("test_other.py", "import kernelgate\ndef test_plain(): pass")
    output = project.pytest(0, "--strict-markers")
    assert "1 passed, 4 skipped" in output
    assert "no GPU" in output
    project.setenv("KERNELGATE_REQUIRE_GPU", "1")
    assert "4 failed, 1 passed" in project.pytest(1)


def test_only_the_selected_cases_run(project):
    project.act_out()
    assert "1 passed, 3 deselected" in project.pytest(0, "-k", "33")
    assert [line for line in project.log() if "verify" in line] == ["verify copy/mine/n=33"]


def test_a_case_is_found_wherever_it_was_first_imported(project):
    project.write("kernels.py", SUITE.replace("def copy", "def test_copy"))
    project.write("conftest.py", "import kernels")
    project.write("test_copy.py", "from kernels import test_copy")
    project.write("test_whole.py", "import kernels")
    output = project.pytest(0, "--collect-only", "-k", "33 or perf or test_copy.py")
    assert "test_copy.py::test_copy" not in output
    for file in ("test_copy.py", "test_whole.py"):
        assert f"{file}::copy/mine/n=33\n{file}::perf\n" in output


@pytest.mark.parametrize("processes", ["0", "2"])
def test_one_worker_gives_each_case_its_verdict(project, processes):
    project.act_out(n1={"does": "unsupported"}, n7={"does": "wrong"})
    output = project.pytest(1, "-m", "not perf", "-n", processes)
    assert "1 failed, 1 passed, 1 skipped" in output
    assert "wrong with seed 1\nRepeat: kernelgate verify --suite" in output
    assert project.log().count("start") == 2  # the second tries the failure alone


def test_the_timed_case_that_verify_adds_can_fail_a_test(project):
    small = {"size": 8}
    project.act_out(n1=small, n7=small, n33=small, timed={"size": 64, "does": "wrong"})
    output = project.pytest(1, "-m", "not perf")
    assert "1 failed, 2 passed" in output
    assert "copy/mine/n=4096: wrong" in output


def test_a_slower_kernel_fails_with_the_command_to_accept_it(project):
    project.act_out()
    project.kernelgate(0, "record", "--suite", "test_copy.py")
    project.act_out(us=900)
    output = project.pytest(0, "-m", "perf")
    assert "1 passed, 3 deselected" in output
    assert "record the gain" in output
    project.act_out(us=1100)
    output = project.pytest(1, "-m", "perf")
    assert "regression" in output
    assert "kernelgate record --suite" in output


def test_without_a_baseline_the_speed_is_skipped_unless_a_gpu_is_required(project):
    project.act_out()
    output = project.pytest(0)
    assert "3 passed, 1 skipped" in output
    assert "To record one: kernelgate record --suite" in output
    project.setenv("KERNELGATE_REQUIRE_GPU", "1")
    assert "kernelgate record --suite" in project.pytest(1, "-m", "perf")


def test_a_wrong_timed_case_fails_without_a_baseline(project):
    project.act_out(timed={"does": "wrong"})
    assert "wrong" in project.pytest(1, "-m", "perf")


@pytest.mark.parametrize(("recorded", "now"), [("test", "time"), ("time", "test")])
def test_a_baseline_with_other_cases_fails(project, recorded, now):
    project.act_out(n33={"kind": recorded, "us": 500})
    project.kernelgate(0, "record", "--suite", "test_copy.py")
    project.act_out(n33={"kind": now, "us": 500})
    assert "copy/mine/n=33" in project.pytest(1, "-m", "perf")
