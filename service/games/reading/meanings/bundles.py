"""Amounts of resources, as people write them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules import Cards
from rules.state.cards import NO_CARDS
from service.games.reading.words.tokens import Token

_BETWEEN = (
    "plain",
    "the",
    "my",
    "your",
    "of",
    "from",
    "more",
    "spare",
    "this",
    "card",
    "good",
    "owner",
    "only",
    "also",
)


class Item(NamedTuple):
    resource: str
    amount: int | None  # None if it is not said
    is_all: bool
    at: int  # its position among the words


def items_in(words: Sequence[Token]) -> Iterator[Item]:
    """`2 wood`, `wood x2`, `a wood`, `all my wood`; and `wood 2 wool 1` if every number follows."""
    counted = [token for token in words if token.has("number", "resource")]
    do_numbers_follow = bool(counted) and counted[0].has("resource") and counted[-1].has("number")
    for at, token in enumerate(words):
        if not token.has("resource"):
            continue
        following = words[at + 1] if at + 1 < len(words) else token
        if following.has("number") and (do_numbers_follow or following.cues.get("times") == "after"):
            yield Item(token.cues["resource"], int(following.cues["number"]), False, at)
        else:
            yield _with_count_before(words, at, do_numbers_follow)


def _with_count_before(words: Sequence[Token], at: int, do_numbers_follow: bool) -> Item:
    resource, count = words[at].cues["resource"], None
    for back in range(at - 1, max(-1, at - 6), -1):
        token = words[back]
        is_taken = back > 0 and words[back - 1].has("resource") and token.cues.get("times") == "after"
        if (
            token.has("number")
            and not is_taken
            and not (do_numbers_follow and back and words[back - 1].has("resource"))
        ):
            return Item(resource, int(token.cues["number"]), False, at)
        if token.has("both") and not count:
            return Item(resource, 2, False, at)
        if token.has("all"):
            return Item(resource, None, True, at)
        if token.has("article"):
            count = 1
        elif token.cues and not token.has(*_BETWEEN, "ordinal"):
            break
    return Item(resource, count, False, at)


def cards_of(items: Iterable[Item], hand: Cards = NO_CARDS, *, unsaid_is_all: bool = False) -> Cards:
    cards = NO_CARDS
    for item in items:
        is_all = item.is_all or (item.amount is None and unsaid_is_all)
        count = 1 if item.amount is None else item.amount
        cards = cards.plus(Cards.of(item.resource, hand.amount(item.resource) if is_all else count))
    return cards


def stray_numbers(words: Sequence[Token]) -> list[int]:
    """Those that count nothing. `one` is left out, since it is also a pronoun."""
    numbers = sorted(int(token.cues["number"]) for token in words if token.has("number"))
    for item in items_in(words):
        if item.amount in numbers:
            numbers.remove(item.amount)
    return [number for number in numbers if number != 1]
