"""Assertions about what an SVG draws. Under pytest, a failed check is also saved for `jigsvg review`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ._call import call
from .values import Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .options import AssertCheckOptions, AssertCollidesOptions, AssertCoverageOptions

__all__ = [
    "assert_clear",
    "assert_collides",
    "assert_colour",
    "assert_contrast",
    "assert_coverage",
    "assert_inside",
    "assert_legible",
    "assert_visible",
]

#: The file and the name of the test that pytest is running, or empty outside a test. The pytest plugin updates it.
running_test: dict[str, object] = {}


def run_assertion(command: str, svg: Subject, options: Mapping[str, object], **test_fields: object) -> None:
    """Runs the native assertion `command` on `svg`, and raises `AssertionError` if it fails.

    `test_fields` add to or override the description of the running test.
    """
    __tracebackhide__ = True
    outcome = call(command, [svg, {**running_test, **test_fields} or None], options)[0]
    if not outcome["holds"]:
        raise AssertionError(outcome["message"])


def _required(value: object) -> object:
    """Returns an assertion's required argument, replacing `None` with `[]`, which the extension rejects.

    The extension would treat `None` as an omitted option.
    """
    return [] if value is None else value


def assert_legible(svg: Subject, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Asserts that the SVG passes the default rules of `jigsvg check`: labels can be read, nothing is broken."""
    __tracebackhide__ = True
    run_assertion("assert-check", svg, options)


def assert_clear(
    svg: Subject, selector: str, other: str | None = None, /, **options: Unpack[AssertCheckOptions]
) -> None:
    """Asserts that the elements matching `selector` do not overlap each other or, if given, those matching `other`."""
    __tracebackhide__ = True
    run_assertion(
        "assert-check",
        svg,
        {**options, "select": _required(selector), "clear_of": selector if other is None else other},
    )


def assert_collides(svg: Subject, selector: str, other: str, /, **options: Unpack[AssertCollidesOptions]) -> None:
    """Asserts that an element matching `selector` overlaps an element matching `other`."""
    __tracebackhide__ = True
    run_assertion("assert-collides", svg, {**options, "select": selector, "other": other})


def assert_inside(svg: Subject, selector: str | None = None, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Asserts that each element matching `selector` lies inside the picture and its clip paths.

    Without a selector, everything that is drawn is checked.
    """
    __tracebackhide__ = True
    run_assertion("assert-check", svg, {"select": selector, **options, "inside": True, "no_defaults": True})


def assert_visible(svg: Subject, selector: str, share: float, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Asserts that at least the fraction `share` (0 to 1) of each element matching `selector` is visible."""
    __tracebackhide__ = True
    run_assertion("assert-check", svg, {**options, "select": _required(selector), "visible": _required(share)})


def assert_colour(svg: Subject, selector: str, colour: str, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Asserts that the main colour of each element matching `selector` is `colour`."""
    __tracebackhide__ = True
    run_assertion("assert-check", svg, {**options, "select": _required(selector), "colour": _required(colour)})


def assert_contrast(svg: Subject, selector: str, ratio: float, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Asserts that each element matching `selector` has a WCAG contrast of at least `ratio` with its background."""
    __tracebackhide__ = True
    run_assertion("assert-check", svg, {**options, "select": _required(selector), "contrast": _required(ratio)})


def assert_coverage(svg: Subject, least: float, most: float, /, **options: Unpack[AssertCoverageOptions]) -> None:
    """Asserts that the mean alpha of the picture, or of the elements matching `select`, is from `least` to `most`."""
    __tracebackhide__ = True
    run_assertion("assert-coverage", svg, {**options, "min": _required(least), "max": _required(most)})
