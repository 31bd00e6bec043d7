"""Saves `photo.jpg` as `photo.heic`, laid out as an iPhone's: 12 megapixels in tiles of 512."""

import pillow_heif
from PIL import Image

pillow_heif.register_heif_opener()
Image.open("photo.jpg").resize((4032, 3024)).save("photo.heic", tile_size=512, quality=60)
