"""jigsvg's commands as functions.

Each function's options are the command's flags. Other Python threads can run while a function works.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._call import call
from .values import Input, Path, Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import results
    from .options import CutOptions, DiffOptions, ExportOptions, MaskOptions, RenderOptions

    class _Difference(results.Difference, results.FolderDifference, results.Remarks):
        """The result of `diff`. It has the fields for both files and folders, since a path may name either."""


__all__ = ["Picture", "Puzzle", "Rendering", "cut", "diff", "export", "mask", "render"]


@dataclass(frozen=True)
class Puzzle:
    """The puzzle that `cut` returns, held in memory. `svg` is the contents of its SVG file."""

    id: str
    pieces: int
    width: int
    height: int
    warnings: list[results.Warning]
    notes: list[str]
    svg: str = field(repr=False)
    _limit: Mapping[str, object] | None = field(default=None, repr=False)

    def save(self, path: Path) -> None:
        """Writes the puzzle to `path` atomically, as SVG, or as an HTML page if `path` ends in `.html`."""
        call("upgrade", [self.svg], {"output": path, "limit": self._limit})

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Picture:
    """The picture that `render` or `mask` returns. `bytes` is the contents of its PNG or SVG file."""

    warnings: list[results.Warning]
    notes: list[str]
    bytes: bytes = field(repr=False)
    _ending: str = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes the picture to `path` atomically."""
        call("save", [self.bytes, path, self._ending], {})


@dataclass(frozen=True)
class Rendering(Picture):
    """The PNG that `render` returns, with its width and height in pixels."""

    width: int
    height: int


def cut(picture: Subject, /, **options: Unpack[CutOptions]) -> Puzzle:
    """Cuts a picture into a jigsaw puzzle."""
    result, svg = call("cut", [picture], options)
    return Puzzle(**result, svg=svg.decode(), _limit=options.get("limit"))


def export(puzzle: Puzzle | Input | None, /, **options: Unpack[ExportOptions]) -> results.Export:
    """Exports a puzzle as a poster, a print, cut lines, piece outlines, or pieces for a game engine.

    `puzzle` may be `None` for cut lines and outlines.
    """
    result: results.Export = call("export", [puzzle], options)[0]
    return result


def render(file: Subject, /, **options: Unpack[RenderOptions]) -> Rendering:
    """Renders an SVG, or a picture in any other supported format, as a PNG."""
    result, png = call("render", [file], options)
    return Rendering(**result, bytes=png, _ending="png")


def mask(picture: Subject, through: Subject, /, **options: Unpack[MaskOptions]) -> Picture:
    """Applies the mask `through` to a picture, and returns the masked picture as a PNG or an SVG."""
    result, file = call("mask", [picture, through], options)
    return Picture(**result, bytes=file, _ending=options.get("format") or "png")


def diff(a: Subject, b: Subject, /, **options: Unpack[DiffOptions]) -> _Difference:
    """Compares two pictures, SVGs or folders pixel by pixel."""
    result: _Difference = call("diff", [a, b], options)[0]
    return result
