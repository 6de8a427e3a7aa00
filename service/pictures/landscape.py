"""A symbol for each terrain, about 30 across, so that no terrain is known by its colour alone."""

from service.pictures.palette import GOLD, WHITE
from service.pictures.svg import line, path, placed

_TREE = (
    line("M0 8V15", "#4a3018", 4)
    + path("M0-16 8-5H4L12 9H-12L-4-5H-8Z", "#1f5a36", stroke="#17452a", stroke_width=1.5)
    + path("M0-16-8-5H-4L-12 9H0Z", "#86c274")
)
_BRICKS = path(
    "M-14 4h13v8h-13ZM1 4h13v8H1ZM-6.5-5.5h13v8h-13Z",
    "#9c3a20",
    stroke="#fbdcc0",
    stroke_width=1.5,
)
_SHEEP = (
    line("M-6 6V13M4 6V13", "#3b352e", 2.6)
    + path(
        "M-11-4a5 5 0 0 1 7-4a5 5 0 0 1 8 0a5 5 0 0 1 6 7a5 5 0 0 1-5 8a5 5 0 0 1-8 1a5 5 0 0 1-8-3a5 5 0 0 1 0-9Z",
        WHITE,
        stroke="#6f8f45",
        stroke_width=1.2,
    )
    + path("M6-6q5-4 8 1t1 7q-4 2-7-2Z", "#3b352e")
)
_KERNELS = path("M0 0Q-9-1-9-9Q-1-8 0 0Q1-8 9-9Q9-1 0 0Z", "#a66a12")
_EAR = (
    line("M0-8V16", "#a66a12", 2.2)
    + path("M0-18Q5-12 0-6Q-5-12 0-18Z", "#a66a12")
    + "".join(placed(_KERNELS, y=y) for y in (-2, 5, 12))
)
_MOUNTAIN = (
    path("M-15 12-3-14 4-1 8-6 16 12Z", "#4f586b")
    + path("M-15 12-3-14-2-2-6 12Z", "#707b90")
    + path("M-3-14 2-4.5-2-6-4-2-7.5-4.5Z", WHITE)
)
_GLINT = path("M0-6 1.6-1.6 6 0 1.6 1.6 0 6-1.6 1.6-6 0-1.6-1.6Z", WHITE)
_NUGGET = (
    path("M-13 5-9-5 0-9 10-4 13 6 6 12H-7Z", GOLD, stroke="#b97d0c", stroke_width=1.2)
    + path("M-9-5 0-9 10-4 3 1H-5Z", "#fff0a3")
    + path("M3 1 10-4 13 6 6 12Z", "#e9a51a")
    + placed(_GLINT, 9, -12)
)
_CACTUS = line("M-15 14Q0 9 15 14", "#c4a468", 2.5) + line("M0 11V-12M-8-6V-2Q-8 2 0 2M8-9V-5Q8-1 0-1", "#74905a", 5)

SYMBOLS = {
    "wood": _TREE,
    "brick": _BRICKS,
    "wool": _SHEEP,
    "grain": _EAR,
    "ore": _MOUNTAIN,
    "gold": _NUGGET,
    "desert": _CACTUS,
}
CLOUD = path(
    "M-22 15a11 11 0 0 1-2-22a14 14 0 0 1 24-8a12 12 0 0 1 20 7a11.5 11.5 0 0 1 2 23Z",
    WHITE,
    stroke="#b4bbc9",
    stroke_width=1.5,
)
