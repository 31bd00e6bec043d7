"""Parses a DXF file with ezdxf, and prints a summary of its contents as JSON."""

import json
import math
import sys
from itertools import pairwise

import ezdxf

drawing = ezdxf.readfile(sys.argv[1])
lines = []
for polyline in drawing.modelspace():
    points = [(point.x, point.y) for point in polyline.points()]
    path = points + points[:1] if polyline.is_closed else points
    xs, ys = zip(*points, strict=True)
    lines.append(
        {
            "layer": polyline.dxf.layer,
            "colour": drawing.layers.get(polyline.dxf.layer).color,
            "closed": polyline.is_closed,
            "length": sum(math.dist(a, b) for a, b in pairwise(path)),
            "box": [min(xs), min(ys), max(xs), max(ys)],
        }
    )
audit = drawing.audit()
print(json.dumps({"units": drawing.units, "faults": len(audit.errors) + len(audit.fixes), "lines": lines}))
