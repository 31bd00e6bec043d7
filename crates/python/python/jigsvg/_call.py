"""Making a request of the extension."""

import json
import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native, errors
from ._figures import svg_of


def call(function: str, arguments: Sequence[object], options: Mapping[str, object]) -> tuple[Any, bytes]:
    """Returns the result, and any file made in memory. The parameters are a `Call` of `jigsvg/src/bindings/mod.rs`."""
    __tracebackhide__ = True
    files: list[bytes] = []

    def plain(value: object) -> object:
        if value is None or isinstance(value, bool | str):
            return value
        # As text, since JSON has no NaN, and NumPy's numbers are not Python's.
        if isinstance(value, numbers.Real):
            return str(value)
        if isinstance(value, bytes | bytearray | memoryview):
            files.append(bytes(value))
            return {"bytes": len(files) - 1}
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, Mapping):
            return {name: plain(inner) for name, inner in value.items()}
        if isinstance(value, Sequence):
            return [plain(inner) for inner in value]
        return plain(svg_of(value))

    request = json.dumps(plain({"function": function, "arguments": arguments, "options": options}))
    text, file = _native.call(request, files)
    reply = json.loads(text)
    if error := reply.get("error"):
        raise getattr(errors, f"{error['code']}Error", errors.Error)(error["message"])
    return reply["result"], file or b""
