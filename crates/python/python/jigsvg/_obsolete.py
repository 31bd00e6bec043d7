"""Finding the snapshots that no test of a pytest run takes any more."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pytest

from ._call import call

#: For each file of tests, and each test in it, the snapshots that the test took if it has passed.
Roll = dict[str, dict[str, "list[str] | None"]]

#: The snapshots that a test has taken so far.
TAKEN = pytest.StashKey[list[str]]()

#: Whether a part of a test, such as a subtest, has failed or was skipped.
_IS_INCOMPLETE = pytest.StashKey[bool]()


def name_of(test: pytest.Item) -> str:
    """A test's name, with its classes and its parameters."""
    return ".".join([*(node.name for node in test.listchain() if isinstance(node, pytest.Class)), test.name])


def folder_of(file: Path) -> Path:
    """The folder of the snapshots of a file of tests."""
    return file.parent / "svg_snapshots" / file.stem


class ObsoleteSnapshots:
    """The hooks that report obsolete snapshots, and remove them under `--svg-update`."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._roll: Roll = {}

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        # This comes before `-k` and `-m` deselect any test.
        self._roll.setdefault(str(folder_of(item.path)), {})[name_of(item)] = None

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.when != "call":
            return
        is_incomplete = item.stash[_IS_INCOMPLETE] = item.stash.get(_IS_INCOMPLETE, False) or call.excinfo is not None
        tests = self._roll.setdefault(str(folder_of(item.path)), {})
        tests[name_of(item)] = None if is_incomplete else item.stash.setdefault(TAKEN, [])

    def pytest_sessionfinish(self) -> None:
        # Only a worker of pytest-xdist has this, and the controller receives it.
        getattr(self._config, "workeroutput", {})["svg_roll"] = self._roll

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        roll: Roll = getattr(node, "workeroutput", {}).get("svg_roll", {})
        for folder, tests in roll.items():
            known = self._roll.setdefault(folder, {})
            known.update({name: taken for name, taken in tests.items() if known.get(name) is None})

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        # A run of chosen tests has not collected the others, whose snapshots would look obsolete.
        is_partial = self._config.getoption("lf", False) or any("::" in argument for argument in self._config.args)
        if is_partial or hasattr(self._config, "workeroutput") or terminalreporter.stats.get("error"):
            return
        removes = self._config.getoption("svg_update")
        for folder, tests in self._roll.items():
            for path in _find(Path(folder), tests, removes):
                removed = f"removed the obsolete snapshot {path}"
                terminalreporter.line(removed if removes else f"obsolete snapshot: {path}; --svg-update removes it")


def _find(folder: Path, tests: dict[str, list[str] | None], removes: bool) -> list[str]:
    if not folder.is_dir():
        return []
    test = {
        "file": folder.parent.parent / f"{folder.name}.py",
        "name": "",
        "snapshots": folder,
        "update": "all" if removes else "none",
        "roll": {"tests": [{"name": name, "taken": taken} for name, taken in tests.items()]},
    }
    paths: list[str] = call("obsolete-snapshots", [test], {})[0]["paths"]
    return paths
