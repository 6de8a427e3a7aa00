"""A trade: with the bank, an offer to people, or an answer to theirs."""

from rules import RESOURCES, Action, Cards
from rules.state.table import Offer
from service.games.reading.meanings.bundles import Item, cards_of, items_in, stray_numbers
from service.games.reading.meanings.sides import Sides, sides_of
from service.games.reading.outlook import NO_MEANING, Meaning, Outlook, one_of
from service.games.reading.sentences.cues import VERBS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tokens import Words


def trade(request: Request, outlook: Outlook) -> Meaning:
    words = request.words
    sides = sides_of(request.clauses)
    if added := _with_more_asked(words, outlook):
        return added
    if sides is None:
        return _either_way(request, outlook)
    is_with_bank = words.has("bank", "harbour") or (words.has("ratio") and not words.has("seat", "anyone", "offer"))
    if outlook.offers and not is_with_bank and (meaning := _answer_to_offer(request, sides, outlook)):
        return meaning
    if not (sides.give and sides.get):
        if len(words.values("resource")) == 2:
            return _either_way(request, outlook)
        return _one_sided(sides, words, outlook) if is_with_bank and not words.has("would") else NO_MEANING
    is_sure = not stray_numbers(words) and (outlook.knows_hand or not any(item.is_all for item in sides.give))
    with_bank = _with_bank(sides, words, outlook)
    offers = _offers(request, cards_of(sides.give, outlook.hand), cards_of(sides.get), outlook)
    is_sure &= _is_direction_clear(request, sides)
    is_sure &= not {item.resource for item in sides.give} & {item.resource for item in sides.get}
    if is_with_bank:
        is_sure &= all(item.amount for item in sides.give) or outlook.hand.covers(with_bank.args[0])
        return one_of([with_bank], is_sure=is_sure and not words.has("seat", "anyone"))
    is_to_people = words.has("seat", "anyone", "who", "you", "your", "offer", "asked", "suggest")
    if is_to_people or outlook.state.active != outlook.seat:
        return one_of(offers, is_sure=is_sure)
    give, get = with_bank.args
    is_counted = any(item.amount or item.is_all for item in [*sides.give, *sides.get[:0]])
    is_at_rate = _lots(give, outlook) == get.total
    if not is_counted and not (is_at_rate and any((item.amount or 0) > 2 for item in sides.get)):
        is_bargaining = sides.is_said and not words.has("trade")
        return one_of(offers if is_bargaining else [with_bank, *offers], is_sure=is_sure)
    if not is_at_rate:
        return one_of(offers, is_sure=is_sure)
    is_plainly_bank = give.total > 2 * get.total and words.has("trade", "buy", "get", "need", "make")
    return one_of([with_bank] if is_plainly_bank else [with_bank, *offers], is_sure=is_sure)


def _is_direction_clear(request: Request, sides: Sides) -> bool:
    words = request.words
    if any(token.is_guess and token.has(*VERBS) for token in words) or (words.has("with") and len(sides.get) > 1):
        return False
    if words.has("who", "anyone") and words.has("outgoing") and not words.has("i", "to", "offer"):
        return not words.has("asked") or len(request.clauses) > 1
    if words[0].has("me") and words.has("for"):
        return False
    if words.has("me") and words.has("outgoing") and len(request.clauses) == 1 and not words.has("from"):
        return False
    return sides.is_said or not (words.has("me", "who") or words.unknown)


def _either_way(request: Request, outlook: Outlook) -> Meaning:
    """Two resources, and no telling which is given."""
    items = list({item.resource: item for item in items_in(request.words)}.values())
    if len(items) != 2:
        return NO_MEANING
    ways = [(items[:1], items[1:]), (items[1:], items[:1])]
    if request.words.has("bank", "ratio", "harbour"):
        trades = [_with_bank(Sides(*way, True), request.words, outlook) for way in ways]
        paid = [
            each for each, way in zip(trades, ways, strict=True) if (way[0][0].amount or 0) > (way[1][0].amount or 1)
        ]
        return one_of(paid or trades, is_sure=bool(paid) and not stray_numbers(request.words))
    return one_of(
        [each for way in ways for each in _offers(request, cards_of(way[0]), cards_of(way[1]), outlook)], is_sure=False
    )


