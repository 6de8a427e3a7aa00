"""The ways to split the cards of a trade into those that the writer gives and those that they get."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from service.games.reading.meanings.bundles import Item, items_in, stray_numbers
from service.games.reading.meanings.meaning import Evidence, those_true
from service.games.reading.outlook import Outlook
from service.games.reading.sentences.clauses import Clause
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Token, Words

GIVEN, TAKEN, ASIDE = "given", "taken", "aside"
_MOST_KINDS = 4
_MOST_CARDS = 19
_VERBS = ("give", "get", "need", "buy", "outgoing", "incoming", "have", "spare", "offer", "trade", "choose", "keep")
_PEOPLE = ("i", "me", "you", "seat", "anyone", "who", "he", "bank")
_LEADS = ("for", "to", "at", "with", "from", "my", "your", "owner", "own", "instead")
_PART_OF_AN_ITEM = ("number", "article", "the", "plain", "of")


class Sides(NamedTuple):
    give: list[Item]
    get: list[Item]
    strays: list[int]  # numbers that count nothing
    evidence: tuple[Evidence, ...]
    notes: tuple[str, ...]


def ways_to_split(request: Request, outlook: Outlook) -> Iterator[Sides]:
    words = request.paused_words
    mentions = list(items_in(words))
    items = _once(mentions)
    if len(items) > _MOST_KINDS:
        return
    features = list(_features(mentions, request, outlook))
    strays = [number for number in stray_numbers(words) if 0 < number <= _MOST_CARDS]
    counted = [item.resource for item in mentions if item.amount]
    notes = (f"kinds:{len(items)}", *those_true(counted_twice=len(set(counted)) < len(counted)))
    for roles in product((GIVEN, TAKEN, ASIDE), repeat=len(items)):
        if roles.count(ASIDE) > 1:
            continue
        role_of = {item.resource: role for item, role in zip(items, roles, strict=True)}
        evidence = tuple(Evidence(role_of[item.resource], own) for item, own in zip(mentions, features, strict=True))
        order = "order:" + ">".join(role for at, role in enumerate(roles) if not at or roles[at - 1] != role)
        for recounted, left, how in _countings(items, strays):
            give, get = ([item for item in recounted if role_of[item.resource] == role] for role in (GIVEN, TAKEN))
            yield Sides(give, get, left, evidence, (*notes, order, *how))


def _once(mentions: Sequence[Item]) -> list[Item]:
    """`I need brick. Who gives me a brick?` names one card."""
    best: dict[str, Item] = {}
    for item in mentions:
        if item.resource not in best or item.amount is not None:
            best[item.resource] = item
    return list(best.values())


def _countings(items: list[Item], strays: list[int]) -> Iterator[tuple[list[Item], list[int], tuple[str, ...]]]:
    """In `I have lots of sheep, take two for a brick` a number stands apart from what it counts."""
    yield items, strays, ()
    for uncounted in (item for item in items if len(strays) == 1 and item.amount is None):
        is_first = uncounted is items[0]
        recounted = [item._replace(amount=strays[0]) if item is uncounted else item for item in items]
        yield recounted, [], ("counted_apart", f"counted_apart:{'first' if is_first else 'later'}")


def _features(mentions: Sequence[Item], request: Request, outlook: Outlook) -> Iterator[tuple[str, ...]]:
    """For each mention, what its neighbours say of the way that it goes."""
    language, start = outlook.situation.language, 0
    phrase: list[Token] = []  # the clause, and those before it of which it only continues a list
    for clause in request.clauses:
        is_listed = clause.joint in ("and", "pause") and not clause.words.has(*_VERBS, "i", "you", "me")
        phrase = [*phrase, *clause.words] if is_listed else list(clause.words)
        end = start + len(clause.words)
        for number, item in enumerate(mentions):
            if start <= item.at < end:
                rank = "only" if len(mentions) == 1 else "first" if not number else "later"
                at = len(phrase) - (end - item.at)
                yield (*_in_its_phrase(Words(phrase), at, rank, clause, language), *_in_the_game(item, rank, outlook))
        start = end + 1


def _in_its_phrase(words: Words, at: int, rank: str, clause: Clause, language: str) -> Iterator[str]:
    before, after = Words(words[:at]), Words(words[at + 1 :])
    near = Words(before.without(*_PART_OF_AN_ITEM)[-2:])
    lead = next((kind for token in reversed(near) for kind in _LEADS if token.has(kind)), "-")
    lead = "-" if near and near[-1].has("resource") else lead
    is_price = "past_for" if before.has("for") else "before_for" if after.has("for") else "no_for"
    verb = next(reversed(before.having(*_VERBS)), None) or next(iter(after.having(*_VERBS)), None)
    action = "+".join(kind for kind in _VERBS if verb.has(kind)) if verb else "-"
    people = "+".join(kind for kind in _PEOPLE if words.has(kind)) or "-"
    subject = next((token.kind for token in reversed(before) if token.has(*_PEOPLE)), "-")
    yield from ("any", f"lead:{lead}", f"{lead}|{rank}", f"{is_price}|{rank}", f"{clause.mood.name}|{is_price}")
    yield from (f"{action}|{is_price}", f"{action}|{lead}", f"{action}|{rank}", f"{action}|{is_price}|{people}")
    yield from (f"{action}|{is_price}|by:{subject}", f"{action}|{is_price}|{clause.mood.name}", f"{people}|{is_price}")
    yield from (f"by:{subject}|{is_price}", f"{action}|{lead}|{rank}|by:{subject}", f"joint:{clause.joint}|{rank}")
    yield from (f"{kind}|{is_price}" for kind in sorted(words.kinds))
    yield from (f"{language}:{token.stem}|{is_price}" for token in words if token.stem)
    for name, tokens in (("before", near[-1:]), ("two_before", near[-2:-1]), ("after", after[:1])):
        yield from (f"{name}:{token.kind}" for token in tokens)
        yield from (f"{language}:{name}:{token.stem}" for token in tokens if token.stem)
    yield "then:" + ">".join(token.kind for token in after[:2])


def _in_the_game(item: Item, rank: str, outlook: Outlook) -> Iterator[str]:
    is_at_rate = item.amount == outlook.state.rates(outlook.seat).amount(item.resource)
    yield f"amount:{'rate' if is_at_rate else min(item.amount or 0, 2)}|{rank}"
    yield from those_true(
        is_offered=any(offer.give.amount(item.resource) for offer in outlook.offers),
        is_asked_for=any(offer.get.amount(item.resource) for offer in outlook.offers),
    )
