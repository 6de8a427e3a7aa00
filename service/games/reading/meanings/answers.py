"""Yes, no and letters: answers to what a mail asked."""

from dataclasses import replace

from rules.state.table import Offer
from service.games.reading.outlook import NO_MEANING, NOTHING_TO_DO, Meaning, Outlook, one_of
from service.games.reading.sentences.clauses import Clause
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tokens import Words

_YES = ("yes", "ok", "accept", "join", "get", "choose", "good", "make", "trade", "please")
_NO = ("no", "decline", "refuse", "neither")
_SELECTORS = ("seat", "ordinal", "number", "both", "all", "neither", "resource", "offer", "trade")


def answer(request: Request, outlook: Outlook) -> Meaning:
    words, situation = request.words, outlook.situation
    if words.has("withdraw"):
        return _withdraw(words, outlook)
    if (
        not words.has(*_YES, *_NO) and (words.unknown or not words.has(*_SELECTORS)) and not outlook.is_open("roll")
    ):  # it may be either
        either = [
            replace(
                request, clauses=[Clause(Words([words[0].tagged(**{kind: ""}), *words.having(*_SELECTORS)]), "start")]
            )
            for kind in ("yes", "no")
        ]
        return Meaning([option for each in either for option in answer(each, outlook).options], is_sure=False)
    is_no = words.has(*_NO)
    is_clear = not (is_no and words.without(*_NO).has("yes", "ok", "accept", "join"))
    if situation.yes is not None and not (outlook.offers and words.has(*_SELECTORS)):
        commands = situation.no if is_no else situation.yes
        return Meaning(outlook.commands(commands).options, is_clear) if commands else NOTHING_TO_DO
    if situation.is_invited or situation.view is None:
        return Meaning(outlook.commands("no" if is_no else "join").options, is_clear)
    if not outlook.offers and outlook.is_open("roll") and not is_no:
        return one_of([outlook.action("roll")], is_sure=len(outlook.choices("roll")) == len(situation.view.legal))
    if not outlook.offers:
        return NO_MEANING if words.has("offer") else NOTHING_TO_DO
    offers, is_found = _selected(request, outlook.offers)
    actions = [outlook.action("decline" if is_no else "accept", offer.number) for offer in offers]
    is_listed = len(words.having("seat", "number", "ordinal")) == len(offers) and not words.has("some")
    if (
        words.has("both", "all", "neither", "twice", "times")
        or (words.has("anyone") and not words.has("negated"))
        or (is_no and words.has("some") and words.has("negated", "to"))
        or is_listed
    ):
        return Meaning([tuple(actions)], is_clear and is_found)
    together = [tuple(actions)] if is_no and len(actions) > 1 else []
    return Meaning([*together, *((action,) for action in actions)], is_clear and is_found)


def _selected(request: Request, offers: list[Offer]) -> tuple[list[Offer], bool]:
    """The offers that the words point at, or all; and whether all that they say was found."""
    words = request.words
    found = offers
    seats = words.values("seat")
    is_near = any(sentence.words.has("seat") for sentence in request.sentences) or words.has("you", "your")
    if not seats and request.addressee and is_near and not words.has("both", "all", "neither", "number", "ordinal"):
        seats = [request.addressee]
    if seats and SOMEONE not in seats:
        found = [offer for seat in seats for offer in found if offer.maker == seat]
    if resources := words.values("resource"):
        found = [offer for offer in found if all(offer.give.plus(offer.get).amount(each) for each in resources)]
    elif (numbers := words.values("number")) and not words.has("some", "neither", "both", "twice", "times"):
        numbered = [offer for offer in found if str(offer.number) in numbers]
        is_pronoun = (
            not any(token.word.isdigit() for token in words) and not words.has("offer", "token") and numbers == ["1"]
        )
        found = found if is_pronoun else numbered
    if ordinals := words.values("ordinal"):
        picked = [offers[at] for each in ordinals if (at := _position(each, len(offers))) is not None]
        found = [offer for offer in picked if offer in found]
    return found or offers, bool(found)


def _withdraw(words: Words, outlook: Outlook) -> Meaning:
    own = [offer for offer in outlook.state.offers if offer.maker == outlook.seat]
    named = [offer for offer in own if str(offer.number) in words.values("number")]
    actions = [outlook.action("withdraw", offer.number) for offer in named or own]
    return Meaning([tuple(actions)]) if actions and words.has("all", "both") else one_of(actions)


def _position(ordinal: str, count: int) -> int | None:
    at = {"last": count - 1, "middle": count // 2 if count % 2 else count}.get(ordinal)
    at = int(ordinal) - 1 if at is None else at
    return at if 0 <= at < count else None


def pick(request: Request, outlook: Outlook) -> Meaning:
    """A ready-made reply, by its letter or its place in the list."""
    replies = outlook.situation.quick_replies
    chosen: list[int | None] = []
    barred: list[int | None] = []
    for clause in request.clauses:
        (barred if clause.words.has("except") else chosen).extend(_positions(clause.words, len(replies)))
    is_sure = None not in chosen and bool(chosen) and not request.words.has("some")
    positions = [at for at in dict.fromkeys(chosen) if at is not None] or range(len(replies))
    options = [option for at in positions if at not in barred for option in outlook.commands(replies[at]).options]
    return Meaning(options, is_sure)


def _positions(words: Words, count: int) -> list[int | None]:
    if letters := words.values("letter"):
        return [_position(str(ord(letter) - ord("a") + 1), count) for letter in letters]
    numbers = [number for number in words.values("number") if number != "1" or not words.has("ordinal", "some")]
    ordinals = words.values("ordinal")
    if len(ordinals) == 1 and (numbers or words.has("both")) and ordinals[0] in ("1", "last"):  # "the first two"
        size = min(count, int(next(iter(numbers), "2")))
        return list(range(size) if ordinals[0] == "1" else range(count - size, count))
    return [_position(each, count) for each in ordinals or numbers]
