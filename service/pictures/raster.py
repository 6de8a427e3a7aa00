"""From a sheet to pixels. Drawing is slow, so each art is drawn once, for all boards, and its patch is pasted."""

import io
import math
import re
import threading
from collections import OrderedDict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image
from resvg_py import svg_to_bytes

from service.pictures.geometry import HEX_WIDTH, Box
from service.pictures.lettering import FONT_FILE
from service.pictures.palette import OPEN_SEA, PAPER
from service.pictures.sheet import Sheet
from service.pictures.svg import FONT_FAMILY, Stamp, document
from service.pictures.typesetting import typeset

_CACHE_BYTES = 24 * 2**20
_BOOKKEEPING_BYTES = 1024
_COASTS_KEPT = 4
_MOST_PIXELS_OF_A_KEPT_COAST = 2**20  # 4 MB
_COLOUR = re.compile('(?:fill|stroke)="(#[0-9a-f]{6})"')


class Motif(NamedTuple):
    """All that decides a patch's pixels."""

    art: str
    extent: Box
    scale: float


class Patch(NamedTuple):
    """Art in pixels, without empty borders. Its top left corner lies at (`left`, `top`) from the art's (0, 0)."""

    image: Image.Image
    left: int
    top: int
    colours: frozenset[str]  # that the art names


class PatchCache:
    """Keeps the patches used last, up to a number of bytes."""

    def __init__(self, capacity: int) -> None:
        self.size = 0
        self._capacity = capacity
        self._patches: OrderedDict[Motif, Patch] = OrderedDict()
        self._lock = threading.Lock()

    def patch_of(self, motif: Motif) -> Patch:
        """Its image is shared, so do not change it."""
        with self._lock:
            if motif not in self._patches:
                self._patches[motif] = _drawn(motif)
                self.size += _bytes_of(motif, self._patches[motif])
            self._patches.move_to_end(motif)
            patch = self._patches[motif]
            while self.size > self._capacity:
                self.size -= _bytes_of(*self._patches.popitem(last=False))
            return patch


_cache = PatchCache(_CACHE_BYTES)


def resvg(svg: str, width: int | None = None) -> bytes:
    fonts = [FONT_FILE]
    return svg_to_bytes(svg, width=width, skip_system_fonts=True, font_files=fonts, sans_serif_family=FONT_FAMILY)


class Canvas:
    """A window on the board, at first all open sea, and the colours of the art that was pasted into it."""

    def __init__(self, box: Box, scale: float) -> None:
        self._left, self._top, width, height = (round(side * scale) for side in box)
        self._scale = scale
        self.image = Image.new("RGB", (width, height), OPEN_SEA)
        self.colours = {OPEN_SEA, PAPER}

    def paste(self, stamps: Iterable[Stamp]) -> None:
        for art, at, extent in stamps:
            patch = _cache.patch_of(Motif(art, extent, self._scale))
            x, y = round(at.x * self._scale) - self._left, round(at.y * self._scale) - self._top
            self.image.paste(patch.image, (x + patch.left, y + patch.top), patch.image)
            self.colours |= patch.colours


def paint(sheet: Sheet, hex_pixels: int) -> Canvas:
    """The sheet at the size at which a hex is that many pixels wide."""
    scale = hex_pixels / HEX_WIDTH
    canvas = Canvas(sheet.box, scale)
    width, height = canvas.image.size
    has_legend = sheet.box.height > sheet.map_box.height  # so it is no close-up
    if has_legend and width * height <= _MOST_PIXELS_OF_A_KEPT_COAST:
        coast = _whole_coast(tuple(sheet.coast), sheet.map_box, scale)
        canvas.image.paste(coast.image)
        canvas.colours |= coast.colours
    else:
        canvas.paste(sheet.coast)
    canvas.paste(sheet.faces)
    if has_legend:
        canvas.image.paste(PAPER, (0, round(sheet.map_box.height * scale), width, height))
    canvas.paste(sheet.overlay)
    return canvas


@lru_cache(maxsize=_COASTS_KEPT)
def _whole_coast(stamps: tuple[Stamp, ...], map_box: Box, scale: float) -> Canvas:
    """Its large patches are most of the pasting, and all games on a map have the same. Do not change it."""
    canvas = Canvas(map_box, scale)
    canvas.paste(stamps)
    return canvas


def _drawn(motif: Motif) -> Patch:
    art, extent, scale = motif
    left, top = math.floor(extent.left * scale), math.floor(extent.top * scale)
    pixels = Box(left, top, math.ceil(extent.right * scale) - left, math.ceil(extent.bottom * scale) - top)
    image = typeset(art, pixels, scale) or _rasterised(art, pixels, scale)
    filled = image.getbbox() or (0, 0, 1, 1)
    return Patch(image.crop(filled), left + filled[0], top + filled[1], frozenset(_COLOUR.findall(art)))


def _rasterised(art: str, pixels: Box, scale: float) -> Image.Image:
    """resvg takes its time for every pixel, even an empty one."""
    svg = document(Box(*(side / scale for side in pixels)), [art], width=pixels.width, height=pixels.height)
    return Image.open(io.BytesIO(resvg(svg)), formats=["PNG"])


def _bytes_of(motif: Motif, patch: Patch) -> int:
    return 4 * patch.image.width * patch.image.height + len(motif.art) + _BOOKKEEPING_BYTES
