import json
from pathlib import Path

import jigsvg

options = dict(pieces=20, cells="hex", tab_size=0.2, seed=7, title="<Größe>", fit="contain")
puzzle = jigsvg.cut(Path("photo.jpg").read_bytes(), mask=Path("heart.svg").read_text(), **options)
puzzle.save("python/puzzle.svg")
puzzle.save(Path("python/puzzle.html"))
six = jigsvg.cut(Path("photo.jpg"), grid="3x2", static=True)
jigsvg.export(six, pieces="python/pieces", atlas="python/atlas.png", cut_lines="python/laser.svg", size="12in")
jigsvg.render("chart.svg", scale=2, fonts="web").save("python/chart.png")
jigsvg.mask("photo.jpg", "heart.svg", size="90x60", format="svg").save("python/masked.svg")
wood = dict(cut_lines="python/laser.dxf", marks=True, outlines="python/outlines", kerf=0.2, least_neck=1, size="5cm")
answers = [
    jigsvg.export(six, print="python/print.pdf", picture=Path("photo.jpg").read_bytes(), **wood),
    jigsvg.verify(six),
    jigsvg.check("chart.svg"),
    jigsvg.inspect("chart.svg", select="text"),
    jigsvg.coverage("chart.svg", rect=(0, 0, 99, 99), background="white"),
    jigsvg.diff("chart.svg", "heart.svg", ignore=(0, 0, 9, 9)),
    jigsvg.collide("heart.svg", "photo.jpg", threshold=9),
]
Path("python.jsonl").write_text("\n".join(map(json.dumps, answers)))
