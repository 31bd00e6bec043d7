"""Times pygame-ce and Pillow on the same tasks as crates/jigsvg/benches/in_memory.rs, using the files it wrote."""

import json
import timeit
from collections.abc import Callable

import pygame
from PIL import Image, ImageChops


def samples(work: Callable[[], object] | str, **names: object) -> list[float]:
    timer = timeit.Timer(work, globals=names)
    count, _ = timer.autorange()
    return [seconds / count for seconds in timer.repeat(7, count)]


def masked(picture: Image.Image, mask: Image.Image) -> Image.Image:
    picture.putalpha(ImageChops.multiply(picture.getchannel("A"), mask))
    return picture


results: dict[str, object] = {}
answers: list[object] = []
for side in (64, 256, 1024):
    surface = pygame.image.load(f"disc-{side}.png")
    ring, disc = (pygame.mask.from_surface(one) for one in (pygame.image.load(f"ring-{side}.png"), surface))

    def turn_and_test(surface: pygame.Surface = surface, side: int = side, ring: pygame.Mask = ring) -> object:
        turned = pygame.transform.rotate(surface, 30)
        grown = (turned.get_width() - side) // 2
        return ring.overlap(pygame.mask.from_surface(turned), (3 - grown, 1 - grown))

    results[f"overlap {side}"] = samples("overlap(disc, (3, 1))", overlap=ring.overlap, disc=disc)
    results[f"turn {side}"] = samples(turn_and_test)
    answers += [
        ring.overlap(disc, (3, 1)) is not None,
        turn_and_test() is not None,
        ring.overlap_area(disc, (side // 4, 1)),
    ]

picture, mask = Image.open("big.png").convert("RGBA"), Image.open("mask.png").getchannel("A")
masked(picture, mask).save("pillow.png", compress_level=1)
results["mask"] = samples(lambda: masked(picture, mask))
print(json.dumps(results | {"answers": answers}))
