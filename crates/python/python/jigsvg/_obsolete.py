"""Finds obsolete snapshots: stored snapshots that no test in a pytest run takes any more."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pytest

from ._call import call

#: Maps a test file's snapshot folder, then a test's name, to the snapshots that the test took. The value is `None`
#: unless the test has run and passed.
SnapshotUsage = dict[str, dict[str, "list[str] | None"]]

#: The stash key for the names of the snapshots that a test has taken so far.
TAKEN = pytest.StashKey[list[str]]()

#: The stash key for whether any part of a test, such as a subtest, failed or was skipped.
_IS_INCOMPLETE = pytest.StashKey[bool]()


def name_of(test: pytest.Item) -> str:
    """Returns a test's name, including its enclosing classes and its parameters."""
    return ".".join([*(node.name for node in test.listchain() if isinstance(node, pytest.Class)), test.name])


def folder_of(file: Path) -> Path:
    """Returns the folder that holds the snapshots of the test file `file`."""
    return file.parent / "svg_snapshots" / file.stem


class ObsoleteSnapshots:
    """The pytest hooks that report obsolete snapshots, and delete them when `--svg-update` is passed."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._usage: SnapshotUsage = {}

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        # This hook runs before `-k` and `-m` deselect tests, so deselected tests are recorded too.
        self._usage.setdefault(str(folder_of(item.path)), {})[name_of(item)] = None

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.when != "call":
            return
        is_incomplete = item.stash[_IS_INCOMPLETE] = item.stash.get(_IS_INCOMPLETE, False) or call.excinfo is not None
        tests = self._usage.setdefault(str(folder_of(item.path)), {})
        tests[name_of(item)] = None if is_incomplete else item.stash.setdefault(TAKEN, [])

    def pytest_sessionfinish(self) -> None:
        # Only a pytest-xdist worker has `workeroutput`, which is sent to the controller process.
        getattr(self._config, "workeroutput", {})["svg_roll"] = self._usage

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        usage: SnapshotUsage = getattr(node, "workeroutput", {}).get("svg_roll", {})
        for folder, tests in usage.items():
            known = self._usage.setdefault(folder, {})
            known.update({name: taken for name, taken in tests.items() if known.get(name) is None})

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        # A run of selected tests does not collect the other tests, so their snapshots would wrongly look obsolete.
        is_partial = self._config.getoption("lf", False) or any("::" in argument for argument in self._config.args)
        if is_partial or hasattr(self._config, "workeroutput") or terminalreporter.stats.get("error"):
            return
        removes = self._config.getoption("svg_update")
        for folder, tests in self._usage.items():
            for path in _find_obsolete(Path(folder), tests, removes):
                removed = f"removed the obsolete snapshot {path}"
                terminalreporter.line(removed if removes else f"obsolete snapshot: {path}; --svg-update removes it")


def _find_obsolete(folder: Path, tests: dict[str, list[str] | None], removes: bool) -> list[str]:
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
