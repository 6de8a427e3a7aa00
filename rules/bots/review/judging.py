"""What one decision cost its player, judged only by what they could see."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from rules.bots.master import MasterBot, appraise, win_chances
from rules.bots.strong import StrongBot
from rules.engine.counting import count_cards
from rules.engine.imagining import imagine
from rules.engine.moves import play
from rules.engine.verbs import ANSWERS_TO_OFFERS
from rules.engine.views import View, view_for
from rules.frame.forms import Action
from rules.state.events import Event, event_for
from rules.state.refusal import Refusal

LEAST_COST = 0.03  # of the chance to win; smaller differences are within the evaluation's own error
SECOND_LOOKS = 3
LONGEST_LINE = 6

# What an offer is worth depends on the people who answer it.
_NOT_JUDGED = ("offer", "withdraw", "resign")
_LISTED_ONCE = ("discard", "gold")  # the legal list has only one of the ways
_PLAINEST = ("city", "settle")  # of moves that come to the same, these are named
_LEADING_ON = ("trade", "road", "ship", "move", "play_plenty", "play_roads")  # made for the sake of a later move


class Mistake(NamedTuple):
    better: Sequence[Action]
    chance_played: float
    chance_better: float


def mistake_in(played: Action, view: View, events: Sequence[Event]) -> Mistake | None:
    """None unless another move was clearly better. `events` are as for `count_cards`."""
    if not _is_a_choice(played, view):
        return None
    position = _Position(view, events)
    if (best := position.best_move()) == played:
        return None
    # Only a few, since a large map has hundreds of moves, and each takes a search.
    others = [action for action in dict.fromkeys([best, *position.suggested()]) if action and action != played]
    if not others:
        return None
    chances = dict(zip([played, *others], position.chances_after([played, *others]), strict=True))
    better = max(others, key=lambda action: (round(chances[action], 3), action.type in _PLAINEST))
    if chances[better] - chances[played] < LEAST_COST:
        return None

    # The best of several guesses looks better than it is, so the two are compared again with other guesses.
    looks = [position.chances_after([played, better], seed) for seed in range(1, 1 + SECOND_LOOKS)]
    doubt = stdev(of_better - of_played for of_played, of_better in looks)
    chance_played, chance_better = map(fmean, zip(*looks, strict=True))
    # A search is cut short, and may have missed what the move left open.
    if (ahead := position.after(played)) and (follow_up := ahead.best_move()):
        chance_played = max(chance_played, *ahead.chances_after([follow_up]))
    if chance_better - chance_played - doubt < LEAST_COST:
        return None
    return Mistake(_line_from(better, position), chance_played, chance_better)


def suspicion_of(played: Action, view: View) -> float:
    """A guess at the cost with no search, only fit to say which decisions to judge first."""
    if not _is_a_choice(played, view) or (usual := StrongBot().choose(view)) == played:
        return 0
    assert view.you is not None
    state = imagine(view)
    try:
        of_played, of_usual = (win_chances(play(state, view.you, action).state)[view.you] for action in (played, usual))
    except Refusal:  # it hangs on a hidden card
        return 0
    return max(0, of_usual - of_played)


def _is_a_choice(played: Action, view: View) -> bool:
    return played.type not in _NOT_JUDGED and (len(view.legal) > 1 or played.type in _LISTED_ONCE)


class _Position:
    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self.view, self._events = view, events
        self._count = count_cards(view, events)
        self._master = MasterBot().informed(events)

    def best_move(self) -> Action | None:
        best = self._master.choose(self.view)
        return None if best.type in _NOT_JUDGED else best

    def suggested(self) -> list[Action]:
        firsts = (suggestion.actions[0] for suggestion in self._master.suggest(self.view))
        return [action for action in firsts if action.type not in _NOT_JUDGED]

    def chances_after(self, actions: Sequence[Action], seed: int = 0) -> list[float]:
        return appraise(self.view, self._count, actions, seed)

    def after(self, action: Action) -> "_Position | None":
        """None unless the seat goes on with its turn, and knows no more than before."""
        seat = self.view.you
        assert seat is not None
        if self.view.in_setup or action.type in ANSWERS_TO_OFFERS:
            return None
        move = play(imagine(self.view, 0, self._count), seat, action)
        ahead = view_for(move.state, seat)
        if move.final or not ahead.legal:
            return None
        return _Position(ahead, [*self._events, *(event_for(event, seat) for event in move.events)])


def _line_from(first: Action, position: _Position) -> list[Action]:
    """A move and those that it leads up to, since a trade with the bank alone explains nothing."""
    line = [first]
    while len(line) < LONGEST_LINE and line[-1].type in _LEADING_ON and (ahead := position.after(line[-1])):
        following = ahead.best_move()
        if following is None or following.type == "end":
            break
        line.append(following)
        position = ahead
    return line
