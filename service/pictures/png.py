"""The board as PNG, for the web and for mail."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules import Scenario
from rules.state.message import Wording
from service.pictures.encoding import full_picture, small_pictures
from service.pictures.geometry import HEX_WIDTH
from service.pictures.layout import close_up_sheet, part_sheets, whole_sheet, with_frames
from service.pictures.renderer import Renderer
from service.pictures.scene import Scene, sample_scene
from service.pictures.sheet import Sheet

# How many pixels wide a hex is.
_CLOSE_UP_HEX = 120
_PART_HEX = 80

_LARGE_AREA = (16 * HEX_WIDTH) ** 2  # about 300 hexes

_renderer = Renderer()
_large_renderer = Renderer()  # so that no other picture waits behind one that takes seconds


def board_png(scene: Scene) -> bytes:
    whole = whole_sheet(scene)
    return _renderer_for(whole).run(full_picture, whole)


def scenario_png(scenario: Scenario, wording: Wording | None = None) -> bytes:
    return board_png(sample_scene(scenario, wording))


def mail_pictures(scene: Scene) -> list[bytes]:
    """The whole board, then a close-up if the lettered places crowd or the map is large, or several if it is huge."""
    whole = whole_sheet(scene)
    if parts := part_sheets(scene):
        return _renderer_for(whole).run(small_pictures, (with_frames(whole, parts), parts, _PART_HEX))
    close_up = close_up_sheet(scene)
    return _renderer_for(whole).run(small_pictures, (whole, [close_up] if close_up else [], _CLOSE_UP_HEX))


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
