"""Writes the files in this folder, with tifffile, Pillow and libtiff's `tiffcp`. Run it here.

The picture is black on the left of a diagonal and white on the right, as `tests/e2e/scans.rs`
computes it.
"""

import subprocess
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image


def picture(width, height):
    y, x = np.mgrid[:height, :width]
    return np.where(x * height > y * width, 255, 0).astype("uint8")


full, thumbnail = picture(96, 72), 255 - picture(24, 18)
for name, first in {
    "thumbnail-marked": {"subfiletype": 1},
    "thumbnail-unmarked": {},
    "thumbnail-parent": {"subfiletype": 1, "subifds": 1},
    "small-page": {"subfiletype": 2},
}.items():
    with tifffile.TiffWriter(f"{name}.tif") as tiff:
        tiff.write(thumbnail, compression="zlib", **first)
        tiff.write(full, compression="zlib")
with tifffile.TiffWriter("raw.dng") as tiff:
    tiff.write(thumbnail, subfiletype=1, subifds=1, compression="zlib")
    tiff.write(full.astype("uint16"), photometric="cfa", compression="zlib")

for ending in ["tif", "png", "jpg", "bmp"]:
    narrow = Image.fromarray(picture(48, 72)).convert("L" if ending == "jpg" else "1")
    narrow.save(f"oblong.{ending}", dpi=(300, 600))
exif = Image.Exif()
exif.update({282: 300.0, 283: 600.0, 296: 2})
Image.fromarray(picture(48, 72)).save("oblong.exif.jpg", exif=exif)

Image.fromarray(full).convert("1").save("plain.tif")
for compression in ["g4", "g3", "lzw", "none"]:
    arguments = ["-f", "lsb2msb", "-r", "16", "-c", compression]
    subprocess.run(["tiffcp", *arguments, "plain.tif", f"fax-{compression}.tif"], check=True)
Path("plain.tif").unlink()
