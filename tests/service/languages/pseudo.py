"""A pseudo-language: English in Cyrillic letters, so that any Latin word that is left was not translated."""

import re
import string
from functools import cache
from html.parser import HTMLParser

from service.base.translations import Translations, as_texts
from service.mail.marker import MARKER
from translating.extraction import extract

_LETTERS = "абцдефгхийклмнопярстувшжыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_KEPT = re.compile(r"(\{[^}]*\}|`[^`]*`)")
# Addresses, digests, random names, and our own names.
_NO_WORDS = re.compile(
    r"\S+@\S+|https?://\S+|\b[0-9a-f]{32,}\b|\b[a-z2-7]{16}\b|Seapost|UTC|API|seapost (up|setup|verify .*)"
)
_SPOKEN_ATTRIBUTES = {"alt", "title", "placeholder", "aria-label"}
_LABELS_FOR_SCRIPTS = re.compile(r'"(?:label|about|question|caption|name|values)": ("[^"]*"|\[[^]]*\])')


def disguised(text):
    return text.translate(_CYRILLIC)


def _translated(english):
    return "".join(part if _KEPT.fullmatch(part) else disguised(part) for part in _KEPT.split(english))


@cache
def messages():
    return extract()


@cache
def _pseudo_translations():
    entries = {(entry.context, as_texts(entry.id)[0]): [*map(_translated, as_texts(entry.id))] for entry in messages()}
    return Translations("ru", entries, lambda count: int(count != 1))  # so Babel's dates and lists are Cyrillic too


def speak_pseudo(app):
    """Every language but English becomes the pseudo-language."""
    runtime = app.extensions["seapost"]
    runtime.translations_of = lambda language: _pseudo_translations()
    runtime.spelled = lambda commands, language: disguised(commands)


def latin_lines(text, allowed=()):
    """The lines that have a Latin word other than those `allowed`. The marker is one of a fixed list."""
    known = re.compile("|".join(map(re.escape, sorted([MARKER, *allowed], key=len, reverse=True))))
    return {
        line.strip() for line in text.splitlines() if re.search("[A-Za-z]{3}", known.sub("", _NO_WORDS.sub("", line)))
    }


class _Text(HTMLParser):
    def __init__(self):
        super().__init__()
        self.lines = []
        self.is_hidden = False

    def handle_starttag(self, tag, attributes):
        # A text area holds a file or what was typed, and whatever has a `lang` of its own is meant to differ.
        self.is_hidden = tag in ("style", "script", "textarea") or (tag != "html" and "lang" in dict(attributes))
        for name, value in attributes:
            if name == "data-pointing":
                self.lines += [each.encode().decode("unicode_escape") for each in _LABELS_FOR_SCRIPTS.findall(value)]
            elif name in _SPOKEN_ATTRIBUTES and value:
                self.lines.append(value)

    def handle_endtag(self, tag):
        self.is_hidden = False

    def handle_data(self, data):
        if not self.is_hidden:
            self.lines.append(data)


def text_of(html):
    """All that is shown or read aloud."""
    parser = _Text()
    parser.feed(html)
    return "\n".join(parser.lines)
