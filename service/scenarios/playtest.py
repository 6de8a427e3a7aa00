"""Bots play a scenario, so that its author learns how long it takes and whether it is fair. It needs no database."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

import rules
from rules.bots.simulation import TURN_LIMIT, play_game
from rules.bots.strong import StrongBot
from rules.state.message import Listing, Message, plural, sentences
from rules.state.names import seat_count
from rules.state.seats import Seat

DEFAULT_GAMES = 10


@dataclass
class PlaytestResult:
    wanted: int
    wins: dict[Seat, int]
    lengths: list[int]  # in turns, of the games that were won
    stalls: int = 0  # games that the turn limit ended

    @property
    def games(self) -> int:
        return len(self.lengths) + self.stalls

    @property
    def turns(self) -> dict[str, int] | None:
        if not self.lengths:
            return None
        return {"shortest": min(self.lengths), "median": round(median(self.lengths)), "longest": max(self.lengths)}

    def messages(self) -> list[Message]:
        bots = plural("{count} bot", "{count} bots", len(self.wins))
        lines = [
            plural(
                "Playtest: {bots} played {count} game.", "Playtest: {bots} played {count} games.", self.games, bots=bots
            )
        ]
        if self.games < self.wanted:
            lines.append(Message("Time ran out in game {game} of {wanted}.", game=self.games + 1, wanted=self.wanted))
        if self.turns:
            lines.append(Message("Length: {shortest} to {longest} turns, median {median}.", **self.turns))
        wins = Listing((seat_count(seat, count) for seat, count in self.wins.items()), "commas")
        advice = Message("No one had won by turn {turn:,}. Lower `points`, or add land or numbers.", turn=TURN_LIMIT)
        stalls = sentences(Message("Stalls: {stalls}.", stalls=self.stalls), advice if self.stalls else None)
        return [*lines, Message("Wins by seat: {wins}.", wins=wins), stalls]

    def sentences(self) -> list[str]:
        """In English, for the command line."""
        return list(map(str, self.messages()))


class _OutOfTime(Exception):
    pass


class _TimedBot(StrongBot):
    """Looks at the clock before each move, as a single game on a huge map can take minutes."""

    def __init__(self, seed: int, has_time: Callable[[], bool]) -> None:
        super().__init__(seed)
        self.has_time = has_time

    def choose(self, view: rules.View) -> rules.Action:
        if not self.has_time():
            raise _OutOfTime
        return super().choose(view)


def playtest(
    scenario: rules.Scenario,
    games: int = DEFAULT_GAMES,
    players: int | None = None,
    seconds: float = math.inf,
    clock: Callable[[], float] = time.monotonic,
) -> PlaytestResult:
    """By default at a full table. The same scenario gives the same games; one that time cuts short is not counted."""
    seats = rules.SEATS[: players or scenario.players[1]]
    report = PlaytestResult(games, dict.fromkeys(seats, 0), [])
    deadline = clock() + seconds
    for seed in range(games):
        try:
            played = play_game(scenario, [_TimedBot(seed, lambda: clock() < deadline) for _ in seats], seed)
        except _OutOfTime:
            break
        if played.winner:
            report.wins[played.winner] += 1
            report.lengths.append(played.turns)
        else:
            report.stalls += 1
    return report
