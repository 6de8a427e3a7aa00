"""The board as PNG, for the web and for mail."""

import io
import math

from PIL import Image

from rules import Scenario
from service.pictures.layout import Sheet, close_up_sheet, whole_sheet
from service.pictures.raster import paint
from service.pictures.renderer import Renderer
from service.pictures.scene import Scene, sample_scene

MAIL_BYTES = 85_000  # for all pictures of one mail

_FULL_WIDTH = 1200
_LEAST_FULL_SCALE = 0.6  # names stay legible on the largest map
_MAIL_WIDTH = 750  # twice a phone's
_LARGE_MAP_MAIL_WIDTH = 1000
_LEAST_MAIL_SCALE = 0.62
_CLOSE_UP_WIDTH = 600
_COLOURS = 128

_renderer = Renderer()


def board_png(scene: Scene) -> bytes:
    return _renderer.run(_full_picture, whole_sheet(scene))


def scenario_png(scenario: Scenario) -> bytes:
    return board_png(sample_scene(scenario))


def mail_pictures(scene: Scene) -> list[bytes]:
    """The whole board, then a close-up if the lettered places crowd or the map is large."""
    return _renderer.run(_small_pictures, (whole_sheet(scene), close_up_sheet(scene)))


def render_in_subprocess() -> None:
    """From now on, draw in a child process. A server calls it once, so that its threads never wait for resvg."""
    _renderer.start()


def stop_rendering() -> None:
    """End the child process. Later pictures are drawn in this one."""
    _renderer.stop()


def _full_picture(sheet: Sheet) -> bytes:
    return _encoded(paint(sheet, max(_FULL_WIDTH / sheet.box.width, _LEAST_FULL_SCALE)))


def _small_pictures(sheets: tuple[Sheet, Sheet | None]) -> list[bytes]:
    whole, close_up = sheets
    extras = [_quantised(paint(close_up, _CLOSE_UP_WIDTH / close_up.box.width))] if close_up else []
    width = min(max(_MAIL_WIDTH, whole.box.width * _LEAST_MAIL_SCALE), _LARGE_MAP_MAIL_WIDTH)
    return [_within(MAIL_BYTES - sum(map(len, extras)), paint(whole, width / whole.box.width)), *extras]


def _within(budget: int, image: Image.Image) -> bytes:
    png, share = _quantised(image), 1.0
    while len(png) > budget:
        share *= 0.95 * math.sqrt(budget / len(png))
        size = (math.ceil(image.width * share), math.ceil(image.height * share))
        png = _quantised(image.resize(size, Image.Resampling.BOX))
    return png


def _quantised(image: Image.Image) -> bytes:
    return _encoded(image.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))


def _encoded(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()
