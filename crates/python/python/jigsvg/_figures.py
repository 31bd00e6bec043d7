"""Getting SVG out of another library's object."""

import io
from typing import Any

from .errors import InvalidValueError


def svg_of(figure: Any) -> str | bytes:
    """The SVG of a matplotlib figure or its axes, of a Plotly figure, or of whatever a notebook shows as SVG."""
    owner = getattr(figure, "figure", figure)
    svg: str | bytes | None = None
    if hasattr(owner, "savefig"):
        svg = _of_matplotlib(owner)
    elif hasattr(figure, "_repr_svg_"):
        svg = figure._repr_svg_()
    elif hasattr(figure, "to_image"):
        svg = figure.to_image(format="svg")
    elif hasattr(figure, "_repr_mimebundle_"):
        bundle = figure._repr_mimebundle_(include=["image/svg+xml"], exclude=None) or {}
        svg = (bundle[0] if isinstance(bundle, tuple) else bundle).get("image/svg+xml")
    if svg is None:
        kind = type(figure).__name__
        raise InvalidValueError(f"a {kind} gives no SVG; give SVG text, a path, a file's bytes or a figure")
    return svg


def _of_matplotlib(figure: Any) -> bytes:
    import matplotlib  # type: ignore[import-not-found, unused-ignore]

    file = io.BytesIO()
    # Text stays text, so that selectors find it. Without a salt and with a date, no two runs give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "jigsvg"}):
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
