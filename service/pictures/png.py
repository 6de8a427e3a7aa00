"""The board as PNG."""

from pathlib import Path

from resvg_py import svg_to_bytes

from rules import Scenario
from service.pictures.drawing import board_svg
from service.pictures.renderer import Renderer
from service.pictures.scene import Scene, sample_scene

_renderer = Renderer()


def _rasterise(svg: str) -> bytes:
    font = str(Path(__file__).parent / "font" / "SourceSansPro-Bold.ttf")
    return bytes(svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=[font], width=400))


def board_png(scene: Scene) -> bytes:
    return _renderer.run(_rasterise, board_svg(scene))


def scenario_png(scenario: Scenario) -> bytes:
    return board_png(sample_scene(scenario))


def mail_pictures(scene: Scene) -> list[bytes]:
    return [board_png(scene)]


def render_in_subprocess() -> None:
    _renderer.start()


def stop_rendering() -> None:
    _renderer.stop()
