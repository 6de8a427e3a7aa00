"""Rolling, ending a turn, repeating a move, and the commands that take no arguments."""

from collections.abc import Iterator

from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from service.games.reading.meanings.meaning import Meaning
from service.games.reading.outlook import Outlook
from service.games.reading.sentences.requests import Request

_OTHER_MOVES = ("piece", "deck", "development", "resource", "place", "letter")
_GRAVE = ("stop", "leave", "resign", "cancel game")  # never on a loose word alone


def roll(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    if request.words.has("roll") or (outlook.stage == BEFORE_ROLL and not request.words.has(*_OTHER_MOVES)):
        view = outlook.situation.view
        is_all_that_is_asked = view is not None and len(view.legal) == 1 and outlook.stage == BEFORE_ROLL
        yield Meaning([(outlook.action("roll"),)], ("yes",) if is_all_that_is_asked and not outlook.offers else ())


def end(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    ending = outlook.action("end")
    if request.words.has(*_OTHER_MOVES) and not request.words.has("end", "done"):
        return
    if outlook.stage == AFTER_ROLL or (request.words.has("end") and not outlook.done):
        yield Meaning([(ending,)], is_guess=outlook.stage == BEFORE_ROLL)
    elif request.words.has("end", "done") and outlook.done:
        yield Meaning([()], notes=("nothing_to_end",))  # "2 wood and 2 wool, that's all"
    if outlook.stage == BEFORE_ROLL and request.words.has("end", "done"):
        yield Meaning([(outlook.action("roll"),), (outlook.action("roll"), ending)], notes=("unrolled",))


def again(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    """`And the same again.`"""
    is_bare = request.words.has("again") and not request.words.has(*_OTHER_MOVES)
    if is_bare and outlook.done and outlook.done[-1].type in ("trade", "buy_card"):
        yield Meaning([outlook.done[-1:]])


def command(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    for name in request.words.values("command"):
        if name != "rematch" or not (outlook.guess or outlook.situation.is_invited):
            yield Meaning(outlook.commands(name), is_guess=name in _GRAVE or request.words.has("hint"))
