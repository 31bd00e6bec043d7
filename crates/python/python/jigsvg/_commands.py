"""jigsvg's commands as functions. Their options are the commands' flags, and other threads run while they work."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._call import call
from .values import Input, Path, Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .generated import results
    from .generated.options import CutOptions, DiffOptions, ExportOptions, MaskOptions, RenderOptions

    class _Difference(results.Difference, results.FolderDifference, results.Remarks):
        """The fields for two files and for two folders, since a path's type does not say which it names."""


__all__ = ["Picture", "Puzzle", "Rendering", "cut", "diff", "export", "mask", "render"]


@dataclass(frozen=True)
class Puzzle:
    """A puzzle that has been cut. `svg` is the text of its file."""

    id: str
    pieces: int
    width: int
    height: int
    warnings: list[results.Warning]
    notes: list[str]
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

    warnings: list[results.Warning]
    notes: list[str]
    bytes: bytes = field(repr=False)
    _ending: str = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes the file, whole or not at all."""
        call("save", [self.bytes, path, self._ending], {})


@dataclass(frozen=True)
class Rendering(Picture):
    """A PNG, and its size."""

    width: int
    height: int


def cut(picture: Subject, /, **options: Unpack[CutOptions]) -> Puzzle:
    """Makes a puzzle from a picture."""
    result, svg = call("cut", [picture], options)
    return Puzzle(**result, svg=svg.decode(), _limit=options.get("limit"))


def export(puzzle: Puzzle | Input | None, /, **options: Unpack[ExportOptions]) -> results.Export:
    """Writes a poster, a print, cut lines, outlines, or pieces for a game engine. Lines and outlines need no puzzle."""
    result: results.Export = call("export", [puzzle], options)[0]
    return result


def render(file: Subject, /, **options: Unpack[RenderOptions]) -> Rendering:
    """Draws an SVG or any other picture as a PNG."""
    result, png = call("render", [file], options)
    return Rendering(**result, bytes=png, _ending="png")


def mask(picture: Subject, through: Subject, /, **options: Unpack[MaskOptions]) -> Picture:
    """Shows a picture through a mask, as a PNG or as an SVG."""
    result, file = call("mask", [picture, through], options)
    return Picture(**result, bytes=file, _ending=options.get("format") or "png")


def diff(a: Subject, b: Subject, /, **options: Unpack[DiffOptions]) -> _Difference:
    """Compares two pictures, SVGs or folders pixel by pixel."""
    result: _Difference = call("diff", [a, b], options)[0]
    return result
