"""The ready-made replies of a mail: the bot's own line first, then the other things that a person might want."""

from collections.abc import Iterator
from functools import partial

from rules.board.places import Place
from rules.bots.advisor import Suggestion
from rules.bots.strong import card_play, market, trading
from rules.bots.strong.aims import Aim, aims_of
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.captions import captioned, lettered
from rules.bots.strong.choice import Choice
from rules.bots.strong.lines import line_from
from rules.bots.strong.policy import END, ROLL, best_choice, ranked_answers
from rules.bots.strong.spending import ship_move_towards, step_towards
from rules.engine.legal import awaited_seats
from rules.frame.forms import Action

MOST_SUGGESTIONS = 5
MOST_ANSWERS = 3

Line = list[Choice]


def suggestions(analysis: Analysis) -> list[Suggestion]:
    if analysis.me not in awaited_seats(analysis.view):
        lines = list(_answers_to_offers(analysis))
    elif analysis.may(END.action):
        lines = _turn_lines(analysis)
    elif analysis.may(ROLL.action):
        firsts = [best_choice(analysis), ROLL, card_play.knight(analysis), card_play.monopoly(analysis)]
        lines = [line_from(analysis, first, best_choice) for first in dict.fromkeys(firsts) if first]
    else:
        lines = [line_from(analysis, first, best_choice) for first in _varied_answers(analysis)]
    return lettered([captioned(analysis, line) for line in _distinct(lines)])


def _answers_to_offers(analysis: Analysis) -> Iterator[Line]:
    for offer in trading.open_offers(analysis):
        yield from ([choice] for choice in market.answers(analysis, offer))


def _varied_answers(analysis: Analysis) -> list[Choice]:
    """The best few, but not two for one place or one reason, nor two settlements side by side."""
    view = analysis.view
    answers: list[Choice] = []
    covered: set[Place] = set()
    for choice in ranked_answers(analysis, MOST_ANSWERS):
        is_new = choice.place not in covered and all(choice.why != other.why for other in answers if other.place)
        if is_new:
            answers.append(choice)
            if choice.place:
                covered |= {choice.place, *view.board.grid.next_corners.get(choice.place, ())}
        if len(answers) == MOST_ANSWERS:
            break
    return answers


def _turn_lines(analysis: Analysis) -> list[Line]:
    best = _without_refusals(analysis, line_from(analysis, best_choice(analysis), best_choice))
    always = [[choice] for choice in (market.offer_to_all(analysis), END) if choice]
    lines = [best]
    for line in _alternatives(analysis):
        if len(_distinct([*lines, *always])) >= MOST_SUGGESTIONS:
            break
        lines.append(_without_refusals(analysis, line))
    accepts = [trading.acceptance(offer) for offer in trading.open_offers(analysis)]
    return lines + [[choice] for choice in accepts if analysis.may(choice.action)] + always


def _without_refusals(analysis: Analysis, line: Line) -> Line:
    """Offers lapse with the turn, so a person need not spell out that they are declined."""
    return [choice for choice in line if choice.action.type != "decline"] or line


def _alternatives(analysis: Analysis) -> Iterator[Line]:
    """One aim of each kind and nothing else, then the cards, then further aims."""
    aims = [aim for aim in aims_of(analysis) if _only(aim.last, analysis) != END]
    leading = {aim.first.type: aim for aim in reversed(aims)}.values()
    for aim in (aim for aim in aims if aim in leading):
        yield line_from(analysis, _only(aim.last, analysis), partial(_only, aim.last))
    for play in (card_play.knight, card_play.road_building, card_play.plenty, card_play.monopoly):
        if first := play(analysis):
            yield line_from(analysis, first, best_choice)
    for aim in [aim for aim in aims if aim not in leading][:1]:
        yield line_from(analysis, _only(aim.last, analysis), partial(_only, aim.last))


def _only(last: Action, analysis: Analysis) -> Choice:
    """The policy of a seat that wants one thing in this turn."""
    if not analysis.may(END.action):
        return best_choice(analysis)
    for aim in aims_of(analysis):
        if aim.last == last:
            return ship_move_towards(analysis, aim) or _step_at_any_price(analysis, aim) or END
    return END


def _step_at_any_price(analysis: Analysis, aim: Aim) -> Choice | None:
    return step_towards(analysis, aim, analysis.hand) or step_towards(analysis, aim, analysis.hand, thrifty=False)


def _distinct(lines: list[Line]) -> list[Line]:
    """The same moves in another order are the same line."""
    by_moves: dict[tuple[str, ...], Line] = {}
    for line in lines:
        by_moves.setdefault(tuple(sorted(choice.action.command for choice in line)), line)
    return list(by_moves.values())
