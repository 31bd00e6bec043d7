"""jigsvg's commands as functions. Their options are the commands' flags, and other threads run while they work."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ._call import call
from .results import Collision, Coverage, Difference, DrawingWarning, Export, Inspection, Verdict, Verification
from .values import Input, Path, Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .generated.options import (
        CheckOptions,
        CollideOptions,
        CoverageOptions,
        CutOptions,
        DiffOptions,
        ExportOptions,
        InspectOptions,
        MaskOptions,
        RenderOptions,
        VerifyOptions,
    )


@dataclass(frozen=True)
class Puzzle:
    """A puzzle that has been cut. `svg` is the text of its file."""

    id: str
    pieces: int
    width: int
    height: int
    warnings: list[DrawingWarning]
    svg: str = field(repr=False)
    _limit: Mapping[str, object] | None = field(default=None, repr=False)

    def save(self, path: Path) -> None:
        """Writes the file, or a page if `path` ends in `.html`, whole or not at all."""
        call("upgrade", [self.svg], {"output": path, "limit": self._limit})

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Picture:
    """A picture that has been drawn. `bytes` is its file."""

    warnings: list[DrawingWarning]
    bytes: bytes = field(repr=False)
    _ending: str = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes the file, whole or not at all."""
        call("save", [self.bytes, os.fspath(path)], {"ending": self._ending})


@dataclass(frozen=True)
class Rendering(Picture):
    """A PNG, and its size."""

    width: int
    height: int


def cut(picture: Subject, /, **options: Unpack[CutOptions]) -> Puzzle:
    """Makes a puzzle from a picture."""
    result, svg = call("cut", [picture], options, capture="svg")
    del result["output"]
    return Puzzle(**result, svg=svg.decode(), _limit=options.get("limit"))


def verify(puzzle: Puzzle | Input, /, **options: Unpack[VerifyOptions]) -> Verification:
    """Proves a puzzle file right, or names what is wrong."""
    result: Verification = call("verify", [puzzle], options)[0]
    return result


def export(puzzle: Puzzle | Input | None, /, **options: Unpack[ExportOptions]) -> Export:
    """Writes a poster, a print, cut lines, outlines, or pieces for a game engine. Lines and outlines need no puzzle."""
    result: Export = call("export", [] if puzzle is None else [puzzle], options)[0]
    return result


def render(file: Subject, /, **options: Unpack[RenderOptions]) -> Rendering:
    """Draws an SVG or any other picture as a PNG."""
    result, png = call("render", [file], options, capture="png")
    return Rendering(result["warnings"], png, "png", result["width"], result["height"])


def mask(
    picture: Subject, through: Subject, /, *, format: Literal["png", "svg"] = "png", **options: Unpack[MaskOptions]
) -> Picture:
    """Shows a picture through a mask."""
    result, file = call("mask", [picture, through], options, capture=format)
    return Picture(result["warnings"], file, format)


def coverage(file: Subject, /, **options: Unpack[CoverageOptions]) -> Coverage:
    """Measures how much of a picture, or of some elements of an SVG, is painted."""
    result: Coverage = call("coverage", [file], options)[0]
    return result


def inspect(svg: Subject, /, **options: Unpack[InspectOptions]) -> Inspection:
    """Lists an SVG's elements: where each lies, how much of it shows, and its colour."""
    result: Inspection = call("inspect", [svg], options)[0]
    return result


def check(svg: Subject, /, **options: Unpack[CheckOptions]) -> Verdict:
    """Finds text that overlaps, is cut off or is covered, or judges chosen elements."""
    result: Verdict = call("check", [svg], options)[0]
    return result


def diff(a: Subject, b: Subject, /, **options: Unpack[DiffOptions]) -> Difference:
    """Compares two pictures, SVGs or folders pixel by pixel."""
    result: Difference = call("diff", [a, b], options)[0]
    return result


def collide(a: Subject, b: Subject, /, **options: Unpack[CollideOptions]) -> Collision:
    """Tests two pictures for pixel collision. For two elements of one SVG, give it twice, with `id_a` and `id_b`."""
    result: Collision = call("collide", [a, b], options)[0]
    return result
