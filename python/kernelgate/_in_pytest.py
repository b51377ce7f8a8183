"""Serves a suite from inside a session of pytest, which applies conftest.py and its fixtures."""

import faulthandler
import os
import pickle
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import pytest

from kernelgate._kernel import registered
from kernelgate._native import Unsupported
from kernelgate._tracebacks import explain, note
from kernelgate.pytest_plugin import entries_of

Fixtures = Callable[[ModuleType], AbstractContextManager[object]]

# Rewritten asserts would bypass the worker's finder. The plugins would write the user's --lf state.
ARGUMENTS = ["--assert=plain", "-pno:lfplugin", "-pno:nfplugin", "-olog_cli=false", "-olog_file="]
QUIET = {"capture": "no", "verbose": -2, "no_header": True, "no_summary": True}
# These options decide what is loaded. The others of pytest and its plugins, such as -n, --cov and
# --junitxml, are about a run of tests, and get their defaults.
LOADING = ("confcutdir", "noconftest", "importmode", "assertmode")
CALL_HOOKS = ("pytest_runtest_protocol", "pytest_runtest_call", "pytest_pyfunc_call")
TEST = "kernelgate_cases"


def serve_in_pytest(file: Path, serve: Callable[[Fixtures], None]) -> None:
    """Raises what `serve` or a conftest.py does."""
    outer = os.environ.pop("KERNELGATE_PYTEST_RUN", None)
    arguments, options = pickle.loads(Path(outer).read_bytes()) if outer else ([], {})
    host = Host(file, serve, options)
    status = pytest.main([*ARGUMENTS, *arguments, str(file)], plugins=[host])
    if host.error:
        raise host.error
    if not host.served:
        raise RuntimeError(
            f"pytest ended with exit code {int(status)} while it applied conftest.py"
        )


class SuiteModule(pytest.Module):
    """Has one test, whose fixtures surround all the cases."""


class Host:
    """The plugin. It runs no test, so no plugin's timeout, retry or fork applies to the worker."""

    def __init__(
        self, file: Path, serve: Callable[[Fixtures], None], options: dict[str, bytes | None]
    ) -> None:
        self._file = file
        self._serve = serve
        self._outer_options = options
        self._defaults: dict[str, Any] = {}
        self._module: ModuleType | None = None
        self._items: list[pytest.Item] = []
        self.error: BaseException | None = None
        self.served = False

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(
        self, early_config: pytest.Config, parser: pytest.Parser
    ) -> Generator[None, None, None]:
        known = vars(early_config.known_args_namespace)
        loading = {name: known[name] for name in LOADING}
        self._defaults = vars(parser.parse_known_args([])) | QUIET | loading
        del self._defaults["file_or_dir"]
        known.update(self._defaults)
        try:
            return (yield)
        except Exception as error:
            raise error.__cause__ or error from None  # pytest would print its own wrapper, and end

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, object, object]:
        options = vars(config.option)
        options.update(self._defaults)
        for name in options.keys() & self._outer_options.keys() - {*self._defaults, "file_or_dir"}:
            if (value := self._outer_options[name]) is None:
                note(f"pytest's option {name} cannot be pickled, so the cases get its default")
            else:
                options[name] = pickle.loads(value)
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> bool:
        return True  # not before the suite is loaded

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        faulthandler.disable()  # its dump would bury what a kernel last printed
        # A mark selects tests. Whoever started the worker has selected its cases already.
        if skipping := session.config.pluginmanager.get_plugin("skipping"):
            session.config.pluginmanager.unregister(skipping)
        try:
            self._serve(partial(self._fixtures, session, len(registered)))
            self.served = True
        except BaseException as error:
            self.error = error
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> object:
        collector = SuiteModule.from_parent(parent, path=module_path)
        if module_path == self._file:
            collector.obj = self._module
        return collector

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str) -> list[pytest.Item] | None:
        return None if name == TEST else []

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        if getattr(item, "originalname", None) == TEST:
            self._items.append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            raise RuntimeError(f"pytest cannot collect it: {report.longreprtext}")

    @contextmanager
    def _fixtures(
        self, session: pytest.Session, early_cases: int, module: ModuleType
    ) -> Iterator[None]:
        _drop_foreign_cases(module, early_cases)
        item = self._collect(session, module)
        with ExitStack() as stack:
            if error := _run_step(item, "setup", item.ihook.pytest_runtest_setup):
                _fail_each_case(error)
            if capture := session.config.pluginmanager.get_plugin("capturemanager"):
                stack.enter_context(capture.global_and_fixture_disabled())  # capfd has our pipe
            yield
        _run_step(item, "call", lambda item: None)  # fixtures may look for its report
        _run_step(item, "teardown", partial(item.ihook.pytest_runtest_teardown, nextitem=None))

    def _collect(self, session: pytest.Session, module: ModuleType) -> pytest.Item:
        def test() -> None: ...

        vars(test)["__test__"] = True
        vars(module)[TEST] = test
        self._module = module
        session.perform_collect([str(self._file)])
        if not self._items:
            raise RuntimeError("pytest does not collect it, so its fixtures cannot be applied")
        item = self._items[0]
        if len(self._items) > 1:
            first = item.name.removeprefix(TEST)
            note(f"an autouse fixture has parameters, and the cases get only {first}")
        for name in CALL_HOOKS:
            for hook in getattr(item.ihook, name).get_hookimpls():
                if hook.plugin_name.endswith("conftest.py"):
                    note(f"{name} of {hook.plugin_name} is not applied. Use an autouse fixture")
        return item


def _drop_foreign_cases(module: ModuleType, early_cases: int) -> None:
    """What a conftest.py imports would otherwise join every suite below it."""
    imported = set(map(id, entries_of(module)))
    own = [e for index, e in enumerate(registered) if index >= early_cases or id(e) in imported]
    if foreign := {entry.kernel for entry in registered} - {entry.kernel for entry in own}:
        note(f"left out, as conftest.py imports them and this file does not: {sorted(foreign)}")
    registered[:] = own


def _run_step(item: pytest.Item, when: Any, step: Callable[..., object]) -> BaseException | None:
    call = pytest.CallInfo.from_call(partial(step, item=item), when)
    item.ihook.pytest_runtest_makereport(item=item, call=call)
    if call.excinfo is None:
        return None
    error = call.excinfo.value
    if isinstance(error, pytest.skip.Exception):
        return Unsupported(f"pytest skips it: {error}")
    note(f"a fixture's {when} failed: {explain(error)}")
    return error


def _fail_each_case(error: BaseException) -> None:
    """And not the worker: the fixture may only lack a GPU, without which no case is run."""

    def setup(*_: object, **point: object) -> NoReturn:
        raise error

    registered[:] = [replace(entry, setup=setup) for entry in registered]
