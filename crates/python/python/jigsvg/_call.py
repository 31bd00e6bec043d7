"""Encodes requests to the native extension as JSON, and decodes its replies."""

import json
import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native, errors
from ._figures import svg_of


def call(function: str, arguments: Sequence[object], options: Mapping[str, object]) -> tuple[Any, bytes]:
    """Calls a function of the native extension, and returns its result and the bytes of any file made in memory.

    The parameters are the fields of `Call` in `jigsvg/src/bindings/mod.rs`.
    """
    __tracebackhide__ = True
    files: list[bytes] = []

    def to_json_value(value: object) -> object:
        if value is None or isinstance(value, bool | str):
            return value
        # Numbers are sent as strings, because JSON has no NaN and `json` cannot serialise NumPy's number types.
        if isinstance(value, numbers.Real):
            return str(value)
        if isinstance(value, bytes | bytearray | memoryview):
            files.append(bytes(value))
            return {"bytes": len(files) - 1}
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, Mapping):
            return {name: to_json_value(inner) for name, inner in value.items()}
        if isinstance(value, Sequence):
            return [to_json_value(inner) for inner in value]
        return to_json_value(svg_of(value))

    request = json.dumps(to_json_value({"function": function, "arguments": arguments, "options": options}))
    text, file = _native.call(request, files)
    reply = json.loads(text)
    if error := reply.get("error"):
        raise getattr(errors, f"{error['code']}Error", errors.Error)(error["message"])
    return reply["result"], file or b""
