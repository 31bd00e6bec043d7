"""What functions and options take."""

import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

#: The path of a file or a folder.
Path: TypeAlias = str | os.PathLike[str]

#: A file to read: its path, its bytes, or its text if that starts with `<`.
Input: TypeAlias = Path | bytes | bytearray | memoryview

#: That, or any object that can give SVG, such as a matplotlib figure.
Subject: TypeAlias = Input | object


class Area(TypedDict):
    """A rectangle of whole pixels."""

    x: int
    y: int
    width: int
    height: int


#: A rectangle, also as `(x, y, width, height)`.
AreaLike: TypeAlias = Area | Sequence[int]

#: A JSON file to read, or the dictionary that it would hold.
JsonInput: TypeAlias = Input | Mapping[str, str]

#: Values by their names.
Pairs: TypeAlias = Mapping[str, str | int]

#: One word, or a list of them.
Words: TypeAlias = str | Sequence[str]
