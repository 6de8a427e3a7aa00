"""From sheets to PNG files. This is the drawing process's work, and it starts sooner for not importing the rules."""

import io
import math

from PIL import Image

from service.pictures.geometry import HEX_WIDTH
from service.pictures.raster import paint
from service.pictures.sheet import Sheet

MAIL_BYTES = 85_000  # for all pictures of one mail
_BYTES_FOR_CLOSE_UPS = 52_000

# Widths in pixels, of a picture or of one hex.
_FULL_WIDTH = 1200
_LEAST_FULL_HEX = 56  # names stay legible on the largest map
_MAIL_WIDTH = 760  # twice a phone's

# Levels of compression. The quick one takes a third of the time, and gives a fifth more bytes.
_QUICK, _THOROUGH = 3, 6

_EDGE_GREYS = ("#544e48", "#a39c92", "#cfc8bb")  # for the soft edges of dark lettering


def full_picture(sheet: Sheet) -> bytes:
    canvas = paint(sheet, max(_hex_pixels(sheet, _FULL_WIDTH), _LEAST_FULL_HEX))
    return _encoded(canvas.image, _THOROUGH)


def small_pictures(job: tuple[Sheet, list[Sheet], int]) -> list[bytes]:
    whole, close_ups, hex_pixels = job
    # Close-ups are packed thoroughly, since each of their bytes is one less for the whole board.
    extras = [_within(_BYTES_FOR_CLOSE_UPS // len(close_ups), each, hex_pixels, [_THOROUGH]) for each in close_ups]
    left = MAIL_BYTES - sum(map(len, extras))
    return [_within(left, whole, _hex_pixels(whole, _MAIL_WIDTH), [_QUICK, _THOROUGH]), *extras]


def _within(budget: int, sheet: Sheet, hex_pixels: int, levels: list[int]) -> bytes:
    """At the first level of compression that fits. If none does, smaller."""
    while True:
        image = _quantised(sheet, hex_pixels)
        for level in levels:
            if len(png := _encoded(image, level)) <= budget:
                return png
        hex_pixels = _even(hex_pixels * (budget / len(png)) ** 0.75)


def _hex_pixels(sheet: Sheet, width: int) -> int:
    return _even(HEX_WIDTH * width / sheet.box.width)


def _even(pixels: float) -> int:
    """With a whole number of pixels to half a hex, like hexes come out alike and compress well."""
    return 2 * math.floor(pixels / 2)


def _quantised(sheet: Sheet, hex_pixels: int) -> Image.Image:
    """In just the colours that the art uses: smaller and faster than a fitted palette, and no seat loses its colour."""
    canvas = paint(sheet, hex_pixels)
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes.fromhex("".join(sorted({*canvas.colours, *_EDGE_GREYS})).replace("#", "")))
    return canvas.image.quantize(palette=palette, dither=Image.Dither.NONE)


def _encoded(image: Image.Image, level: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=level)
    return file.getvalue()
