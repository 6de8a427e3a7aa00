"""A trade: with the bank, an offer to people, a post, or an answer to an offer."""

from collections.abc import Iterator, Sequence

from rules import Action, Cards
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.state.table import Offer
from service.games.reading.meanings.bundles import Item, cards_of
from service.games.reading.meanings.meaning import Meaning, each_alone, those_true
from service.games.reading.meanings.sides import Sides, ways_to_split
from service.games.reading.outlook import WAITING, Outlook
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE

_BANK = ("bank", "harbour", "ratio")


def trade(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.words
    if outlook.stage not in (AFTER_ROLL, BEFORE_ROLL, WAITING):
        return
    is_haggling = bool(outlook.offers) and words.has("resource", "number", "more")
    if len(words.values("resource")) < 2 and not is_haggling and not (words.has(*_BANK) and words.has("resource")):
        return
    for sides in ways_to_split(request, outlook):
        rests_on_hand = not outlook.knows_hand and any(item.is_all for item in sides.give)
        for meaning in _trades(sides, request, outlook):
            is_guess = meaning.is_guess or rests_on_hand
            yield meaning._replace(evidence=sides.evidence, is_guess=is_guess).noting(*sides.notes)


def _trades(sides: Sides, request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.words
    if sides.give and sides.get:
        yield from _with_bank(sides, request, outlook)
        give, get = cards_of(sides.give, outlook.hand), cards_of(sides.get)
        shape = (_shape(sides, request, outlook), *those_true(bank_named=words.has(*_BANK), stray_number=sides.strays))
        if not any((offer.get, offer.give) == (give, get) for offer in outlook.offers):
            yield from (offer.noting(*shape) for offer in _offers(give, get, request, outlook))
        if outlook.stage == WAITING or words.has("standing", "auto", "always", "whenever"):
            yield Meaning(outlook.commands(f"post {give.spelled()} for {get.spelled()}"), ("post",), shape)
    elif words.has(*_BANK) and len(sides.give) + len(sides.get) == 1:
        yield _one_sided(sides, request, outlook)
    seats = [seat for seat in words.values("seat") if seat != SOMEONE]
    for offer in outlook.offers:
        if not seats or offer.maker in seats:
            yield from _answers(offer, sides, request, outlook)


def _lots(give: Cards, outlook: Outlook) -> float:
    rates = outlook.state.rates(outlook.seat)
    return sum(amount / rates.amount(resource) for resource, amount in give.items())


def _shape(sides: Sides, request: Request, outlook: Outlook) -> str:
    """What its counts say: at the bank's rate, it is seldom an offer."""
    if not any(item.amount or item.is_all for item in sides.give):
        return "uncounted" if not any(item.amount for item in sides.get) else "price_uncounted"
    give, get = cards_of(sides.give, outlook.hand), cards_of(sides.get)
    if _lots(give, outlook) == get.total:
        is_named = request.words.has(*_BANK)
        return "at_low_rate" if give.total == 2 * get.total and not is_named else "at_rate"
    if _lots(get, outlook) == give.total:
        return "at_rate_backwards"
    return "even" if give.total == get.total else "generous" if give.total > get.total else "greedy"


def _with_bank(sides: Sides, request: Request, outlook: Outlook) -> Iterator[Meaning]:
    rates, get = outlook.state.rates(outlook.seat), sides.get
    lots = cards_of(get).total if len(sides.give) == 1 else 1
    paid = [item._replace(amount=item.amount or lots * rates.amount(item.resource)) for item in sides.give]
    give = cards_of(paid, outlook.hand)
    if len(get) == 1 and get[0].amount is None:
        get = [get[0]._replace(amount=max(1, int(_lots(give, outlook))))]
    is_at_rate = _lots(give, outlook) == cards_of(get).total
    if is_at_rate or request.words.has(*_BANK):  # the rules explain a wrong rate
        strays = [number for number in sides.strays if number not in (give.total, *rates)]
        notes = (f"bank:{_shape(sides, request, outlook)}", *those_true(off_rate=not is_at_rate, stray_number=strays))
        notes += those_true(bank_named=request.words.has(*_BANK))
        action = outlook.action("trade", give, cards_of(get))
        is_twice = request.words.has("twice") and is_at_rate
        yield Meaning([(action,)], ("bank",), notes, is_guess=is_twice and cards_of(get).total == 1)
        if is_twice:
            yield Meaning([(action, action)], ("bank",), (*notes, "twice"))


def _one_sided(sides: Sides, request: Request, outlook: Outlook) -> Meaning:
    """`a brick from the bank`: the trades that would get it."""
    [item], words = [*sides.give, *sides.get], request.words
    rates = outlook.state.rates(outlook.seat)
    cheap = [each for each, rate in rates.items() if rate == 2 and each != item.resource]
    if sides.get and words.has("harbour", "ratio") and len(cheap) == 1 and words.values("ratio") in ([], ["2"]):
        amount = item.amount or 1
        action = outlook.action("trade", Cards.of(cheap[0], 2 * amount), Cards.of(item.resource, amount))
        return Meaning([(action,)], ("bank",), ("by_harbour",), is_guess=not words.has("ratio"))
    trades = [each for each in outlook.choices("trade") if each.args[bool(sides.get)].amount(item.resource)]
    return Meaning(each_alone(trades), ("bank",), ("one_sided",), is_guess=True)


def _offers(give: Cards, get: Cards, request: Request, outlook: Outlook) -> Iterator[Meaning]:
    state, named = outlook.state, request.words.values("seat")

    def to(seats: Sequence[str | None], *roles: str) -> Meaning:
        return Meaning(each_alone(outlook.action("offer", give, get, seat) for seat in seats), ("offer", *roles))

    if state.active != outlook.seat:
        yield to([state.active], "out_of_turn")._replace(is_guess=bool(set(named) - {state.active, SOMEONE}))
        return
    yield to([None], "to_all").noting(*those_true(name_left_out=len(named) == 1, addressee_left_out=request.addressee))
    if named:
        yield to(state.seats_after(outlook.seat) if SOMEONE in named else named, "to_one")
    elif request.addressee:
        seats = state.seats_after(outlook.seat) if request.addressee == SOMEONE else [request.addressee]
        yield to(seats, "to_one", "addressed")


def _answers(offer: Offer, sides: Sides, request: Request, outlook: Outlook) -> Iterator[Meaning]:
    """`I'll take the sheep`, `make it 2 sheep`, `add a brick`. What is not said stays as it was offered."""
    give, get = _as_offered(sides.give, offer.get), _as_offered(sides.get, offer.give)
    said = "+".join(those_true(give=sides.give, get=sides.get)) or "neither"
    is_touched = any(offer.give.plus(offer.get).amount(each) for each in request.words.values("resource"))
    notes = (f"said:{said}", *those_true(untouched=not is_touched, another_open=len(outlook.offers) > 1))
    counted = (*notes, *those_true(stray_number=sides.strays))

    def counter(give: Cards, get: Cards, *how: str) -> Iterator[Meaning]:
        if not any(get.amount(resource) for resource, _ in give.items()):
            action: Action = outlook.action("offer", give, get, offer.maker)
            yield Meaning([(action,)], ("offer", "counter", *how), notes if "recounted" in how else counted)

    if (give, get) != (offer.get, offer.give):
        yield from counter(give, get)
    elif sides.give or sides.get:
        yield Meaning([(outlook.action("accept", offer.number),)], ("yes", "accept"), (*counted, "same_terms"))
    if request.words.has("more", "also", "build", "with") and len(offer.give.items()) == 1:
        added = [item for item in sides.get if len(sides.get) == 1 or not offer.give.amount(item.resource)]
        extra = cards_of(added) if added else Cards.of(offer.give.items()[0][0])
        yield from counter(give, offer.give.plus(extra), "added")
    if not sides.get and len(sides.strays) == len(offer.give.items()) == 1:  # "make it two"
        yield from counter(give, Cards.of(offer.give.items()[0][0], sides.strays[0]), "recounted")


def _as_offered(items: Sequence[Item], offered: Cards) -> Cards:
    if not items:
        return offered
    unsaid = (offered.amount(items[0].resource) if len(items) == 1 else 0) or 1
    return cards_of(item._replace(amount=item.amount or unsaid, is_all=False) for item in items)
