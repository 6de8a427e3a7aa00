"""The one font, and how to fit anyone's text into a given width with it."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

FONT_FILE = str(Path(__file__).parent / "font" / "SourceSansPro-Bold.ttf")
_MEASURED_AT = 40
_LONGEST = 120
_NO_CHARACTER = "\uffff"


@lru_cache(maxsize=1024)
def fitted(words: str, size: float, room: float) -> tuple[str, float]:
    """What the font can draw of the text, on one line and cut short if it must be, and its width."""
    composed = unicodedata.normalize("NFC", words[:_LONGEST])
    kept = " ".join("".join(each for each in composed if each.isspace() or _can_draw(each)).split())
    shown = kept
    while kept and _width(shown, size) > room:
        kept = kept[:-1]
        shown = kept.rstrip() + "…"
    return shown, _width(shown, size)


def _width(words: str, size: float) -> float:
    return _font().getlength(words) * size / _MEASURED_AT


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    # Control characters and loose accents could reorder or smear their neighbours.
    return unicodedata.category(character)[0] not in "CM" and _glyph(character) != _glyph(_NO_CHARACTER)


def _glyph(character: str) -> bytes:
    return bytes(_font().getmask(character))


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, _MEASURED_AT, layout_engine=ImageFont.Layout.BASIC)
