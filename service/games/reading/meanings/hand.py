"""Choosing cards: a discard, and those taken from the bank."""

from collections.abc import Iterator

from rules import RESOURCES, Cards
from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from service.games.reading.meanings.bundles import Item, cards_of, items_in, stray_numbers
from service.games.reading.meanings.meaning import Meaning, each_alone, those_true
from service.games.reading.outlook import Outlook
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words

_VERBS = ("keep", "need", "discard", "give", "outgoing", "except")


def discard(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    if outlook.stage != DISCARD or not request.words.has("resource", "each"):
        return
    hand, owed = outlook.hand, outlook.state.owed(DISCARD, outlook.seat)
    dropped, kept, rest = _dropped_and_kept(request, hand)
    if dropped:
        readings = [cards_of(dropped, hand), cards_of(dropped, hand, unsaid_is_all=True)]
        if rest:
            readings = [each.plus(Cards.of(rest, max(0, owed - each.total))) for each in readings[:1]]
        if kept and readings[0].total > owed:  # "all the sheep but one"
            readings = [readings[0].minus(cards_of(kept, hand))]
    else:
        readings = [hand.minus(cards_of(kept, hand, unsaid_is_all=is_all)) for is_all in (True, False)] if kept else []
    payable = [each for each in dict.fromkeys(readings) if each.total == owed and min(each) >= 0 and hand.covers(each)]
    said, opposite = ("dropped", "kept") if dropped else ("kept", "dropped")
    notes = those_true(both_said=dropped and kept)
    yield Meaning(each_alone(outlook.action("discard", cards) for cards in payable), (said,), notes)
    if payable and hand.total == 2 * owed:
        yield Meaning([(outlook.action("discard", hand.minus(payable[0])),)], (opposite,), (*notes, "opposite"))
    is_plain = request.words.has("discard") and not request.words.unknown and all(item.amount for item in dropped)
    if not payable and dropped and not kept and is_plain:  # the rules say what is wrong with it
        yield Meaning([(outlook.action("discard", readings[0]),)], (said,), ("miscounted",))


def _dropped_and_kept(request: Request, hand: Cards) -> tuple[list[Item], list[Item], str | None]:
    """And the resource that makes up the rest, if one is named."""
    sides: dict[bool, list[Item]] = {False: [], True: []}
    rest, each = None, 0
    is_kept = False
    first = next((clause.words for clause in request.clauses if clause.words.has(*_VERBS)), None)
    if first and first is not request.clauses[0].words:  # the verb may come after the cards
        order = first.having("resource", *_VERBS)
        is_kept = order[0].has("resource") and order.has("keep", "need")
    for clause in request.clauses:
        words = clause.words
        is_exception = clause.joint == "but" and not any(sides.values()) and request.clauses[0].words.has("all")
        is_kept = not is_kept if is_exception else _keeps(words, was_kept=is_kept)
        items = list(items_in(words))
        if each and items and all(item.amount is None for item in items):
            items = [item._replace(amount=each) for item in items]
        elif words.has("each"):
            each = count = int(next(iter(words.values("number")), "1"))
            named = [item.resource for item in items] or [resource for resource, _ in hand.items()]
            items = [Item(resource, count, False, 0) for resource in named]
        if words.has("rest") and len(items) == 1 and not is_kept:
            rest = items[0].resource
        else:
            sides[is_kept] += items
    last = request.clauses[-1].words
    is_rest_dropped = last.has("rest", "other_one") and last.has("discard", "give") and not last.has("resource")
    if is_rest_dropped and not sides[True]:
        return [], sides[False], None
    return sides[False], sides[True], rest


def _keeps(words: Words, *, was_kept: bool) -> bool:
    if words.has("except"):
        return not was_kept
    if words.has("keep", "need"):
        return True
    return was_kept and not words.has("discard", "give", "get", "outgoing", "rest")


def gold(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    if outlook.stage == GOLD_CHOICE and request.words.has("resource"):
        yield from taken("gold", request, outlook.state.owed(GOLD_CHOICE, outlook.seat), outlook)


def taken(form: str, request: Request, owed: int, outlook: Outlook) -> Iterator[Meaning]:
    items = list(items_in(request.paused_words))
    if owed == 1:
        items = list({item.resource: item for item in items}.values())  # one card may be named twice
    cards = cards_of(items)
    if len(items) == 1 and items[0].amount is None:
        cards = Cards.of(items[0].resource, owed)
    elif len({item.resource for item in items}) == 1 and request.words.has("twice", "both"):
        cards = Cards.of(items[0].resource, 2)
    if cards.total == owed:
        yield Meaning([(outlook.action(form, cards),)], notes=those_true(stray_number=stray_numbers(request.words)))
    elif owed - cards.total == 1:
        fillings = [cards.plus(Cards.of(each)) for each in RESOURCES]
        yield Meaning(each_alone(outlook.action(form, each) for each in fillings), notes=("one_short",))
    else:
        kinds = [Cards.of(each, owed) for each in dict.fromkeys(item.resource for item in items) or RESOURCES]
        yield Meaning(each_alone(outlook.action(form, each) for each in kinds), is_guess=True)
