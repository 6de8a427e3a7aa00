"""The standing orders that are switched on and off."""

from collections.abc import Iterator

from service.games.reading.meanings.bundles import cards_of, items_in
from service.games.reading.meanings.meaning import Meaning
from service.games.reading.outlook import WAITING, Outlook
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words

_SUBJECTS = {
    "roll": ("roll", "throw"),
    "discard": ("discard", "seven"),
    "gold": ("gold",),
    "pass": ("skip", "end", "done"),
}
_LASTING = ("auto", "standing", "always", "whenever")


def standing_order(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.words
    if outlook.stage != WAITING and not words.has(*_LASTING):
        return
    subjects = list(dict.fromkeys(name for token in words for name, cues in _SUBJECTS.items() if token.has(*cues)))
    for chosen in [*([subject] for subject in subjects), *([subjects] if len(subjects) > 1 else [])]:
        named = chosen[0] if len(chosen) == 1 else "several"
        notes = (f"{named} of {'+'.join(sorted(subjects))}",)
        switched_on = "; ".join(f"auto {subject} {_setting(subject, words)}" for subject in chosen)
        switched_off = "; ".join(f"auto {subject} off" for subject in chosen)
        yield Meaning(outlook.commands(switched_on), ("on", f"auto_{named}"), notes)
        yield Meaning(outlook.commands(switched_off), ("off", f"auto_{named}"), notes)


def _setting(subject: str, words: Words) -> str:
    if subject == "gold" and words.has("resource"):
        return " ".join(words.values("resource"))
    if subject == "discard" and words.has("keep") and words.has("resource"):
        return f"keep {cards_of(items_in(words)).spelled()}"
    return "on"
