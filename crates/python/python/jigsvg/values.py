"""The types of the values that jigsvg's functions and options take."""

import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

#: The path of a file or a folder.
Path: TypeAlias = str | os.PathLike[str]

#: An input file: a path, the file's bytes, or the file's text (if it starts with `<`).
Input: TypeAlias = Path | bytes | bytearray | memoryview

#: An input file, or any object that can be converted to SVG, such as a matplotlib figure.
Subject: TypeAlias = Input | object


class Area(TypedDict):
    """A rectangle of whole pixels."""

    x: int
    y: int
    width: int
    height: int


#: A rectangle, either as an `Area` dictionary or as `(x, y, width, height)`.
AreaLike: TypeAlias = Area | Sequence[int]

#: A JSON input: either a file to read, or the parsed dictionary.
JsonInput: TypeAlias = Input | Mapping[str, str]

#: The value of an option that maps names to strings or integers.
Pairs: TypeAlias = Mapping[str, str | int]

#: A single string, or a sequence of strings.
Words: TypeAlias = str | Sequence[str]
