"""Yes, no and letters: answers to what a mail asked."""

from collections.abc import Iterator, Sequence

from rules.state.table import Offer
from service.games.reading.meanings.meaning import Meaning, each_alone, those_true
from service.games.reading.outlook import Option, Outlook
from service.games.reading.sentences.cues import ANSWERS, GAME, SMALL
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tokens import Words

_SELECTORS = ("seat", "ordinal", "number", "both", "all", "neither", "resource", "offer", "trade")
_VERBS = {"yes": "accept", "no": "decline"}


def answer(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words, situation = request.words, outlook.situation
    if words.has("letter"):
        return
    if words.has("withdraw", "offer", "trade", "option") and outlook.guess:
        yield _withdraw(words, outlook)
    if situation.yes is not None and not (outlook.offers and words.has(*_SELECTORS)):
        is_guess = not words.has(*ANSWERS)  # what is confirmed may be grave, so no unknown word does it
        for commands in outlook.commands(situation.yes):
            yield Meaning([() if set(commands) <= set(outlook.done) else commands], ("yes",), is_guess=is_guess)
        yield Meaning(outlook.commands(situation.no) if situation.no else [()], ("no",))
    elif situation.is_invited or (situation.view is None and words.has(*ANSWERS)):
        yield Meaning(outlook.commands("join"), ("yes", "join"))
        yield Meaning(outlook.commands("no"), ("no", "stay_out"))
    elif outlook.offers:
        yield from _answers_to_offers(request, outlook)


def _answers_to_offers(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.words
    answered = {action.args[0] for action in outlook.done if action.type in _VERBS.values()}
    is_the_rest = words.has("other_one", "rest") or (words.has("anyone") and bool(answered))
    open_offers = [offer for offer in outlook.offers if not (is_the_rest and offer.number in answered)]
    offers, is_found = _selected(words, open_offers)
    by_addressee = [offer for offer in offers if offer.maker == request.addressee]
    is_listed = len(words.having("seat", "number", "ordinal")) == len(offers)
    for role, verb in _VERBS.items():
        actions = [outlook.action(verb, offer.number) for offer in offers]
        notes = those_true(no_such_offer=not is_found, picked_out=len(offers) < len(outlook.offers))
        yield Meaning(each_alone(actions), (role, verb), notes, is_guess=not is_found and len(offers) > 1)
        if len(offers) > 1 and is_found:
            yield Meaning([tuple(actions)], (role, verb, "all_offers"), those_true(listed=is_listed))
        if len(offers) > len(by_addressee) == 1:
            yield Meaning([(outlook.action(verb, by_addressee[0].number),)], (role, verb, "addressed"))
        if len(offers) > 1 and len(answered) == 1:  # "Pavel's, yes. Deal."
            again = [action for action in actions if action in outlook.done]
            yield Meaning(each_alone(again), (role, verb), ("as_before",))


def _selected(words: Words, offers: Sequence[Offer]) -> tuple[Sequence[Offer], bool]:
    """The offers that the words point at, or all; and whether all that they say was found."""
    found, seats = offers, words.values("seat")
    if seats and SOMEONE not in seats:
        found = [offer for seat in seats for offer in found if offer.maker == seat]
    if resources := words.values("resource"):
        found = [offer for offer in found if all(offer.give.plus(offer.get).amount(each) for each in resources)]
    elif (numbers := words.values("number")) and not words.has("some", "neither", "both", "twice", "times"):
        is_spelt = not any(token.word.isdigit() for token in words) and not words.has("offer", "token")
        if not (is_spelt and numbers == ["1"]):  # "that one"
            found = [offer for number in numbers for offer in found if str(offer.number) == number]
    if ordinals := words.values("ordinal"):
        picked = [offers[at] for each in ordinals if (at := _position(each, len(offers))) is not None]
        found = [offer for offer in picked if offer in found]
    return found or offers, bool(found) and not (SOMEONE in seats and len(found) > 1)


def _withdraw(words: Words, outlook: Outlook) -> Meaning:
    own = [offer for offer in outlook.state.offers if offer.maker == outlook.seat]
    named = [offer for offer in own if str(offer.number) in words.values("number")]
    actions = [outlook.action("withdraw", offer.number) for offer in named or own]
    return Meaning([tuple(actions)] if actions and words.has("all", "both") else each_alone(actions), ("withdraw",))


def _position(ordinal: str, count: int) -> int | None:
    at = {"last": count - 1, "middle": count // 2 if count % 2 else count}.get(ordinal)
    at = int(ordinal) - 1 if at is None else at
    return at if 0 <= at < count else None


def pick(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    """A ready-made reply, by its letter or its place in the list."""
    words, replies = request.words, outlook.situation.quick_replies
    if words[0].word == "a" and not words.has("letter", *GAME):  # "A will do" was taken for the article
        yield Meaning(outlook.commands(replies[0]) if replies else [], notes=("by:article",))
    if not words.has("letter", "ordinal", "option") and not (words.has("number") and not words.has(*GAME)):
        return
    named = [at for clause in request.clauses for at in _positions(clause.words, len(replies))]
    chosen = [at for at in dict.fromkeys(named) if at is not None]
    others = [at for at in range(len(replies)) if at not in chosen]
    by = next((kind for kind in ("letter", "ordinal", "number") if words.has(kind)), "option")
    notes = (f"by:{by}", *those_true(alone=not words.without(by, *SMALL), no_such_reply=None in named))

    def options(positions: list[int]) -> list[Option]:
        return [option for at in positions for option in outlook.commands(replies[at])]

    is_guess = None in named or (by != "letter" and bool(outlook.offers))  # it may as well count the offers
    yield Meaning(options(chosen), notes=notes, is_guess=is_guess)
    if not chosen or words.has("except", "not", "no", "neither"):
        yield Meaning(options(others), ("others",), notes, is_guess=not chosen)


def _positions(words: Words, count: int) -> list[int | None]:
    if letters := words.values("letter"):
        return [_position(str(ord(letter) - ord("a") + 1), count) for letter in letters]
    numbers = [number for number in words.values("number") if number != "1" or not words.has("ordinal", "some")]
    ordinals = words.values("ordinal")
    if len(ordinals) == 1 and (numbers or words.has("both")) and ordinals[0] in ("1", "last"):  # "the first two"
        size = min(count, int(next(iter(numbers), "2")))
        return list(range(size) if ordinals[0] == "1" else range(count - size, count))
    return [_position(each, count) for each in ordinals or numbers]
