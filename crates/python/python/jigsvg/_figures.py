"""Converts other libraries' objects, such as matplotlib and Plotly figures, to SVG."""

import contextlib
import io
from collections.abc import Callable
from typing import Any
from unittest import mock

from .errors import InvalidValueError


def svg_of(figure: Any) -> str | bytes:
    """Returns the SVG of a matplotlib figure or axes, a Plotly or Altair chart, or anything Jupyter shows as SVG."""
    owner = getattr(figure, "figure", figure)
    svg: str | bytes | None = None
    if hasattr(owner, "savefig"):
        svg = _of_matplotlib(owner)
    elif any(kind.__module__.startswith("altair.") for kind in type(figure).__mro__):
        svg = _of_altair(figure)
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


def _of_altair(chart: Any) -> str:
    file = io.StringIO()
    chart.save(file, format="svg")
    return file.getvalue()


def _of_matplotlib(figure: Any) -> bytes:
    import matplotlib  # type: ignore[import-not-found, unused-ignore]
    from matplotlib.backends.backend_svg import RendererSVG  # type: ignore[import-not-found, unused-ignore]

    file = io.BytesIO()
    # Keep text as <text> so that selectors match it. A fixed hash salt and no date make the output reproducible.
    settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "jigsvg"})
    with settings, mock.patch.object(RendererSVG, "draw_text", _outlining_formulas(RendererSVG.draw_text)):
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _outlining_formulas(draw_text: Callable[..., None]) -> Callable[..., None]:
    """Wraps matplotlib's `draw_text` so that a formula is drawn as outlines if it needs matplotlib's own math fonts."""
    import matplotlib  # type: ignore[import-not-found, unused-ignore]
    from matplotlib.mathtext import MathTextParser  # type: ignore[import-not-found, unused-ignore]

    def draw(
        renderer: Any, gc: Any, x: float, y: float, text: str, font: Any, angle: float, ismath: Any = False, **rest: Any
    ) -> None:
        glyphs = MathTextParser("path").parse(text, 72, font).glyphs if ismath is True else []
        needs_outlines = any(glyph[0].family_name != "DejaVu Sans" for glyph in glyphs)
        with matplotlib.rc_context({"svg.fonttype": "path"}) if needs_outlines else contextlib.nullcontext():
            draw_text(renderer, gc, x, y, text, font, angle, ismath=ismath, **rest)

    return draw
