"""Reading the requests of a reply one after another, and deciding: sure, or ask."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import Action
from service.games.reading.meanings.meaning import meaning_of
from service.games.reading.outlook import Meaning, Option, Outlook
from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.requests import Request

MOST_CHOICES = 12
_ANSWERS = ("accept", "decline", "join", "no")
_SAID_ONCE = (*_ANSWERS, "end", "undo", "help", "board", "orders", "away", "language", "play_knight", "play_roads")


class Decision(NamedTuple):
    options: list[Option]  # whole replies
    unclear: Request | None  # the first request that is not sure


def decided(requests: Sequence[Request], outlook: Outlook) -> Decision:
    branches = [(outlook, Option())]  # each with its last option, which is only played out if a request follows
    unclear = None
    for request in requests:
        grown: list[tuple[Outlook, Option]] = []
        for before, pending in branches:
            now = before.after(pending)
            meaning = _meaning(request, now)
            if unclear is None and not (meaning.is_sure and len(meaning.options) == 1):
                unclear = request
            grown += [(now, option) for option in meaning.options]
            if len(grown) >= MOST_CHOICES:
                break
        branches = grown[:MOST_CHOICES]
        if not branches:  # a choice must hold the whole reply, so there is none
            return Decision([], request)
    options = list(dict.fromkeys((*before.done, *pending) for before, pending in branches))
    if any(_contradicts_itself(option) for option in options) and not all(request.strict for request in requests):
        return Decision([(action,) for action in options[0] if action.type in _ANSWERS], unclear or requests[-1])
    is_only_talk = options == [()] and not any(request.words.has("place") for request in requests)
    if unclear is None and _answers_and_haggles(options[0]) and not all(request.strict for request in requests):
        return Decision([options[0], *((action,) for action in options[0])], requests[-1])
    return Decision(options, None if is_only_talk else unclear)


def _meaning(request: Request, outlook: Outlook) -> Meaning:
    meaning = meaning_of(request, outlook)
    if request.strict:
        return Meaning([*meaning.options, *[()] * request.may_be_talk], not request.is_doubtful)
    if _answers_again(request, outlook):
        meaning = _as_answer_again(request, outlook) or meaning
    options = list(dict.fromkeys(_without_repeats(option, outlook.done) for option in meaning.options))
    if options == [()]:
        return Meaning(options)
    if request.may_be_talk or (request.act == DETAIL and not options):
        options = list(dict.fromkeys([*options, ()]))
    return Meaning(options, meaning.is_sure and not request.is_doubtful)


def _answers_again(request: Request, outlook: Outlook) -> bool:
    return request.act in ("answer", "cards", DETAIL) and any(each.type in _ANSWERS[:2] for each in outlook.done)


def _as_answer_again(request: Request, outlook: Outlook) -> Meaning | None:
    """`Yes, gladly. You may have my ore.` An offer that is answered is no longer open, so look at it as it was."""
    if request.words.has("other_one", "rest"):
        return None
    again = meaning_of(request, Outlook.of(outlook.situation))
    if any(option and set(option) <= set(outlook.done) for option in again.options):
        return Meaning([()])
    is_answer = all(action.type in (*_ANSWERS, "offer") for option in again.options for action in option)
    return again if again.options and is_answer else None


def _without_repeats(option: Option, done: Option) -> Option:
    return tuple(action for action in option if not (action in done and (action.type in _SAID_ONCE or action.places)))


def _answers_and_haggles(option: Option) -> bool:
    return {action.type for action in option} in ({"accept", "offer"}, {"decline", "offer"})


def _contradicts_itself(option: Sequence[Action]) -> bool:
    answers = [action.args for action in dict.fromkeys(option) if action.type in _ANSWERS]
    return len(set(answers)) < len(answers)
