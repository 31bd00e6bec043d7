"""Converts other libraries' objects, such as matplotlib and Plotly figures, to SVG."""

import io
from typing import Any

from .errors import InvalidValueError


def svg_of(figure: Any) -> str | bytes:
    """Returns the SVG of a matplotlib figure or axes, a Plotly figure, or any object that Jupyter can show as SVG."""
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
        raise InvalidValueError(
            f"a {kind} cannot be converted to SVG; pass SVG text, a path, a file's bytes or a figure"
        )
    return svg


def _of_matplotlib(figure: Any) -> bytes:
    import matplotlib  # type: ignore[import-not-found, unused-ignore]

    file = io.BytesIO()
    # Keep text as <text> so that selectors match it. A fixed hash salt and no date make the output reproducible.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "jigsvg"}):
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
