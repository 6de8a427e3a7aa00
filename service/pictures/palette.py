"""The picture's colours."""

from typing import NamedTuple

INK = "#2b2622"
FADED_INK = "#74675a"
PAPER = "#fbf4e4"
WHITE = "#ffffff"
RED_NUMBER = "#c4231b"
TIMBER = "#8a5a33"
GOLD = "#ffd23f"
HIGHLIGHT = "#fff35c"
STONE = "#ddd6c8"

OPEN_SEA = "#8cc3d4"
SEA = "#9bcfdd"
SEA_LINE = "#c3e4ea"
SEA_INK = "#2c6880"
SAND = "#f7e9c3"


class Tones(NamedTuple):
    fill: str
    ink: str  # reads well on the fill


TERRAINS = {
    "wood": Tones("#4f8f5c", WHITE),
    "brick": Tones("#dd906a", "#4a1c0c"),
    "wool": Tones("#b3d675", "#33501a"),
    "grain": Tones("#f3cd5f", "#61430a"),
    "ore": Tones("#a3a9b5", "#272d3a"),
    "gold": Tones("#63466e", WHITE),
    "desert": Tones("#e8d2a2", "#6b5228"),
}
FACE_DOWN = Tones("#dfe2e8", "#566072")

SEATS = {
    "red": Tones("#d92b2b", WHITE),
    "blue": Tones("#1f56cf", WHITE),
    "white": Tones(WHITE, INK),
    "orange": Tones("#ff9416", INK),
    "green": Tones("#19b36b", INK),
    "brown": Tones("#6e4223", WHITE),
}
