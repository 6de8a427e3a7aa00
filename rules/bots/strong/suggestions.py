"""The ready-made replies of a mail: the bot's own line first, then the other things that a person might want."""

from collections.abc import Iterator
from functools import partial

from rules.actions.setup import PLACE_SETTLEMENT
from rules.board.places import Place
from rules.bots.advisor import Suggestion
from rules.bots.strong import card_play, trading
from rules.bots.strong.aims import Aim, aims_of
from rules.bots.strong.captions import captioned, lettered
from rules.bots.strong.choice import Choice
from rules.bots.strong.lines import line_from
from rules.bots.strong.outlook import Outlook
from rules.bots.strong.policy import END, ROLL, best_choice, ranked_answers
from rules.bots.strong.spending import ship_move_towards, step_towards
from rules.engine.legal import awaited_seats
from rules.frame.forms import Action

MOST_SUGGESTIONS = 5
MOST_ANSWERS = 3

Line = list[Choice]


def suggestions(outlook: Outlook) -> list[Suggestion]:
    if outlook.me not in awaited_seats(outlook.view):
        lines = list(_answers_to_offers(outlook))
    elif outlook.may(END.action):
        lines = _turn_lines(outlook)
    elif outlook.may(ROLL.action):
        firsts = [best_choice(outlook), ROLL, card_play.knight(outlook), card_play.monopoly(outlook)]
        lines = [line_from(outlook, first, best_choice) for first in dict.fromkeys(firsts) if first]
    else:
        lines = [line_from(outlook, first, best_choice) for first in _varied_answers(outlook)]
    return lettered([captioned(outlook, line) for line in _distinct(lines)])


def _answers_to_offers(outlook: Outlook) -> Iterator[Line]:
    for offer in trading.open_offers(outlook):
        for choice in (trading.answer(outlook, offer), trading.acceptance(offer), trading.refusal(offer)):
            if outlook.may(choice.action):
                yield [choice]


def _varied_answers(outlook: Outlook) -> list[Choice]:
    """The best few, but not two for one place or one reason, nor two settlements side by side."""
    view = outlook.view
    most = MOST_ANSWERS + (view.task.kind == PLACE_SETTLEMENT)
    answers: list[Choice] = []
    covered: set[Place] = set()
    for choice in ranked_answers(outlook, most):
        is_new = choice.place not in covered and all(choice.why != other.why for other in answers if other.place)
        if is_new and len(answers) < most:
            answers.append(choice)
            if choice.place:
                covered |= {choice.place, *view.board.grid.next_corners.get(choice.place, ())}
    return answers


def _turn_lines(outlook: Outlook) -> list[Line]:
    best = _without_refusals(outlook, line_from(outlook, best_choice(outlook), best_choice))
    accepts = [[trading.acceptance(offer)] for offer in trading.open_offers(outlook)]
    always = [line for line in accepts if outlook.may(line[0].action)] + [[END]]
    lines = [best]
    for line in _alternatives(outlook):
        if len(_distinct([*lines, *always])) >= MOST_SUGGESTIONS:
            break
        lines.append(_without_refusals(outlook, line))
    return lines + always


def _without_refusals(outlook: Outlook, line: Line) -> Line:
    """Offers lapse with the turn, so a person need not spell out that they are declined."""
    return [choice for choice in line if choice.action.type != "decline"] or line


def _alternatives(outlook: Outlook) -> Iterator[Line]:
    """One aim of each kind and nothing else, then the cards, then further aims."""
    aims = [aim for aim in aims_of(outlook) if _only(aim.last, outlook) != END]
    leading = {aim.first.type: aim for aim in reversed(aims)}.values()
    for aim in (aim for aim in aims if aim in leading):
        yield line_from(outlook, _only(aim.last, outlook), partial(_only, aim.last))
    for play in (card_play.knight, card_play.road_building, card_play.plenty, card_play.monopoly):
        if first := play(outlook):
            yield line_from(outlook, first, best_choice)
    for aim in [aim for aim in aims if aim not in leading][:1]:
        yield line_from(outlook, _only(aim.last, outlook), partial(_only, aim.last))


def _only(last: Action, outlook: Outlook) -> Choice:
    """The policy of a seat that wants one thing in this turn."""
    if not outlook.may(END.action):
        return best_choice(outlook)
    for aim in aims_of(outlook):
        if aim.last == last:
            return ship_move_towards(outlook, aim) or _step_at_any_price(outlook, aim) or END
    return END


def _step_at_any_price(outlook: Outlook, aim: Aim) -> Choice | None:
    return step_towards(outlook, aim, outlook.hand) or step_towards(outlook, aim, outlook.hand, thrifty=False)


def _distinct(lines: list[Line]) -> list[Line]:
    """The same moves in another order are the same line."""
    by_moves: dict[tuple[str, ...], Line] = {}
    for line in lines:
        by_moves.setdefault(tuple(sorted(choice.action.command for choice in line)), line)
    return list(by_moves.values())
