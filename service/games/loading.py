"""A stored game, opened: its row, its state, and the log entries that are about to be written."""

import json
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload, lazyload
from sqlalchemy.orm.attributes import set_committed_value

import rules
from rules import Event, Move, Scenario, State, View
from rules.actions.turns import SEATS_FOR_PAIRED_TURNS
from rules.state.seats import Seat
from service.base.database import db
from service.base.errors import NotFound
from service.base.runtime import now
from service.games.models import Channel, Game, LogEntry, Membership, Player

# The players come in a second statement, since one that waited for the lock would show them as they were before.
_LOCKED_GAME = (
    select(Game)
    .where(Game.id == bindparam("id"))
    .options(lazyload(Game.players))
    .with_for_update()
    .execution_options(populate_existing=True)
)
_ITS_PLAYERS = (
    select(Player)
    .where(Player.game_id == bindparam("id"))
    .order_by(Player.id)
    .options(joinedload(Player.user))
    .execution_options(populate_existing=True, autoflush=False)
)
_STANDING = select(Player.standing).where(
    Player.game_id == bindparam("game_id"), Player.user_id == bindparam("user_id")
)


def pack(state: State) -> bytes:
    return zlib.compress(json.dumps(rules.save_state(state), separators=(",", ":")).encode(), level=1)


def unpack(snapshot: bytes, scenario: Scenario) -> State:
    return rules.load_state(json.loads(zlib.decompress(snapshot)), scenario)


class Checkpoint(NamedTuple):
    """Where a match stands."""

    state: State | None
    snapshot: bytes | None
    head: int | None
    unsaved: tuple[LogEntry, ...] = ()
    events: tuple[Event, ...] = ()  # those of the unsaved entries


class LoadedGame:
    """Changes collect in `point`, so that putting an earlier one back takes them back, until `save` writes them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.opened_by: int | None = None  # the user for whom it was opened
        self.checkpoint = Checkpoint(
            unpack(game.snapshot, self.scenario) if game.snapshot else None, game.snapshot, game.head
        )

    @cached_property
    def scenario(self) -> Scenario:
        return rules.read_scenario(self.game.scenario_source, self.game.options)

    @property
    def has_started(self) -> bool:
        return self.checkpoint.state is not None

    @property
    def state(self) -> State:
        """For this room alone. Whatever shows a game to someone takes a `view`."""
        assert self.checkpoint.state is not None, "the game has not started"
        return self.checkpoint.state

    @property
    def players(self) -> list[Player]:
        """In turn order once the game has started."""
        seated = {player.seat: player for player in self.game.players if player.seat}
        if seated:
            return [seated[seat] for seat in rules.SEATS if seat in seated]
        return [player for player in self.game.players if player.standing != Membership.DECLINED]

    @property
    def host(self) -> Player | None:
        """Whoever made the game, or once they have gone, the first person who is left."""
        people = self.people
        return next((player for player in people if player.user_id == self.game.host_id), next(iter(people), None))

    @property
    def turns_in_a_round(self) -> int:
        seats = len(self.state.in_game)
        return 2 * seats if seats >= SEATS_FOR_PAIRED_TURNS else seats

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player.is_person]

    @property
    def names(self) -> dict[Seat, str]:
        return {player.seat: player.name for player in self.players if player.seat}

    @property
    def last_seq(self) -> int:
        return self.game.last_seq + len(self.checkpoint.events)

    def player_at(self, seat: Seat) -> Player:
        return next(player for player in self.game.players if player.seat == seat)

    def player_for(self, user_id: int) -> Player:
        for player in self.game.players:
            if player.user_id == user_id:
                return player
        raise no_such_game()

    def view(self, player: Player | None) -> View:
        return rules.view_for(self.state, player.seat if player else None)

    def announce(self, event: Event, speaker_id: int | None = None) -> None:
        self._append([event], speaker_id=speaker_id)

    def begin(self, state: State, event: Event) -> None:
        self._advance(state, [event])

    def apply_system_change(self, state: State, events: Sequence[Event]) -> None:
        """Change the state by no seat's move, so that `undo` stops here."""
        self._advance(state, events)

    def add_move(self, move: Move, submission: int, channel: Channel) -> None:
        details = {"seat": move.seat, "line": move.line, "final": move.final, "channel": channel}
        self._advance(move.state, move.events, submission=submission, **details)

    def go_back_to(self, entry: LogEntry) -> None:
        assert entry.snapshot is not None
        state = unpack(entry.snapshot, self.scenario)
        self.checkpoint = self.checkpoint._replace(state=state, snapshot=entry.snapshot, head=entry.seq)

    def entry(self, seq: int) -> LogEntry:
        unsaved = next((entry for entry in self.checkpoint.unsaved if entry.seq == seq), None)
        return unsaved or db.session.get_one(LogEntry, (self.game.id, seq))

    def save(self) -> None:
        checkpoint, game = self.checkpoint, self.game
        if checkpoint.unsaved:
            db.session.add_all(checkpoint.unsaved)
            game.snapshot, game.head, game.last_seq = checkpoint.snapshot, checkpoint.head, self.last_seq
            game.version += 1
            self.checkpoint = checkpoint._replace(unsaved=(), events=())

    def _advance(self, state: State, events: Sequence[Event], **details: Any) -> None:
        snapshot = pack(state)
        self._append(events, parent=self.checkpoint.head, snapshot=snapshot, **details)
        self.checkpoint = self.checkpoint._replace(state=state, snapshot=snapshot, head=self.last_seq)

    def _append(self, events: Sequence[Event], **details: Any) -> None:
        assert events, "every move tells what it did"
        stored = [event.to_json() for event in events]
        entry = LogEntry(
            game_id=self.game.id, seq=self.last_seq + len(events), events=stored, created_at=now(), **details
        )
        self.checkpoint = self.checkpoint._replace(
            unsaved=(*self.checkpoint.unsaved, entry), events=(*self.checkpoint.events, *events)
        )


def no_such_game() -> NotFound:
    return NotFound("no_such_game", "You have no game with this id.")


def find_game(game_id: str, *, lock: bool = False) -> Game:
    """With `lock`, inside a transaction, no one else changes the game until it ends."""
    if not (game_id.isascii() and game_id.isalnum()):
        raise no_such_game()
    game = db.session.scalar(_LOCKED_GAME, {"id": game_id}) if lock else db.session.get(Game, game_id)
    if game is None:
        raise no_such_game()
    if lock:
        set_committed_value(game, "players", db.session.scalars(_ITS_PLAYERS, {"id": game_id}).all())
    return game


def has_joined(game_id: str, user_id: int) -> bool:
    """Without opening the game."""
    return db.session.connection().scalar(_STANDING, {"game_id": game_id, "user_id": user_id}) == Membership.JOINED


def load_for_player(game_id: str, user_id: int, *, lock: bool = False) -> tuple[LoadedGame, Player]:
    """A game, and the user's place in it. To anyone else it does not exist."""
    loaded = LoadedGame(find_game(game_id, lock=lock))
    loaded.opened_by = user_id
    return loaded, loaded.player_for(user_id)
