"""Game records, and writing them as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.board.board import Board
from rules.engine.start import dealt_board, new_game
from rules.state.chance import CHANCE_METHOD, commitment_to, seed_from
from rules.state.refusal import Refusal
from rules.state.revisions import FIRST_REVISION, NEWEST_REVISION
from rules.state.scenario import Scenario
from rules.state.seats import SEATS, Seat
from rules.state.state import State

RECORD_FORMAT = 1

_UNNAMED = 0


class RecordError(ValueError):
    """A record that cannot be read."""


@dataclass(frozen=True)
class NewChance:
    """A rewind in a record: after so many moves, chance comes from another secret."""

    after: int
    offers_made: int  # counting those that were taken back, as no number is used twice
    secret: bytes
    commitment: str

    def applied_to(self, state: State, contributions: Iterable[str]) -> State:
        offers_made = max(self.offers_made, state.offers_made)
        return replace(state, seed=seed_from(self.secret, contributions), offers=(), offers_made=offers_made)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"secret": self.secret.hex()}


@dataclass(frozen=True)
class Record:
    scenario: Scenario
    players: int
    moves: Sequence[str]
    secret: bytes | None = None
    contributions: Mapping[Seat, str] = field(default_factory=dict)
    commitment: str | None = None
    board: Board | None = None  # as dealt
    names: Mapping[Seat, str] = field(default_factory=dict)
    rewinds: Sequence[NewChance] = ()
    was_stopped: bool = False  # after its last move, and the most points won
    revision: int = _UNNAMED  # of the rules

    def __post_init__(self) -> None:
        if self.revision == _UNNAMED:  # only the first release wrote a commitment and no revision
            object.__setattr__(self, "revision", FIRST_REVISION if self.commitment else NEWEST_REVISION)

    @property
    def seed(self) -> bytes | None:
        return None if self.secret is None else seed_from(self.secret, self.contributions.values())

    def start(self) -> State:
        try:
            return new_game(self.scenario, self.players, self.seed, self.board, revision=self.revision)
        except Refusal as refusal:
            if refusal.code == "chance_unknown":
                raise RecordError("The scenario is dealt by chance, so the record needs a `secret`.") from None
            raise RecordError(refusal.message) from None

    def to_json(self) -> dict[str, Any]:
        board = self.board or dealt_board(self.scenario, self.seed)
        data = {
            "format": RECORD_FORMAT,
            "revision": self.revision,
            "scenario": self.scenario.source,
            "options": dict(self.scenario.options),
            "seats": list(SEATS[: self.players]),
            "names": dict(self.names),
            "chance": CHANCE_METHOD,
            "contributions": dict(self.contributions),
            "board": {
                "hexes": {hex_: f"{board.terrain[hex_]}{board.numbers.get(hex_, '')}" for hex_ in board.grid.hexes},
                "harbours": dict(board.harbours),
                "spare_harbours": list(board.spare_harbours),
            },
        }
        if self.secret is not None:
            data |= {"secret": self.secret.hex(), "commitment": self.commitment or commitment_to(self.secret)}
        if self.rewinds:
            data["rewinds"] = [rewind.to_json() for rewind in self.rewinds]
        if self.was_stopped:
            data["stopped"] = True
        return data | {"moves": list(self.moves)}