def _with_more_asked(words: Words, outlook: Outlook) -> Meaning | None:
    """`Add a brick to the sheep, and the ore is yours.`"""
    if len(outlook.offers) != 1 or not words.has("more", "build") or words.has("instead", "bank", "rather"):
        return None
    [offer] = outlook.offers
    added = [item for item in items_in(words) if item.resource not in _resources(offer)]
    if len(added) != 1 or len(words.values("resource")) < 2 or not words.has("to"):
        return None
    return one_of([outlook.action("offer", offer.get, offer.give.plus(cards_of(added)), offer.maker)])


def _lots(give: Cards, outlook: Outlook) -> float:
    rates = outlook.state.rates(outlook.seat)
    return sum(amount / rates.amount(resource) for resource, amount in give.items())


def _with_bank(sides: Sides, words: Words, outlook: Outlook) -> Action:
    give, get = sides.give, sides.get
    if _lots(cards_of(get), outlook) == cards_of(give).total:  # "a brick for 4 sheep"
        give, get = get, give
    rates = outlook.state.rates(outlook.seat)
    lots = cards_of(get).total if len(give) == 1 else 1
    paid = [item._replace(amount=item.amount or lots * rates.amount(item.resource)) for item in give]
    cards = cards_of(paid, outlook.hand)
    if len(get) == 1 and get[0].amount is None:
        get = [get[0]._replace(amount=max(1, int(_lots(cards, outlook))))]
    return outlook.action("trade", cards, cards_of(get))


def _one_sided(sides: Sides, words: Words, outlook: Outlook) -> Meaning:
    """`a brick from the bank`: the trades that would get it."""
    named = {item.resource for item in [*sides.give, *sides.get]}
    is_wanted = bool(sides.get) or not any((item.amount or 0) > 1 for item in sides.give)
    if harbours := [each for each in words.values("harbour") if each]:
        paid = [Item(harbours[0], None, False, 0)]
        return one_of([_with_bank(Sides(paid, sides.get or sides.give, True), words, outlook)], is_sure=bool(sides.get))
    rates = outlook.state.rates(outlook.seat)
    cheap = [resource for resource in RESOURCES if words.values("ratio") == ["2"] and rates.amount(resource) == 2]
    if len(cheap) == 1 and len(named) == 1 and cheap[0] not in named:
        return one_of([outlook.action("trade", Cards.of(cheap[0], 2), Cards.of(*named))])
    trades = [each for each in outlook.choices("trade") if not named or each.args[is_wanted].items()[0][0] in named]
    return one_of(trades, is_sure=False)


def _offers(request: Request, give: Cards, get: Cards, outlook: Outlook) -> list[Action]:
    state, words = outlook.state, request.words
    others: list[str | None] = [*state.seats_after(outlook.seat)]
    named: list[str | None] = [*words.values("seat")]
    if not named and state.active != outlook.seat:
        named = [state.active]
    elif not named and request.addressee and not words.has("anyone", "who"):
        is_near = any(sentence.words.has("seat") for sentence in request.sentences)
        is_addressed = is_near or words.has("you", "your", "incoming", "asked")
        named = [request.addressee] if is_addressed else [request.addressee, None]
    elif not named and not words.has("anyone", "who") and (seats := request.sentences[0].words.values("seat")):
        named = [seats[0], None]
    if SOMEONE in named:
        named = [state.active] if state.active != outlook.seat else others
    elif len(named) > 1 and set(named) == set(others):
        named = []
    return [outlook.action("offer", give, get, seat) for seat in named or [None]]


