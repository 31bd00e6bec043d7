"""What functions give. Each is the JSON of the command with the same name."""

from typing import Literal, TypedDict

from .values import Area


class DrawingWarning(TypedDict):
    """Something that may be drawn otherwise than in a browser."""

    file: str
    kind: str
    line: int | None
    message: str


class Drawn(TypedDict):
    warnings: list[DrawingWarning]


class RealSize(TypedDict):
    width: float
    height: float


class Neck(TypedDict):
    width: float
    piece: int
    x: float
    y: float


class Export(Drawn):
    """Lengths are in millimetres. A field is None unless an output has it."""

    size: RealSize | None
    neck: Neck | None
    dpi: int | None


class PuzzleFinding(TypedDict):
    check: str
    pieces: list[int]
    place: Area | None
    message: str


class Verification(Drawn):
    ok: bool
    pieces: int
    findings: list[PuzzleFinding]


class Coverage(Drawn):
    ok: bool
    coverage: float
    opaque: int
    partial: int
    empty: int
    painted: Area | None
    measured: Area


_Classed = TypedDict("_Classed", {"class": str | None})


class Element(_Classed):
    tag: str
    id: str | None
    text: str | None
    line: int
    used_on: int | None
    box: Area | None
    inside: float
    visible: float
    colour: str | None
    contrast: float | None


class Inspection(Drawn):
    elements: list[Element]


class Finding(TypedDict):
    check: Literal["clear", "inside", "visible", "colour", "contrast"]
    elements: list[Element]
    message: str


class Verdict(Drawn):
    ok: bool
    file: str
    checked: int
    findings: list[Finding]


class ChangedElement(TypedDict):
    area: Area
    change: Literal["changed", "added", "removed"]
    tag: str
    id: str | None
    text: str | None
    was: str | None
    line: int
    name: str


class _OfFiles(TypedDict, total=False):
    levels: int
    sizes: list[list[int]]
    areas: list[Area]
    undrawn: list[str]
    elements: list[ChangedElement]


class FileDifference(_OfFiles, total=False):
    name: str
    status: Literal["same", "changed", "added", "removed"]
    matches: bool
    pixels: int


class _OfFolders(TypedDict, total=False):
    added: list[str]
    removed: list[str]
    changed: list[str]
    same: int
    unreadable: list[dict[str, str]]
    files: list[FileDifference]


class Difference(Drawn, _OfFiles, _OfFolders):
    """How two files differ, or two folders."""

    matches: bool
    pixels: int


class Collision(Drawn):
    hit: bool
    pixels: int
    area: Area | None
    first: list[int] | None
    separation: list[int] | None
