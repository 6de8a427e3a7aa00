"""Finding scenarios by words. It is done here, as SQLite knows neither case nor accents beyond ASCII."""

import unicodedata
from collections.abc import Callable

from rules.state.message import Listing, Wording
from rules.twists import all_twists
from service.base.scenario_texts import scenario_about, scenario_name
from service.scenarios.catalogue import Listed


def matching(query: str, wording: Wording) -> Callable[[Listed], bool]:
    """Each word must be in the name, description, author or twists, in the reader's language or in English."""
    words = _folded(query).split()

    def matches(listed: Listed) -> bool:
        titles = (all_twists()[name].title for name in listed.twists if name in all_twists())
        texts = Listing([scenario_name(listed), scenario_about(listed), listed.author or "", *titles], "lines")
        text = _folded(f"{wording.text(texts)} {Wording().text(texts)}")
        return all(word in text for word in words)

    return matches if words else lambda _: True


def _folded(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
