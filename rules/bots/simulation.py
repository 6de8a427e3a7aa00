"""Whole games between bots."""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.bots.advisor import Advisor
from rules.engine.hosting import seats_to_answer
from rules.engine.moves import Move, play
from rules.engine.start import new_game
from rules.engine.views import view_for
from rules.language.records import Record
from rules.scenarios.reader import read_scenario
from rules.state.chance import seed_from
from rules.state.events import Event, event_for
from rules.state.scenario import Scenario
from rules.state.seats import Seat

TURN_LIMIT = 2000


class Played(NamedTuple):
    record: Record
    turns: int
    winner: Seat | None  # None if the turn limit ended the game
    offers: int = 0
    trades: int = 0  # the offers that were accepted

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def actions(self) -> int:
        return len(self.record.moves)


def play_game(
    scenario: Scenario, bots: Sequence[Advisor], seed: int, watch: Callable[[Move], object] | None = None
) -> Played:
    """One game with the bots in seat order, and `watch` shown each move. The same arguments give the same game."""
    if scenario.turn_limit is None:
        scenario = read_scenario(scenario.source, {**scenario.options, "turn_limit": TURN_LIMIT})
    secret = hashlib.sha256(f"simulation {seed}".encode()).digest()
    state = new_game(scenario, len(bots), seed_from(secret))
    seen: dict[Seat, list[Event]] = {seat: [] for seat in state.seats}
    bot_of = {seat: bot.informed(seen[seat], bots=state.seats) for seat, bot in zip(state.seats, bots, strict=True)}
    lines, trades = [], 0
    while not state.winner:
        seat = seats_to_answer(state)[0]
        move = play(state, seat, bot_of[seat].choose(view_for(state, seat)))
        lines.append(move.line)
        trades += move.action.type == "accept"
        state = move.state
        for viewer, events in seen.items():
            events += (event_for(event, viewer) for event in move.events)
        if watch:
            watch(move)
    winner = None if state.won_by == "turn_limit" else state.winner
    return Played(Record(scenario, len(bots), lines, secret), state.turn, winner, state.offers_made, trades)
