"""The board as PNG, for the web and for mail."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from rules import Scenario
from rules.state.message import Wording
from service.pictures.geometry import HEX_WIDTH
from service.pictures.layout import Sheet, close_up_sheet, part_sheets, whole_sheet, with_frames
from service.pictures.raster import paint
from service.pictures.renderer import Renderer
from service.pictures.scene import Scene, sample_scene

MAIL_BYTES = 85_000  # for all pictures of one mail

# Widths in pixels, of a picture or of one hex.
_FULL_WIDTH = 1200
_LEAST_FULL_HEX = 56  # names stay legible on the largest map
_MAIL_WIDTH = 760  # twice a phone's
_CLOSE_UP_HEX = 120
_PART_HEX = 80
_BYTES_FOR_CLOSE_UPS = 52_000

_LARGE_AREA = (16 * HEX_WIDTH) ** 2  # about 300 hexes

# Levels of compression. The quick one takes a third of the time, and gives a fifth more bytes.
_QUICK, _THOROUGH = 3, 6

_EDGE_GREYS = ("#544e48", "#a39c92", "#cfc8bb")  # for the soft edges of dark lettering

_renderer = Renderer()
_large_renderer = Renderer()  # so that no other picture waits behind one that takes seconds


def board_png(scene: Scene) -> bytes:
    whole = whole_sheet(scene)
    return _renderer_for(whole).run(_full_picture, whole)


def scenario_png(scenario: Scenario, wording: Wording | None = None) -> bytes:
    return board_png(sample_scene(scenario, wording))


def mail_pictures(scene: Scene) -> list[bytes]:
    """The whole board, then a close-up if the lettered places crowd or the map is large, or several if it is huge."""
    whole = whole_sheet(scene)
    if parts := part_sheets(scene):
        return _renderer_for(whole).run(_small_pictures, (with_frames(whole, parts), parts, _PART_HEX))
    close_up = close_up_sheet(scene)
    return _renderer_for(whole).run(_small_pictures, (whole, [close_up] if close_up else [], _CLOSE_UP_HEX))


def render_in_subprocess() -> None:
    """From now on, draw in a child process. A server calls it once, so that its threads never wait for resvg."""
    _renderer.start()
    _large_renderer.start()


def stop_rendering() -> None:
    """End the child process. Later pictures are drawn in this one."""
    _renderer.stop()
    _large_renderer.stop()


@contextmanager
def rendering_with(renderer: Renderer) -> Iterator[None]:
    """For a while, give every picture of this process to another renderer."""
    global _renderer
    usual, _renderer = _renderer, renderer
    try:
        yield
    finally:
        _renderer = usual


def _renderer_for(sheet: Sheet) -> Renderer:
    return _large_renderer if sheet.map_box.width * sheet.map_box.height > _LARGE_AREA else _renderer


def _full_picture(sheet: Sheet) -> bytes:
    canvas = paint(sheet, max(_hex_pixels(sheet, _FULL_WIDTH), _LEAST_FULL_HEX))
    return _encoded(canvas.image, _THOROUGH)


def _small_pictures(job: tuple[Sheet, list[Sheet], int]) -> list[bytes]:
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
