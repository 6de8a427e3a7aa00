"""The ready-made replies of a mail: the bot's own line first, then the other things that a person might want."""

from collections.abc import Iterator
from functools import partial

from rules.actions.setup import PLACE_SETTLEMENT
from rules.board.places import Place
from rules.bots.advisor import Suggestion
from rules.bots.strong import card_play, trading
from rules.bots.strong.aims import aims_of
from rules.bots.strong.choice import Choice
from rules.bots.strong.lines import line_from
from rules.bots.strong.outlook import Outlook
from rules.bots.strong.policy import END, ROLL, best_choice, ranked_answers
from rules.bots.strong.spending import ship_move_towards, step_towards
from rules.engine.legal import awaited_seats
from rules.engine.moves import apply
from rules.frame.forms import Action

MOST_SUGGESTIONS = 5
MOST_ANSWERS = 3
MOST_PLACES = 6
MOST_REASONS = 3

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
    return _lettered([_suggestion(outlook, line) for line in _distinct(lines)])


def _answers_to_offers(outlook: Outlook) -> Iterator[Line]:
    for offer in trading.open_offers(outlook):
        for choice in (trading.answer(outlook, offer), trading.acceptance(offer), trading.refusal(offer)):
            if outlook.may(choice.action):
                yield [choice]


def _varied_answers(outlook: Outlook) -> list[Choice]:
    """The best few, but not two for one place, nor two settlements side by side."""
    view = outlook.view
    most = MOST_ANSWERS + (view.task.kind == PLACE_SETTLEMENT)
    answers: list[Choice] = []
    covered: set[Place] = set()
    for choice in ranked_answers(outlook, most):
        if choice.place not in covered and len(answers) < most:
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
            return ship_move_towards(outlook, aim) or step_towards(outlook, aim, outlook.hand) or END
    return END


def _distinct(lines: list[Line]) -> list[Line]:
    """The same moves in another order are the same line."""
    by_moves: dict[tuple[str, ...], Line] = {}
    for line in lines:
        by_moves.setdefault(tuple(sorted(choice.action.command for choice in line)), line)
    return list(by_moves.values())


def _suggestion(outlook: Outlook, line: Line) -> Suggestion:
    by_aim = {choice.serves or choice.action: choice for choice in line if choice.why}
    told = [choice for choice in by_aim.values() if choice != ROLL or len(by_aim) == 1]
    if outlook.view.in_setup:
        told = told[:1]
    elif len(told) > MOST_REASONS:
        weighty = sorted(told, key=lambda choice: choice.action.type not in ("settle", "city"))[:MOST_REASONS]
        told = [choice for choice in told if choice in weighty]
    why = ", then ".join(choice.why for choice in told) or _plain_why(outlook, line)
    places = dict.fromkeys(choice.place for choice in told if choice.place)
    return Suggestion(tuple(choice.action for choice in line), why, tuple(places))


def _plain_why(outlook: Outlook, line: Line) -> str:
    if line != [END]:
        return "to play the card"
    after, _ = apply(outlook.imagined, outlook.me, END.action)
    keep = "keep your cards and " if outlook.hand.total else ""
    return f"to {keep}pass the {'turn' if after.is_paired_turn else 'dice'} to {after.active}"


def _lettered(replies: list[Suggestion]) -> list[Suggestion]:
    """The picture takes only a few letters. Each reply gets its first before any gets a second."""
    by_rank = [reply.places[rank] for rank in range(MOST_REASONS) for reply in replies if rank < len(reply.places)]
    kept = list(dict.fromkeys(by_rank))[:MOST_PLACES]
    return [reply._replace(places=tuple(place for place in reply.places if place in kept)) for reply in replies]
