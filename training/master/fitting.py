"""Fitting the network to games, by temporal differences.

Who won says little about one position, since the dice decide so much. So each position learns mostly from the
network's own opinion of the next few, and the result seeps back from the end of the game, pass by pass.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.bots.master.estate import CornerPips, estate_of
from rules.bots.master.features import Features, estate_features, standing_features, standing_of
from rules.bots.master.network import OUTPUT
from rules.state.seats import SEATS
from rules.state.state import State
from training.master.self_play import Game

Array = NDArray[np.float32]

HIDDEN_UNITS = 12
PASSES = 50
BATCH = 512
FIRST_STEP, LAST_STEP = 0.01, 0.0005
DECAY = 5e-5
FIRST_TRACE, LAST_TRACE = 0.99, 0.65  # the share of a position's target that comes from beyond the next position


class Examples(NamedTuple):
    """One game."""

    names: list[str]
    features: Array  # by position, seat and feature
    winner: int


def examples_of(game: Game) -> Examples:
    assert game.winner is not None
    rows = [row for _, alike in groupby(game.positions, key=_pieces) for row in _features_of(list(alike))]
    features = np.array([[list(seat.values()) for seat in row] for row in rows], dtype=np.float32)
    return Examples(list(rows[0][0]), features, SEATS.index(game.winner))


def _pieces(state: State) -> object:
    return state.board, state.settlements, state.cities, state.roads, state.ships, state.memories


def _features_of(states: list[State]) -> Iterator[list[Features]]:
    """For states that have the same pieces, and so the same estates."""
    first, corner_pips = states[0], CornerPips(states[0].board)
    estates = {seat: estate_of(first, seat, corner_pips) for seat in first.seats}
    shared = {seat: estate_features(first, seat, estate) for seat, estate in estates.items()}
    for state in states:
        yield [shared[seat] | standing_features(standing_of(state, seat), estates[seat]) for seat in state.seats]


class Model:
    """The network of `rules.bots.master.network`, for many positions at once."""

    def __init__(self, inputs: int, luck: np.random.Generator) -> None:
        self.first = luck.normal(0, 0.1, (inputs, 1 + HIDDEN_UNITS)).astype(np.float32)
        self.output = np.array([1, *luck.normal(0, 0.3, HIDDEN_UNITS)], dtype=np.float32)

    def forward(self, features: Array) -> tuple[Array, Array]:
        """The units and the chances, by position and seat."""
        units = (features.reshape(-1, features.shape[-1]) @ self.first).reshape(*features.shape[:2], -1)
        units[..., 1:] = np.tanh(units[..., 1:])
        scores = units @ self.output
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return units, odds / odds.sum(axis=1, keepdims=True)

    def gradients(self, features: Array, targets: Array) -> list[Array]:
        """Of the cross-entropy, for `first` and `output`."""
        units, chances = self.forward(features)
        units = units.reshape(-1, units.shape[-1])
        errors = (chances - targets).reshape(-1, 1) / len(features)
        slopes = 1 - units**2
        slopes[:, 0] = 1
        first = features.reshape(len(units), -1).T @ (errors * slopes * self.output)
        return [first + DECAY * self.first, (errors * units).sum(axis=0) + DECAY * self.output]


class _Adam:
    def __init__(self, weights: list[Array]) -> None:
        self.weights = weights
        self.means = [np.zeros_like(each) for each in weights]
        self.squares = [np.zeros_like(each) for each in weights]

    def step(self, gradients: list[Array], size: float) -> None:
        for weights, mean, square, gradient in zip(self.weights, self.means, self.squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= size * mean / (np.sqrt(square) + 1e-8)


class _Tables:
    """All positions of the games that have one number of seats."""

    def __init__(self, games: Sequence[Examples], centre: Array) -> None:
        self.features = np.concatenate([game.features for game in games]) - centre
        self.lengths = np.array([len(game.features) for game in games])
        self.results = np.eye(self.features.shape[1], dtype=np.float32)[[game.winner for game in games]]

    def targets(self, model: Model, trace: float) -> Array:
        chances = model.forward(self.features)[1]
        targets, last = np.empty_like(chances), self.lengths.cumsum() - 1
        targets[last] = self.results
        for back in range(1, self.lengths.max()):
            at = last[self.lengths > back] - back
            targets[at] = trace * targets[at + 1] + (1 - trace) * chances[at + 1]
        return targets


def fitted(games: Sequence[Examples], seed: int) -> dict[str, list[float]]:
    """The weights, as `Network` takes them."""
    luck, names = np.random.default_rng(seed), games[0].names
    always = names.index("always")
    centre = np.mean([game.features.mean(axis=(0, 1)) for game in games], axis=0)
    centre[always] = 0
    sizes = sorted({game.features.shape[1] for game in games})
    tables = [_Tables([game for game in games if game.features.shape[1] == size], centre) for size in sizes]
    model = Model(len(names), luck)
    adam = _Adam([model.first, model.output])
    traces = np.maximum(LAST_TRACE, np.linspace(FIRST_TRACE, 2 * LAST_TRACE - FIRST_TRACE, PASSES))
    for trace, step in zip(traces, np.geomspace(FIRST_STEP, LAST_STEP, PASSES), strict=True):
        batches = []
        for table in tables:
            targets = table.targets(model, float(trace))
            parts = np.array_split(luck.permutation(len(targets)), 1 + len(targets) // BATCH)
            batches += [(table, part, targets[part]) for part in parts]
        for at in luck.permutation(len(batches)):
            table, part, wanted = batches[at]
            adam.step(model.gradients(table.features[part], wanted), float(step))
    model.first[always] -= centre @ model.first
    rows = {**dict(zip(names, model.first, strict=True)), OUTPUT: model.output}
    return {name: [round(float(weight), 4) for weight in row] for name, row in rows.items()}
