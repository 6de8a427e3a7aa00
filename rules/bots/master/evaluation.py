"""Each seat's chance to win."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

from rules.bots.master.estate import CornerPips, Estate, estate_of
from rules.bots.master.features import Standing, estate_features, standing_features, standing_of
from rules.bots.master.network import learnt_network
from rules.bots.master.placements import after_setup
from rules.state.seats import Seat
from rules.state.state import State


def win_chances(state: State) -> dict[Seat, float]:
    """For every seat, with all hands known. They add up to 1."""
    return Evaluation().chances(state)


@dataclass
class _Known:
    estate: Estate
    sums: list[float]
    scores: dict[Standing, float] = field(default_factory=dict)


class Evaluation:
    """For the states that one decision leads to. It keeps what they share, and counts its work.

    A seat's estate is worked out again only when its own pieces or anyone's buildings differ.
    """

    def __init__(self) -> None:
        self.evaluated = 0
        self._network = learnt_network()
        self._corner_pips: CornerPips | None = None
        self._known: dict[Hashable, _Known] = {}

    def chances(self, state: State) -> dict[Seat, float]:
        self.evaluated += 1
        if state.winner:
            return {seat: float(seat == state.winner) for seat in state.seats}
        if state.in_setup:
            state = after_setup(state)
        if self._corner_pips is None or self._corner_pips.board is not state.board:
            self._corner_pips, self._known = CornerPips(state.board), {}
        buildings = state.all_buildings()
        scores = {seat: self._score(state, seat, buildings) for seat in state.in_game}
        best = max(scores.values())
        odds = {seat: math.exp(score - best) for seat, score in scores.items()}
        total = sum(odds.values())
        return {seat: odds.get(seat, 0.0) / total for seat in state.seats}

    def _score(self, state: State, seat: Seat, buildings: Hashable) -> float:
        key = seat, buildings, state.settlements[seat], state.cities[seat], state.roads[seat], state.ships[seat]
        if key not in self._known:
            assert self._corner_pips is not None
            estate = estate_of(state, seat, self._corner_pips)
            self._known[key] = _Known(estate, self._network.sums(estate_features(state, seat, estate)))
        known, standing = self._known[key], standing_of(state, seat)
        if standing not in known.scores:
            sums = self._network.sums(standing_features(standing, known.estate))
            known.scores[standing] = self._network.score(known.sums, sums)
        return known.scores[standing]
