"""The board as SVG."""

from rules import Scenario
from service.pictures.geometry import Box, spot_of
from service.pictures.scene import Scene, sample_scene
from service.pictures.svg import document, path, placed, plain, tag, text


def view_box(scene: Scene) -> Box:
    grid = scene.view.board.grid
    return Box.around(spot_of(grid, corner) for corner in grid.corners).grown(20)


def board_svg(scene: Scene) -> str:
    board = scene.view.board
    hexagon = path("M0-60 52-30V30L0 60-52 30V-30Z", "#fff", stroke="#000")
    hexes = [
        placed(hexagon + text(f"{hex_} {board.terrain[hex_]}", 18, "#000"), *spot_of(board.grid, hex_))
        for hex_ in board.grid.hexes
    ]
    return document(view_box(scene), [tag("title", plain(scene.view.scenario.name)), *hexes])


def scenario_svg(scenario: Scenario) -> str:
    return board_svg(sample_scene(scenario))
