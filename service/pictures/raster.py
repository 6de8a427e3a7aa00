"""From a sheet to pixels. resvg is slow, so it draws each block of ground and each piece once; Pillow pastes them."""

import hashlib
import io
import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from PIL import Image
from resvg_py import svg_to_bytes

from service.pictures.geometry import HEX_WIDTH, Box
from service.pictures.layout import Sheet
from service.pictures.lettering import FONT_FILE
from service.pictures.palette import OPEN_SEA, PAPER
from service.pictures.svg import FONT_FAMILY, Stamp, document, rectangle

_BLOCK = 512  # pixels; a close-up of a huge map then draws only the ground that it shows
_CACHE_BYTES = 24 * 2**20
_BOOKKEEPING_BYTES = 1024

Value = TypeVar("Value")


class Patch(NamedTuple):
    """An image without its empty borders, and how much was cut off."""

    image: Image.Image
    left: int
    top: int

    @classmethod
    def of(cls, png: bytes) -> "Patch":
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        filled = image.getbbox() or (0, 0, 1, 1)
        return cls(image.crop(filled), filled[0], filled[1])

    @property
    def size(self) -> int:
        return 4 * self.image.width * self.image.height + _BOOKKEEPING_BYTES


class _Recent(Generic[Value]):
    """Keeps the values used last, up to a number of bytes."""

    def __init__(self, capacity: int, size_of: Callable[[Value], int]) -> None:
        self.size = 0
        self._capacity, self._size_of = capacity, size_of
        self._values: OrderedDict[bytes, Value] = OrderedDict()

    def get(self, key: bytes, make: Callable[[], Value]) -> Value:
        if key not in self._values:
            self._values[key] = make()
            self.size += self._size_of(self._values[key])
        self._values.move_to_end(key)
        value = self._values[key]
        while self.size > self._capacity:
            self.size -= self._size_of(self._values.popitem(last=False)[1])
        return value


class PatchCache:
    """Rasterises SVG. It keeps so many bytes of pixels, and as many of PNG, in which far more boards fit."""

    def __init__(self, capacity: int) -> None:
        self._patches = _Recent[Patch](capacity, lambda patch: patch.size)
        self._files = _Recent[bytes](capacity, lambda png: len(png) + _BOOKKEEPING_BYTES)
        self._lock = threading.Lock()

    @property
    def size(self) -> int:
        """Of the pixels."""
        return self._patches.size

    def patch_of(self, svg: str) -> Patch:
        """Its image is shared, so do not change it."""
        key = hashlib.sha256(svg.encode()).digest()
        with self._lock:
            return self._patches.get(key, lambda: Patch.of(self._files.get(key, lambda: resvg(svg))))


_cache = PatchCache(_CACHE_BYTES)


def resvg(svg: str, width: int | None = None) -> bytes:
    fonts = [FONT_FILE]
    return svg_to_bytes(svg, width=width, skip_system_fonts=True, font_files=fonts, sans_serif_family=FONT_FAMILY)


def paint(sheet: Sheet, hex_pixels: int) -> Image.Image:
    """The sheet at the size at which a hex is that many pixels wide."""
    scale = hex_pixels / HEX_WIDTH
    window = _in_pixels(sheet.box, scale)
    canvas = Image.new("RGB", (int(window.width), int(window.height)), PAPER)
    for block in _blocks(_in_pixels(sheet.map_box, scale), window):
        area = _in_units(block, scale)
        ground = [rectangle(area.grown(10), OPEN_SEA), *(stamp.svg() for stamp in _reaching(area, sheet.ground))]
        canvas.paste(_drawn(ground, block, scale).image, (int(block.left - window.left), int(block.top - window.top)))
    for stamp in _reaching(sheet.box, sheet.overlay):
        extent = _in_pixels(stamp.extent, scale)
        patch = _drawn([stamp.art], extent, scale)
        left, top = stamp.at.x * scale + extent.left - window.left, stamp.at.y * scale + extent.top - window.top
        canvas.paste(patch.image, (round(left) + patch.left, round(top) + patch.top), patch.image)
    return canvas


def _drawn(art: list[str], pixels: Box, scale: float) -> Patch:
    return _cache.patch_of(document(_in_units(pixels, scale), art, width=pixels.width, height=pixels.height))


def _in_units(pixels: Box, scale: float) -> Box:
    return Box(*(side / scale for side in pixels))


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
