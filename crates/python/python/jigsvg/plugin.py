"""The plugin for pytest: the `svg_snapshot` fixture and `--svg-update`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator
from typing import TYPE_CHECKING

import pytest

from . import _assertions
from ._obsolete import TAKEN, ObsoleteSnapshots, folder_of, name_of
from .values import Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .options import AssertSnapshotOptions


class SvgSnapshot:
    """The value of the `svg_snapshot` fixture: a callable that compares SVGs with one test's stored snapshots."""

    def __init__(self, test: pytest.Item) -> None:
        self._test = test
        self._counts: Counter[str] = Counter()

    def __call__(self, svg: Subject, /, name: str | None = None, **options: Unpack[AssertSnapshotOptions]) -> None:
        """Asserts that `svg` renders to the same pixels as its stored snapshot.

        The snapshot is named after the test, followed by `name` if one is given.
        """
        __tracebackhide__ = True
        key = name_of(self._test) + (f"@{name}" if name else "")
        self._counts[key] += 1
        numbered = key if self._counts[key] == 1 else f"{key}-{self._counts[key]}"
        self._test.stash.setdefault(TAKEN, []).append(numbered)
        try:
            _assertions.run_assertion(
                "assert-snapshot",
                svg,
                options,
                file=self._test.path,
                name=numbered,
                snapshots=folder_of(self._test.path),
                update="all" if self._test.config.getoption("svg_update") else "none",
            )
        except AssertionError as failure:
            raise AssertionError(f"{failure}\nor run pytest with --svg-update") from None


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("jigsvg").addoption(
        "--svg-update", action="store_true", help="take new and changed SVG snapshots, and remove obsolete ones"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(ObsoleteSnapshots(config))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, None]:
    _assertions.running_test.update(file=item.path, name=name_of(item))
    yield
    _assertions.running_test.clear()


@pytest.fixture
def svg_snapshot(request: pytest.FixtureRequest) -> SvgSnapshot:
    """Returns a callable that asserts that an SVG matches its stored snapshot."""
    return SvgSnapshot(request.node)
