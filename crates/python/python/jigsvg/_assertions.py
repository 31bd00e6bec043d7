"""Assertions on what an SVG draws. Under pytest, a failed check is also left for `jigsvg review`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ._call import call
from .values import Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .generated.options import AssertCheckOptions, AssertCollidesOptions, AssertCoverageOptions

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

#: The file and the name of the test that pytest is running. The plugin keeps it.
running: dict[str, object] = {}


def hold(command: str, svg: Subject, options: Mapping[str, object], **of_test: object) -> None:
    """Raises unless the assertion holds."""
    __tracebackhide__ = True
    outcome = call(command, [svg, {**running, **of_test} or None], options)[0]
    if not outcome["holds"]:
        raise AssertionError(outcome["message"])


def _needed(value: object) -> object:
    """The extension takes `None` for an option that is left out, which an assertion's own arguments must not be."""
    return [] if value is None else value


def assert_legible(svg: Subject, /, **options: Unpack[AssertCheckOptions]) -> None:
    """No text overlaps other text, is cut off or is covered."""
    __tracebackhide__ = True
    hold("assert-check", svg, options)


def assert_clear(
    svg: Subject, selector: str, other: str | None = None, /, **options: Unpack[AssertCheckOptions]
) -> None:
    """The chosen elements are clear of each other, or of those of a second selector."""
    __tracebackhide__ = True
    hold(
        "assert-check", svg, {**options, "select": _needed(selector), "clear_of": selector if other is None else other}
    )


def assert_collides(svg: Subject, selector: str, other: str, /, **options: Unpack[AssertCollidesOptions]) -> None:
    """An element of one selector overlaps one of the other."""
    __tracebackhide__ = True
    hold("assert-collides", svg, {**options, "select": selector, "other": other})


def assert_inside(svg: Subject, selector: str | None = None, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Each chosen element, or all that is drawn, lies inside the picture and its clips."""
    __tracebackhide__ = True
    hold("assert-check", svg, {"select": selector, **options, "inside": True})


def assert_visible(svg: Subject, selector: str, share: float, /, **options: Unpack[AssertCheckOptions]) -> None:
    """At least this share of each chosen element shows, from 0 to 1."""
    __tracebackhide__ = True
    hold("assert-check", svg, {**options, "select": _needed(selector), "visible": _needed(share)})


def assert_colour(svg: Subject, selector: str, colour: str, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Each chosen element has this main colour."""
    __tracebackhide__ = True
    hold("assert-check", svg, {**options, "select": _needed(selector), "colour": _needed(colour)})


def assert_contrast(svg: Subject, selector: str, ratio: float, /, **options: Unpack[AssertCheckOptions]) -> None:
    """Each chosen element has at least this WCAG contrast with what lies behind it."""
    __tracebackhide__ = True
    hold("assert-check", svg, {**options, "select": _needed(selector), "contrast": _needed(ratio)})


def assert_coverage(svg: Subject, least: float, most: float, /, **options: Unpack[AssertCoverageOptions]) -> None:
    """The mean alpha of the picture, or of the elements in `select`, is from `least` to `most`."""
    __tracebackhide__ = True
    hold("assert-coverage", svg, {**options, "min": _needed(least), "max": _needed(most)})
