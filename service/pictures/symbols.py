"""The symbols that twists ask for with a `Mark`."""

from collections.abc import Callable, Mapping

from rules.frame.twist import Mark, Symbol
from service.pictures.geometry import Spot
from service.pictures.harbours import sign
from service.pictures.lettering import fitted
from service.pictures.palette import GOLD, INK, PAPER, RED_NUMBER, SEA_INK, SEATS, STONE, TIMBER, WHITE, Tones
from service.pictures.pieces import cut_out, emblem
from service.pictures.svg import disc, line, measured_text, path, placed, text

_NO_ONES = Tones(STONE, INK)
_STAR = "M0-16 4.7-6 15.5-4.6 7.5 3 9.6 13.7 0 8.4-9.6 13.7-7.5 3-15.5-4.6-4.7-6Z"
_ANCHOR = "M0-6V9M-5-3H5M-9 3Q-7 10 0 10Q7 10 9 3M0-6a2.5 2.5 0 1 1 .1 0"


def symbol_art(mark: Mark, angle: int = 0) -> str:
    """`angle` is that of the mark's edge, for a symbol that lies along it."""
    if mark.symbol == "lane":
        return placed(_lane(mark), turn=angle) + _owner(mark, 0, 0) + _label(mark.text, 18)
    return _SYMBOLS[mark.symbol](mark)


def _tones(mark: Mark) -> Tones:
    return SEATS[mark.seat] if mark.seat else _NO_ONES


def _owner(mark: Mark, x: float, y: float) -> str:
    if not mark.seat:
        return ""
    badge = disc(7, _tones(mark).fill, stroke=INK, stroke_width=1.2) + placed(emblem(mark.seat), scale=0.8)
    return placed(badge, x, y)


def _label(words: str, y: float) -> str:
    shown, width = fitted(words, 17, 76)
    if not shown:
        return ""
    middle = f"M{5 - width / 2:.1f} {y}H{width / 2 - 4.9:.1f}"
    return line(middle, INK, 21) + line(middle, PAPER, 18) + measured_text(shown, width, 17, INK, Spot(0, y))


def _raider(mark: Mark) -> str:
    hull = "M-30 6H-18L-15 10H17L21 4H32Q26 25 14 25H-16Q-26 23-30 6Z"
    sail = "M-18 5Q-13-9-17-23H17Q24-9 18 5Z"
    skull = disc(6.5, WHITE, 2, -13) + disc(1.8, INK, -0.6, -13) + disc(1.8, INK, 4.6, -13)
    bones = line("M-6-6 10 1M10-6-6 1", WHITE, 2.4)
    pennant = path("M0-24V-34L14-29.5 2-26Z", RED_NUMBER, stroke=INK, stroke_width=1.5)
    portholes = "".join(disc(2, GOLD, x, 17) for x in (-11, 0, 11))
    ship = cut_out(hull + sail, INK) + line("M0 5V10", INK, 3) + pennant + skull + bones + portholes
    return placed(ship, scale=0.85) + _label(mark.text, 30)


def _waypoint(mark: Mark) -> str:
    shown, _ = fitted(mark.text, 21, 26)
    if not shown:
        return disc(6, SEA_INK, stroke=WHITE, stroke_width=2)
    return path("M0-19 19 0 0 19-19 0Z", WHITE, stroke=SEA_INK, stroke_width=2.5) + text(shown, 21, SEA_INK)


def _armed(mark: Mark) -> str:
    shield = path("M-9-9H9V1Q9 8 0 12Q-9 8-9 1Z", GOLD, stroke=INK, stroke_width=2)
    return shield + line("M-4.5-4.5 4.5 5M4.5-4.5-4.5 5", INK, 2.4) + _label(mark.text, 22)


def _lane(mark: Mark) -> str:
    dots = "M-24 0h.1M-14 0h.1M14 0h.1M24 0h.1"
    return line(dots, INK, 7) + line(dots, _tones(mark).fill, 4.8)


def _tower(mark: Mark) -> str:
    tones = _tones(mark)
    walls = "M-17-25H-9V-19H-4V-25H4V-19H9V-25H17V-11L13-8 16 18H-16L-13-8-17-11Z"
    strength, _ = fitted(mark.text, 23, 26)
    badge = placed(emblem(mark.seat), y=-12, scale=0.9) if mark.seat else ""
    return cut_out(walls, tones.fill) + badge + text(strength, 23, tones.ink, y=6)


def _flag(mark: Mark) -> str:
    foot = disc(6, PAPER, stroke=INK, stroke_width=2)
    badge = placed(emblem(mark.seat), 10, -21) if mark.seat else ""
    banner = cut_out("M0-30H25L20-21 25-12H0Z", _tones(mark).fill)
    return foot + placed(banner + line("M0 0V-31", INK, 3) + badge, scale=0.85) + _label(mark.text, 17)


def _hut(mark: Mark) -> str:
    walls = cut_out("M-12-10H12V5H-12Z", PAPER) + path("M-3.5 5V-4H3.5V5Z", INK)
    thatch = path("M0-25 19-8H-19Z", "#d9a441", stroke=INK, stroke_width=2) + line("M-2-18-7-11M2-18 7-11", TIMBER, 1.5)
    return placed(walls + thatch, y=-14, scale=0.85) + placed(_label(mark.text, 0), y=2, scale=1.35)


def _star(mark: Mark) -> str:
    return cut_out(_STAR, GOLD) + _label(mark.text, 24)


def _card(mark: Mark) -> str:
    card = cut_out("M-11-15H11V15H-11Z", "#7b4fa6") + placed(path(_STAR, WHITE), scale=0.48)
    return placed(card, turn=10) + _label(mark.text, 26)


def _anchor(mark: Mark) -> str:
    badge = disc(14, SEA_INK, stroke=WHITE, stroke_width=2) + line(_ANCHOR, WHITE, 2.2)
    if not mark.text:
        return badge
    return placed(sign(mark.text), scale=0.85) + placed(badge, 18, -15, scale=0.7)


def _pillar(mark: Mark) -> str:
    column = "M-12-21H12V-16H7V6H12V11H-12V6H-7V-16H-12Z"
    flutes = line("M-2.5-13V3M2.5-13V3", _tones(mark).ink, 1.4)
    return placed(cut_out(column, _tones(mark).fill) + flutes + _owner(mark, 14, -8) + _label(mark.text, 16), y=-8)


def _cross(mark: Mark) -> str:
    arms = "M-7-7 7 7M7-7-7 7"
    return line(arms, WHITE, 9) + line(arms, RED_NUMBER, 4.5) + _label(mark.text, 20)


_SYMBOLS: Mapping[Symbol, Callable[[Mark], str]] = {
    "raider": _raider,
    "waypoint": _waypoint,
    "armed": _armed,
    "tower": _tower,
    "flag": _flag,
    "hut": _hut,
    "star": _star,
    "card": _card,
    "anchor": _anchor,
    "pillar": _pillar,
    "cross": _cross,
}
