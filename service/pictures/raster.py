"""From a sheet to pixels. resvg is slow, so it draws each block of ground and each piece once, and Pillow pastes them."""

import hashlib
import io
import math
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator

from PIL import Image
from resvg_py import svg_to_bytes

from service.pictures.geometry import Box
from service.pictures.layout import Sheet
from service.pictures.lettering import FONT_FILE
from service.pictures.palette import OPEN_SEA, PAPER
from service.pictures.svg import FONT_FAMILY, Stamp, document, rectangle

_BLOCK = 512  # pixels; a close-up of a huge map then draws only the ground that it shows
_CACHE_BYTES = 48 * 2**20


class ImageCache:
    """Rasterises SVG, and keeps the images used last, up to a number of bytes."""

    def __init__(self, capacity: int) -> None:
        self.size = 0
        self._capacity = capacity
        self._images: OrderedDict[bytes, Image.Image] = OrderedDict()
        self._lock = threading.Lock()

    def image_of(self, svg: str) -> Image.Image:
        """The image is shared, so do not change it."""
        key = hashlib.sha256(svg.encode()).digest()
        with self._lock:
            if key not in self._images:
                self._images[key] = Image.open(io.BytesIO(resvg(svg))).convert("RGBA")
                self.size += _bytes_in(self._images[key])
            self._images.move_to_end(key)
            image = self._images[key]
            while self.size > self._capacity:
                self.size -= _bytes_in(self._images.popitem(last=False)[1])
            return image


_cache = ImageCache(_CACHE_BYTES)


def resvg(svg: str, width: int | None = None) -> bytes:
    fonts = [FONT_FILE]
    return svg_to_bytes(svg, width=width, skip_system_fonts=True, font_files=fonts, sans_serif_family=FONT_FAMILY)


def paint(sheet: Sheet, scale: float) -> Image.Image:
    """`scale` is in pixels for each unit of the sheet."""
    window = _in_pixels(sheet.box, scale)
    canvas = Image.new("RGBA", (int(window.width), int(window.height)), PAPER)
    for block in _blocks(_in_pixels(sheet.map_box, scale), window):
        area = Box(*(side / scale for side in block))
        ground = [rectangle(area.grown(10), OPEN_SEA), *(stamp.svg() for stamp in _reaching(area, sheet.ground))]
        image = _cache.image_of(document(area, ground, width=block.width, height=block.height))
        canvas.paste(image, (int(block.left - window.left), int(block.top - window.top)))
    canvas = canvas.convert("RGB")
    for stamp in _reaching(sheet.box, sheet.overlay):
        extent = _in_pixels(stamp.extent, scale)
        area = Box(*(side / scale for side in extent))
        image = _cache.image_of(document(area, [stamp.art], width=extent.width, height=extent.height))
        left, top = stamp.at.x * scale + extent.left - window.left, stamp.at.y * scale + extent.top - window.top
        canvas.paste(image, (round(left), round(top)), image)
    return canvas


def _in_pixels(box: Box, scale: float) -> Box:
    left, top, width, height = (round(side * scale) for side in box)
    return Box(left, top, max(width, 1), max(height, 1))


def _blocks(whole: Box, window: Box) -> Iterator[Box]:
    for row in range(math.ceil(whole.height / _BLOCK)):
        for column in range(math.ceil(whole.width / _BLOCK)):
            left, top = whole.left + column * _BLOCK, whole.top + row * _BLOCK
            block = Box(left, top, min(_BLOCK, whole.right - left), min(_BLOCK, whole.bottom - top))
            if block.meets(window):
                yield block


def _reaching(area: Box, stamps: Iterable[Stamp]) -> Iterator[Stamp]:
    left, top, width, height = area
    return (stamp for stamp in stamps if stamp.extent.meets(Box(left - stamp.at.x, top - stamp.at.y, width, height)))


def _bytes_in(image: Image.Image) -> int:
    return 4 * image.width * image.height