def _answer_to_offer(request: Request, sides: Sides, outlook: Outlook) -> Meaning | None:
    """`I'll take the sheep`, `I need my ore`, `make it 2 sheep`. None if it is a trade of its own."""
    words = request.words
    seats = words.values("seat") or [seat for seat in [request.addressee] if seat and seat != SOMEONE]
    offers = [offer for offer in outlook.offers if not seats or offer.maker in seats or SOMEONE in seats]
    named = set(words.values("resource"))
    touched = [offer for offer in offers if named & set(_resources(offer))]
    offers = [offer for offer in touched if named <= set(_resources(offer))] or touched or offers
    if len(offers) != 1 or (sides.give and sides.get and not touched):
        return None
    offer = offers[0]
    is_asked_for = bool(named) and all(offer.get.amount(resource) for resource in named)
    if is_asked_for and words.has("keep", "need", "myself") and not words.has("you", "asked", "if"):
        return one_of([outlook.action("decline", offer.number)])
    give, get = _terms(sides, words, offer)
    if (give, get) == (offer.get, offer.give):
        is_agreed = words.has("get", "give", "incoming", "outgoing", "accept", "yes", "ok", "choose", "trade")
        is_agreed |= any(sentence.words.has("yes", "accept") for sentence in request.sentences)
        is_clear = is_agreed and bool(named) and not words.unknown and not words.has("asked", "if", "more", "always")
        return one_of([outlook.action("accept", offer.number)], is_sure=is_clear)
    if (get, give) == (offer.get, offer.give):  # more likely the offer itself, told the other way round
        turned = outlook.action("offer", give, get, None if outlook.state.active == outlook.seat else offer.maker)
        return one_of([outlook.action("accept", offer.number), turned], is_sure=False)
    if outlook.state.active == outlook.seat and sides.give and sides.get and not seats:
        return None
    if any(give.amount(resource) and get.amount(resource) for resource in RESOURCES):
        return NO_MEANING
    is_whole = bool(sides.give and sides.get)
    is_swapped = any(offer.give.amount(each) for each, _ in give.items()) or any(
        offer.get.amount(each) for each, _ in get.items()
    )
    said = {resource for sentence in request.sentences for resource in sentence.words.values("resource")}
    if is_swapped or (not is_whole and (said - named or len(named) > 1) and words.has("rather")):
        ways = [(give, get), (get, give)] if is_whole else [(give, get), (get, offer.give)]
        return one_of([outlook.action("offer", *way, offer.maker) for way in ways], is_sure=False)
    is_bargaining = words.has("more", "also", "number", "rather", "suggest", "if", "asked", "instead", "only", "for")
    is_bargaining &= len(named) < 2 or len(request.clauses) > 1
    is_sure = (is_whole or is_bargaining) and (not named or not stray_numbers(words))
    return one_of([outlook.action("offer", give, get, offer.maker)], is_sure=is_sure)


def _resources(offer: Offer) -> list[str]:
    return [resource for resource, _ in offer.give.plus(offer.get).items()]


def _terms(sides: Sides, words: Words, offer: Offer) -> tuple[Cards, Cards]:
    """What the writer would give and get. What they do not say stays as it was offered."""
    give, get = sides.give, sides.get
    if not give and not get and len(offer.give.items()) == 1 and words.has("number"):  # "make it two"
        get = [Item(offer.give.items()[0][0], int(words.values("number")[0]), False, 0)]
    both = [*give, *get] if not (give and get) else []
    if any(offer.get.amount(item.resource) for item in both) and any(offer.give.amount(item.resource) for item in both):
        give = [item for item in both if offer.get.amount(item.resource)]  # "two wool and the ore is yours"
        get = [item for item in both if item not in give]
    is_backwards = any(offer.give.amount(item.resource) for item in give) or any(
        offer.get.amount(item.resource) for item in get
    )
    if is_backwards and (not sides.is_said or not (give and get)):
        give, get = get, give
    elif give and not get and not sides.is_said and not any(offer.get.amount(item.resource) for item in give):
        give, get = [], give
    paid, wanted = _as_offered(give, offer.get), _as_offered(get, offer.give)
    is_more = bool(get) and (words.has("more") or (words.has("also") and not give))
    if is_more and (len(get) == 1 and (cards_of(get).total == 1 or not offer.give.amount(get[0].resource) or not give)):
        wanted = offer.give.plus(cards_of(get))
    return paid, wanted


def _as_offered(items: list[Item], offered: Cards) -> Cards:
    if not items:
        return offered
    return cards_of(
        item._replace(
            amount=item.amount or (offered.amount(item.resource) if len(items) == 1 else 0) or 1, is_all=False
        )
        for item in items
    )
