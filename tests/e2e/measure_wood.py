"""Measures exported outlines with Shapely, and prints their necks and false mates as JSON.

Usage: measure_wood.py FOLDER KERF. All lengths are in millimetres.
"""

import json
import re
import sys
from pathlib import Path

import numpy
import shapely

# The widths at which each piece is tested for a neck.
WIDTHS = numpy.arange(0.5, 2.5, 0.02)

# The number of points on each edge, and the number of similar edges that an edge is aligned with.
SAMPLES = 100
CANDIDATES = 20


def polygon(folder, entry):
    data = re.search(r' d="([^"]*)"', (folder / entry["file"]).read_text())[1]
    t, points = numpy.linspace(0, 1, 25)[1:], []
    for command, numbers in re.findall(r"([MLC])([^A-Z]*)", data):
        given = numpy.array(numbers.split(), float).view(complex)
        if command == "C":
            a, (b, c, d) = points[-1], given
            given = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
        points.extend(given)
    return shapely.polygons(pairs(numpy.array(points) + complex(entry["x"], entry["y"])))


def pairs(points):
    return numpy.stack([points.real, points.imag], axis=-1)


def neck(piece):
    """Returns the least width at which shrinking splits the piece."""
    shrunk = shapely.buffer(piece, -WIDTHS / 2)
    return next(iter(WIDTHS[shapely.get_num_geometries(shrunk) > 1]), None)


def shared_edges(a, b):
    for line in shapely.get_parts(shapely.line_merge(a.exterior.intersection(b.buffer(0.002)))):
        if line.length > 1:
            points = shapely.line_interpolate_point(line, numpy.linspace(0, 1, SAMPLES), normalized=True)
            yield shapely.get_coordinates(points).view(complex)[:, 0]


def locks(edge, kerf):
    """Returns whether the edge doubles back by more than the kerf in every direction."""
    along = (edge * numpy.exp(1j * numpy.radians(numpy.arange(360)))[:, None]).real
    return (along - numpy.minimum.accumulate(along, axis=1)).max(axis=1).min() > kerf


def aligned(moving, fixed):
    """Returns `moving` after the rigid motion that brings its points nearest to those of each row of `fixed`."""
    moving, centre = moving - moving.mean(), fixed.mean(axis=-1, keepdims=True)
    turn = (moving.conj() * (fixed - centre)).sum(axis=-1, keepdims=True)
    return centre + moving * turn / abs(turn)


def nearest(points, line):
    ends = shapely.shortest_line(shapely.points(pairs(points)), shapely.linestrings(pairs(line)))
    return shapely.get_coordinates(ends)[1::2].copy().view(complex)[:, 0]


def gap(moving, fixed, kerf):
    """Returns the least Hausdorff distance that is found between two edges.

    Each step moves the points towards their nearest partners, with more and more weight on the furthest.
    """
    moving, weights, least = aligned(moving, fixed), numpy.ones(2 * SAMPLES), numpy.inf
    for step in range(60):
        ours, theirs = numpy.r_[moving, nearest(fixed, moving)], numpy.r_[nearest(moving, fixed), fixed]
        distances = abs(theirs - ours)
        least = min(least, distances.max())
        if least < 0.9 * kerf or least > kerf * (1.1 + 4 / (1 + step)):
            break
        weights = weights * distances + 1e-3 * (weights * distances).mean()
        weights /= weights.sum()
        normals, centre = (theirs - ours) / (distances + 1e-12), ours.mean()
        rows = numpy.c_[normals.real, normals.imag, ((ours - centre).conj() * normals).imag]
        x, y, angle = numpy.linalg.lstsq(rows * weights[:, None] ** 0.5, distances * weights**0.5)[0] / 2
        moving = centre + complex(x, y) + (moving - centre) * numpy.exp(1j * angle)
    return least


def main(folder, kerf):
    entries = json.loads((folder / "outlines.json").read_text())["pieces"]
    pieces = [polygon(folder, entry) for entry in entries]
    joints = [
        ((a, b), edge)
        for a, entry in enumerate(entries)
        for b in entry["neighbours"]
        if a < b
        for edge in shared_edges(pieces[a], pieces[b])
        if locks(edge, kerf)
    ]
    edges = numpy.array([edge[::step] for _, edge in joints for step in (1, -1)])
    lengths, gaps = abs(edges[:, -1] - edges[:, 0]), numpy.full(len(joints), 9 * kerf)
    for own, (_, edge) in enumerate(joints):
        roughly = abs(aligned(edge, edges) - edges).max(axis=1)
        for other in roughly.argsort()[:CANDIDATES]:
            pair = [own, other // 2]
            if other // 2 != own and abs(lengths[other] - lengths[2 * own]) < 2.2 * kerf and gaps[own] > 0.9 * kerf:
                gaps[pair] = numpy.minimum(gaps[pair], gap(edge, edges[other], kerf))
    tabs = [{"pieces": between, "gap": least} for (between, _), least in zip(joints, gaps, strict=True)]
    print(json.dumps({"necks": [neck(piece) for piece in pieces], "tabs": tabs}))


main(Path(sys.argv[1]), float(sys.argv[2]))
