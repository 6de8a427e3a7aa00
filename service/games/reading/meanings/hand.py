"""Choosing cards: a discard, gold, and development cards."""

from rules import RESOURCES, Cards
from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from rules.state.cards import NO_CARDS
from service.games.reading.meanings.bundles import Item, cards_of, items_in, stray_numbers
from service.games.reading.meanings.sides import without_replaced
from service.games.reading.outlook import NO_MEANING, Meaning, Outlook, one_of
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words

_MOST_BOUGHT = 5
_PLENTY_TAKES = 2
_VERBS = ("keep", "need", "discard", "give", "outgoing", "except")


def discard(request: Request, outlook: Outlook) -> Meaning:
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
    fitting = [cards for cards in dict.fromkeys(readings) if cards.total == owed and min(cards) >= 0]
    payable = [cards for cards in fitting if hand.covers(cards)]
    if payable:
        may_be_kept = (
            bool(request.words.unknown)
            or request.words.has("have", "incoming", "direction")
            or (request.words.has("get") and request.words.has("i"))
        ) and not request.words.has(*_VERBS)
        if may_be_kept and hand.total == 2 * owed:
            payable.append(hand.minus(payable[0]))
        return one_of([outlook.action("discard", cards) for cards in payable], is_sure=not may_be_kept)
    if dropped and not kept and request.words.has("discard") and all(item.amount for item in dropped):
        return one_of([outlook.action("discard", readings[0])])  # the rules say what is wrong with it
    return NO_MEANING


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


def gold(request: Request, outlook: Outlook) -> Meaning:
    owed = outlook.state.owed(GOLD_CHOICE, outlook.seat)
    return _taken("gold", request.words, owed, outlook)


def _taken(form: str, words: Words, owed: int, outlook: Outlook) -> Meaning:
    items = list(items_in(without_replaced(words)))
    if owed == 1:
        items = list({item.resource: item for item in items}.values())  # one card may be named twice
    cards = cards_of(items)
    if len(items) == 1 and items[0].amount is None:
        cards = Cards.of(items[0].resource, owed)
    if cards.total == owed:
        return one_of([outlook.action(form, cards)], is_sure=not words.has("except"))
    if cards.total < owed and owed - cards.total == 1:
        return one_of([outlook.action(form, cards.plus(Cards.of(each))) for each in RESOURCES], is_sure=False)
    return one_of([outlook.action(form, Cards.of(item.resource, owed)) for item in items], is_sure=False)


def buy(request: Request, outlook: Outlook) -> Meaning:
    words = request.words
    counts = [int(number) for number in words.values("number")] or [1]
    if len(counts) > 1 or not 1 <= counts[0] <= _MOST_BOUGHT:
        return one_of([outlook.action("buy_card")], is_sure=False)
    is_vague = words.has("all", "development") or (words.has("plural") and not words.has("number"))
    return Meaning([(outlook.action("buy_card"),) * counts[0]], not is_vague)


def play_card(request: Request, outlook: Outlook) -> Meaning:
    words = request.words
    held = [card for card in dict.fromkeys(outlook.state.development[outlook.seat]) if card != "point"]
    cards = words.values("development") or (["roads"] if words.has("free") and words.has("piece") else held)
    meanings = [_played(card, words, outlook) for card in cards]
    is_sure = all(meaning.is_sure for meaning in meanings) and words.has("development", "free")
    is_held = set(cards) <= set(held) or words.has("play")
    return Meaning([option for meaning in meanings for option in meaning.options], is_sure and is_held)


def _played(card: str, words: Words, outlook: Outlook) -> Meaning:
    if card == "plenty":
        return _taken("play_plenty", words, _PLENTY_TAKES, outlook)
    if card == "monopoly":
        resources = words.values("resource") or RESOURCES
        return one_of([outlook.action("play_monopoly", each) for each in resources], is_sure=not stray_numbers(words))
    return one_of([outlook.action(f"play_{card}")]) if card in ("knight", "roads") else NO_MEANING


def kept_on_a_seven(words: Words) -> Cards:
    return cards_of(items_in(words)) if words.has("keep") else NO_CARDS
