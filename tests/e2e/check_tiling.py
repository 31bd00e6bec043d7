"""Checks with Shapely that a puzzle's pieces fill its border with no gap or overlap. Usage: check_tiling.py PUZZLE."""

import json
import sys
from xml.etree import ElementTree

import numpy
import shapely

# The area, in square pixels, that rounding may leave as a gap or an overlap.
TOLERANCE = 0.01


def flatten(steps):
    points = numpy.cumsum(numpy.reshape(steps, (-1, 2)), axis=0) / 100
    if len(points) == 2:
        return points
    t = numpy.linspace(0, 1, 25)[1:, None]
    cubics = (points[start : start + 4] for start in range(0, len(points) - 1, 3))
    curves = [(1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d for a, b, c, d in cubics]
    return numpy.vstack([points[:1], *curves])


def enclosed(lines):
    """Returns the area inside an odd number of the closed loops that `lines` form."""
    return shapely.build_area(shapely.node(shapely.multilinestrings([shapely.linestrings(line) for line in lines])))


def faults(metadata):
    edges = [flatten(steps) for steps in metadata["edges"]]
    uses = [[max(use, ~use) for loop in loops for use in loop] for loops in metadata["pieces"]]
    pieces = [enclosed(edges[edge] for edge in own) for own in uses]
    border = enclosed(edges[edge] for edge, count in enumerate(numpy.bincount(numpy.concatenate(uses))) if count == 1)
    union = shapely.union_all(pieces)
    overlap, gap = sum(piece.area for piece in pieces) - union.area, border.symmetric_difference(union).area
    yield from (f"piece {index} is empty" for index, piece in enumerate(pieces) if piece.is_empty)
    yield from [f"pieces overlap on {overlap:.2f} px"] * (overlap > TOLERANCE)
    yield from [f"pieces leave gaps of {gap:.2f} px"] * (gap > TOLERANCE)
    size, options = metadata["picture"], metadata["options"]
    if not options["mask"] and "shapes" not in options and abs(union.area - size["width"] * size["height"]) > TOLERANCE:
        yield "the pieces do not fill the picture"


text = ElementTree.parse(sys.argv[1]).find("{http://www.w3.org/2000/svg}metadata").text
sys.exit("\n".join(faults(json.loads(text))) or None)
