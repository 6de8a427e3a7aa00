"""Stepping through a game's past, and the figures of one that is over."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil

import rules
from rules import Event, State, View
from rules.actions.dice import Rolled
from rules.actions.turns import TurnBegan
from rules.board.bounded_cache import MB, BoundedCache
from rules.bots.review.luck import share_of_rolls
from rules.state.message import Message
from rules.state.seats import Seat
from service.base.errors import NotFound
from service.games.history.log import events_of, mainline
from service.games.history.records import record_of
from service.games.history.tenures import FormerHolders
from service.games.loading import LoadedGame, unpack
from service.games.models import LogEntry

MOST_TURNS_CHARTED = 120
TOTALS = range(2, 13)


@dataclass(frozen=True)
class Step:
    """The game after one move. Step 0 is the start."""

    number: int
    last: int
    at: datetime
    view: View
    events: list[Event]
    names: dict[Seat, str]  # of those who held the seats then
    turn_starts: list[int]  # the steps after which a turn began


@dataclass(frozen=True)
class Tally:
    turn: int
    points: dict[Seat, int]


@dataclass(frozen=True)
class Throws:
    total: int
    rolled: int
    expected: float


@dataclass(frozen=True)
class Figures:
    tallies: list[Tally]
    throws: list[Throws]
    problems: tuple[str, ...]  # none if board, seats and all chance came from the secret that the game was committed to


_FIGURES = BoundedCache[Figures](8 * MB)


def step_of(loaded: LoadedGame, viewer: Seat | None, number: int | None = None) -> Step:
    """As the viewer was allowed to see it then. With no number, the latest. Moves that were undone are no steps."""
    loaded.expect_started()
    entries = mainline(loaded)
    last = len(entries) - 1
    number = last if number is None else number
    if not 0 <= number <= last:
        raise NotFound("no_such_move", Message("This game has the moves 0 to {last}.", last=last))
    entry = entries[number]
    events = events_of(entry.events, viewer)
    names = loaded.names | FormerHolders(loaded).at(entry.seq)
    turn_starts = [at for at, each in enumerate(entries) if _begins_a_turn(each)]
    return Step(number, last, entry.created_at, view_after(loaded, entry, viewer), events, names, turn_starts)


def figures_of(loaded: LoadedGame) -> Figures:
    """Of a game that is over. They are kept, since they take the whole log and a replay of it."""
    game = loaded.game
    return _FIGURES.get((game.id, game.head, game.secret, game.commitment), lambda: _work_out(loaded), _bytes_of)


def _work_out(loaded: LoadedGame) -> Figures:
    entries = mainline(loaded)
    record = rules.read_record(json.dumps(record_of(loaded, entries).to_json()))  # the very text that is downloaded
    return Figures(points_over_time(loaded, entries), dice_spread(entries), tuple(rules.verify(record)))


def _bytes_of(figures: Figures) -> int:
    return 500 * (len(figures.tallies) + len(figures.throws)) + sum(map(len, figures.problems))


def points_over_time(loaded: LoadedGame, entries: Sequence[LogEntry]) -> list[Tally]:
    """The points that all could see after each turn. A win shows the point cards, so the last tally has them."""
    starts = [entry for entry in entries if entry.parent is None or _begins_a_turn(entry)]
    tallies = {}
    for entry in starts[:: ceil(len(starts) / MOST_TURNS_CHARTED)]:
        view = view_after(loaded, entry, None)
        tallies[max(view.turn - 1, 0)] = _points(view)
    view = loaded.view(None)
    tallies[view.turn] = _points(view)
    return [Tally(turn, points) for turn, points in sorted(tallies.items())]


def dice_spread(entries: Sequence[LogEntry]) -> list[Throws]:
    events = (stored for entry in entries for stored in entry.events)
    rolled = Counter(sum(stored["dice"]) for stored in events if stored["type"] == Rolled.type)
    return [Throws(total, rolled[total], rolled.total() * share_of_rolls(total)) for total in TOTALS]


def _points(view: View) -> dict[Seat, int]:
    return {seat: view.points(seat) for seat in view.seats}


def _begins_a_turn(entry: LogEntry) -> bool:
    return any(stored["type"] == TurnBegan.type for stored in entry.events)


def view_after(loaded: LoadedGame, entry: LogEntry, viewer: Seat | None) -> View:
    return rules.view_for(state_after(loaded, entry), viewer)


def state_after(loaded: LoadedGame, entry: LogEntry) -> State:
    assert entry.snapshot is not None
    return unpack(entry.snapshot, loaded.scenario)
