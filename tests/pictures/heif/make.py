"""Writes the HEIC and AVIF files in this folder, with libheif and libavif.

Run it here, with `avifenc` on the PATH and pillow-heif and imagecodecs installed. The picture is
the one that `tests/e2e/heif.rs` computes.
"""

import subprocess
from pathlib import Path

import imagecodecs
import pillow_heif
from PIL import Image

pillow_heif.register_heif_opener()
SIZE = (192, 128)
SECRET = "Secret Valley"

clear = Image.new("RGBA", SIZE)
clear.putdata([(x + 32, y + 64, 200 - x // 2, 255 - y) for y in range(128) for x in range(192)])
opaque = clear.convert("RGB")


def exif(orientation):
    block = Image.Exif()
    block.update({274: orientation, 270: SECRET})
    return block.tobytes()


for orientation in range(1, 9):
    opaque.save(f"orientation-{orientation}.heic", exif=exif(orientation), thumbnails=[64])
    opaque.save(f"orientation-{orientation}.avif", exif=exif(orientation), quality=90)
opaque.save("tiled.heic", tile_size=128)
clear.save("alpha.heic")
clear.save("alpha-tiled.heic", tile_size=64)
opaque.crop((0, 0, 37, 21)).save("odd-size.heic")
opaque.rotate(180).save("second.heic", save_all=True, append_images=[opaque], primary_index=1)
words = b"".join((byte * 257).to_bytes(2, "little") for byte in opaque.tobytes())
pillow_heif.from_bytes("RGB;16", SIZE, words).save("10-bit.heic")
display_p3 = imagecodecs.cms_profile(
    "rgb",
    whitepoint=(0.3127, 0.3290, 1),
    primaries=(0.68, 0.32, 1, 0.265, 0.69, 1, 0.15, 0.06, 1),
    gamma=2.2,
)
opaque.save("p3.heic", icc_profile=display_p3, tile_size=128)

opaque.save("opaque.png")
opaque.rotate(180).save("turned.png")
clear.save("clear.png")
for name, arguments in {
    "tiled": "--grid 3x2 --yuv 420 opaque.png",
    "tiled-turned": "--grid 3x2 --irot 3 opaque.png",
    "alpha": "clear.png",
    "premultiplied": "--premultiply --grid 3x2 clear.png",
    "10-bit": "--depth 10 --yuv 420 --range limited --cicp 1/1/1 opaque.png",
    "12-bit": "--depth 12 --yuv 422 opaque.png",
    "lossless": "--lossless opaque.png",
    "cropped": "--crop 20,10,100,60 opaque.png",
    "p3": "--cicp 12/13/6 opaque.png",
    "animated": "opaque.png opaque.png",
    "animated-otherwise": "opaque.png turned.png",
}.items():
    quality = [] if name == "lossless" else ["--min", "4", "--max", "4"]
    subprocess.run(["avifenc", *quality, *arguments.split(), f"{name}.avif"], check=True)
for source in Path().glob("*.png"):
    source.unlink()
