"""Buying and playing development cards."""

from collections.abc import Iterator

from rules import RESOURCES, Action
from service.games.reading.meanings.building import build
from service.games.reading.meanings.bundles import stray_numbers
from service.games.reading.meanings.figures import move_figure
from service.games.reading.meanings.hand import taken
from service.games.reading.meanings.meaning import Meaning, each_alone, those_true
from service.games.reading.outlook import Outlook
from service.games.reading.sentences.cues import LANDMARKS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words

_MOST_BOUGHT = 5
_PLENTY_TAKES = 2


def buy(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words, card = request.words, outlook.action("buy_card")
    is_another = words.has("more", "also", "ordinal", "number") and outlook.done[-1:] == (card,)
    if not words.has("card", "deck", "development") and not is_another:
        return
    counts = [int(number) for number in words.values("number") if 1 < int(number) <= _MOST_BOUGHT]
    for count in counts:
        yield Meaning([(card,) * count], notes=("counted", f"count:{count}"))
    is_vague = words.has("all", "development") or (words.has("plural") and not words.has("number"))
    yield Meaning([(card,)], notes=those_true(stray_number=counts, vague=is_vague))


def play(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.words
    held = [card for card in dict.fromkeys(outlook.state.development[outlook.seat]) if card != "point"]
    named = words.values("development") or (["roads"] if words.has("free") and words.has("piece") else [])
    for card in named or (held if words.has("card", "deck") else []):
        notes = (f"card:{card}", *those_true(unnamed=not named, several=len(named) > 1, not_held=card not in held))
        for meaning in _played(card, request, outlook):
            yield meaning._replace(is_guess=meaning.is_guess or not named).noting(*notes)


def _played(card: str, request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.words
    if card == "plenty":
        yield from taken("play_plenty", request, _PLENTY_TAKES, outlook)
    elif card == "monopoly":
        actions = [outlook.action("play_monopoly", each) for each in words.values("resource") or RESOURCES]
        yield Meaning(each_alone(actions), notes=those_true(stray_number=stray_numbers(words)))
    elif card in ("knight", "roads"):
        action = outlook.action(f"play_{card}")
        rest = words.without("development", "play", "card", "deck")
        yield Meaning([(action,)], notes=those_true(details_left=rest.has(*LANDMARKS, "seat")))
        if rest.has(*LANDMARKS, "seat"):
            yield from _with_its_use(action, request.with_words(rest), outlook)


def _with_its_use(card: Action, rest: Request, outlook: Outlook) -> Iterator[Meaning]:
    """`knight on the 6 ore` also moves the robber, and `road building on b2.3` builds."""
    after = outlook.after((card,))
    if card.type == "play_knight":
        uses = move_figure(rest, after)
    else:
        piece = () if rest.words.has("piece") else (rest.words[0].tagged(piece="road", free=""),)
        uses = build(rest.with_words(Words([*piece, *rest.words])), after)
    for use in uses:
        yield use._replace(options=[(card, *option) for option in use.options]).noting("used_at_once")
