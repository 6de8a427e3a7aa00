"""Playing ahead: the moves that a seat can send at once, whatever chance gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.actions.development import CardDrawn
from rules.actions.offers import OfferAccepted
from rules.actions.robber import Stole
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.engine.foresight import can_do_something
from rules.engine.legal import awaited_seats, open_decision
from rules.engine.moves import Move, play
from rules.engine.views import view_for
from rules.state.cards import NO_CARDS, RESOURCES, Cards
from rules.state.state import State

Policy = Callable[[Analysis], Choice]

MOST_MOVES = 20


def line_from(analysis: Analysis, first: Choice, policy: Policy) -> list[Choice]:
    """`first`, then the policy's moves for as long as they are the same in every way that chance may fall.

    A line that breaks off does so right after its last reveal, so that the seat decides the rest knowing it.
    """
    me, decision = analysis.me, open_decision(analysis.view, analysis.me)
    line, sure = [first], 1
    after_steal: list[Choice] | None = None  # the line so far, if a stolen card may give the seat something to do
    worlds = [_without_unpayable_offers(analysis, first)]
    while True:
        moves = [play(world, me, line[-1].action) for world in worlds]
        if moves[0].reveals:
            sure = len(line)
        outcomes = [_outcomes(move) for move in moves]
        worlds = [world for each in outcomes for world in each]
        if all(_is_a_sure_win(move) for move in moves):
            return [*line[:-1], line[-1]._replace(wins=True)]
        if not all(outcomes) or len(line) == MOST_MOVES:
            return line
        worlds = list({(world.hands[me], world.development[me]): world for world in worlds}.values())
        going_on = [world for world in worlds if open_decision(world, me) == decision and me in awaited_seats(world)]
        if not going_on or decision is None:
            return line
        views = [view_for(world, me) for world in going_on]
        if any(isinstance(event, Stole) for event in moves[0].events) and any(map(can_do_something, views)):
            after_steal = after_steal or list(line)
        choice = _agreed(policy, [Analysis(view, analysis.seed) for view in views])
        if choice is None or _is_in_doubt(choice, line, game_may_be_over=len(going_on) < len(worlds)):
            return line[:sure]
        if after_steal and choice.action.type == "end":
            return after_steal
        line.append(choice)
        worlds = going_on


def _is_a_sure_win(move: Move) -> bool:
    """A win as the turn ends may rest on point cards that were only guessed."""
    return move.state.winner == move.seat and not move.results and move.action.type != "end"


def _agreed(policy: Policy, analyses: list[Analysis]) -> Choice | None:
    choice = policy(analyses[0])
    return choice if all(policy(other).action == choice.action for other in analyses[1:]) else None


def _is_in_doubt(choice: Choice, line: list[Choice], *, game_may_be_over: bool) -> bool:
    if game_may_be_over:
        return choice.action.type != "end"  # the only command that may follow a win
    # Whether a maker can pay is known only for its hand as it was.
    took_cards = any(earlier.action.type == "accept" or earlier.action.values.get("victim") for earlier in line)
    return choice.action.type == "accept" and took_cards


def _without_unpayable_offers(analysis: Analysis, first: Choice) -> State:
    """A guessed hand might cover an offer that the real one does not."""
    state, kept = analysis.imagined, analysis.view.payable_offers | {first.action.values.get("offer")}
    return replace(state, offers=tuple(offer for offer in state.offers if offer.number in kept))


def _outcomes(move: Move) -> list[State]:
    """The states that may follow a move, as far as its seat can tell them apart; none if they are too many to try."""
    reveals = [event for event in move.events if event.reveals]
    if not move.reveals or (not move.results and all(isinstance(event, OfferAccepted) for event in reveals)):
        return [move.state]
    if len(move.results) == 1 and reveals and isinstance(reveals[0], Stole):
        return list(_steals(move, reveals[0]))
    if len(move.results) == 1 and reveals and isinstance(reveals[0], CardDrawn):
        return list(_draws(move))
    return []


def _steals(move: Move, stole: Stole) -> Iterator[State]:
    before = move.before
    elsewhere = NO_CARDS
    for seat in before.seats_after(move.seat):
        elsewhere = elsewhere.plus(before.hands[seat])
    for resource in RESOURCES:
        if elsewhere.amount(resource):
            hands = {**before.hands, stole.victim: Cards.of(resource, before.card_count(stole.victim))}
            after = play(replace(before, hands=hands), move.seat, move.action, [resource]).state
            yield replace(after, hands={**move.state.hands, move.seat: after.hands[move.seat]})


def _draws(move: Move) -> Iterator[State]:
    before = move.before
    unseen = before.deck + tuple(card for seat in before.seats_after(move.seat) for card in before.development[seat])
    for card in sorted(set(unseen)):
        yield play(replace(before, deck=(card, *before.deck[1:])), move.seat, move.action, [card]).state
