"""A stored game, loaded: its row, its state, and the log entries that are about to be written."""

import json
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload, lazyload
from sqlalchemy.orm.attributes import set_committed_value

import rules
from rules import Event, Move, Scenario, State, View
from rules.board.bounded_cache import BYTES_OF_A_HEX, MB, BoundedCache
from rules.scenarios.reader import stored_scenario
from rules.state.message import Message
from rules.state.seats import Seat
from service.base.database import db
from service.base.errors import Conflict, NotFound
from service.base.runtime import now
from service.games.models import Channel, Game, LogEntry, Membership, Player
from service.games.writing import write_changes, write_entries

MOST_HEXES_OF_A_USUAL_MAP = 200

# The players come in a second statement, since one that waited for the lock would show them as they were before.
_LOCKED_GAME = (
    select(Game)
    .where(Game.id == bindparam("id"))
    .options(lazyload(Game.players))
    .with_for_update()
    .execution_options(populate_existing=True)
)
_WITHOUT_PLAYERS = [lazyload(Game.players)]
_PLAYERS = select(Player).where(Player.game_id == bindparam("id")).order_by(Player.id).options(joinedload(Player.user))
_PLAYERS_AFRESH = _PLAYERS.execution_options(populate_existing=True, autoflush=False)

# A state never changes, and a move's snapshot is soon wanted again: by those who wait for it, and by the next move.
_recent_states = BoundedCache[State](32 * MB)


def pack(state: State) -> bytes:
    written = json.dumps(rules.save_state(state), separators=(",", ":"), check_circular=False)
    packer = zlib.compressobj(level=1, wbits=13, memLevel=5)  # the usual tables take longer to clear than to use
    snapshot = packer.compress(written.encode()) + packer.flush()
    _remembered(snapshot, state.scenario, lambda: state)
    return snapshot


def unpack(snapshot: bytes, scenario: Scenario) -> State:
    return _remembered(snapshot, scenario, lambda: rules.load_state(json.loads(zlib.decompress(snapshot)), scenario))


def _remembered(snapshot: bytes, scenario: Scenario, make: Callable[[], State]) -> State:
    """A kept state holds its scenario, so no other can get the same id."""
    return _recent_states.get((snapshot, id(scenario)), make, lambda state: BYTES_OF_A_HEX * len(state.board.terrain))


class Checkpoint(NamedTuple):
    """Where a loaded game stands."""

    state: State | None
    snapshot: bytes | None
    head: int | None
    unsaved: tuple[LogEntry, ...] = ()
    events: tuple[Event, ...] = ()  # those of the unsaved entries


class LoadedGame:
    """Until `save` writes them, changes collect in `checkpoint`, and putting an earlier one back undoes them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.actor: Player | None = None  # the person whose submission changes it, who needs no news of that
        self.saved: list[LogEntry] = []  # what `save` has added to the log, which need not be read back
        self.events_read: dict[object, list[Event]] = {}  # by `latest_events`, which bots ask at every move
        self.checkpoint = Checkpoint(
            unpack(game.snapshot, self.scenario) if game.snapshot else None, game.snapshot, game.head
        )

    @cached_property
    def scenario(self) -> Scenario:
        return stored_scenario(self.game.scenario_source, self.game.options)

    @property
    def has_started(self) -> bool:
        return self.checkpoint.state is not None

    @property
    def is_large(self) -> bool:
        """Whether advice and pictures take many times as long as usual."""
        return self.has_started and len(self.state.board.terrain) > MOST_HEXES_OF_A_USUAL_MAP

    @property
    def state(self) -> State:
        """For `service.games` alone. Whatever shows a game to someone takes a `view`."""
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
        """Whoever made the game, or once they have left or resigned, the first person who still plays."""
        people = self.people_in_game
        return next((player for player in people if player.user_id == self.game.host_id), next(iter(people), None))

    @property
    def people_in_game(self) -> list[Player]:
        """Those who have not resigned."""
        return [player for player in self.people if player.seat is None or player.seat in self.state.in_game]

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

    def player_in_game(self, seat: Seat) -> Player:
        """For a seat that someone named."""
        self.expect_started()
        if seat not in self.state.in_game:
            raise NotFound("no_such_seat", Message("No such seat is in this game."))
        return self.player_at(seat)

    def expect_started(self) -> None:
        if not self.has_started and self.game.is_over:
            raise Conflict("not_started", Message("The game never started."))
        if not self.has_started:
            raise Conflict("not_started", Message("The game has not started. It starts when everyone has joined."))

    def expect_not_over(self) -> None:
        if self.game.is_over:
            raise Conflict("game_over", Message("The game is over."))

    def player_for(self, user_id: int) -> Player:
        for player in self.game.players:
            if player.user_id == user_id:
                return player
        raise no_such_game()

    def view(self, player: Player | None) -> View:
        return rules.view_for(self.state, player.seat if player else None)

    def announce(self, event: Event, speaker_id: int | None = None) -> None:
        self._append([event], speaker_id=speaker_id)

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
            self.saved += checkpoint.unsaved
            game.snapshot, game.head, game.last_seq = checkpoint.snapshot, checkpoint.head, self.last_seq
            game.version += 1
            self.checkpoint = checkpoint._replace(unsaved=(), events=())
        for player in game.players:
            write_changes(player)
        write_changes(game)
        db.session.flush()  # whatever else there is, such as mail or a new game
        if checkpoint.unsaved:
            write_entries(checkpoint.unsaved)

    def _advance(self, state: State, events: Sequence[Event], **details: Any) -> None:
        snapshot = pack(state)
        self._append(events, parent=self.checkpoint.head, snapshot=snapshot, **details)
        self.checkpoint = self.checkpoint._replace(state=state, snapshot=snapshot, head=self.last_seq)

    def _append(self, events: Sequence[Event], **details: Any) -> None:
        assert events, "every move tells what it did"
        stored = [event.to_stored() for event in events]
        details = {"final": True, "is_hidden": False, **details}
        entry = LogEntry(
            game_id=self.game.id, seq=self.last_seq + len(events), events=stored, created_at=now(), **details
        )
        self.checkpoint = self.checkpoint._replace(
            unsaved=(*self.checkpoint.unsaved, entry), events=(*self.checkpoint.events, *events)
        )


def no_such_game() -> NotFound:
    return NotFound("no_such_game", Message("You have no game with this id."))


def lock_game(game_id: str) -> None:
    """Without loading it, for a transaction that changes an account first: a game's lock comes before an account's."""
    db.session.execute(select(Game.id).filter_by(id=game_id).with_for_update())


def find_game(game_id: str, *, lock: bool = False) -> Game:
    """With `lock`, inside a transaction, no one else changes the game until it ends."""
    if not (game_id.isascii() and game_id.isalnum()):
        raise no_such_game()
    key = {"id": game_id}
    game = db.session.scalar(_LOCKED_GAME, key) if lock else db.session.get(Game, game_id, options=_WITHOUT_PLAYERS)
    if game is None:
        raise no_such_game()
    if lock or "players" not in vars(game):  # with their users, who would otherwise cost a statement each
        set_committed_value(game, "players", db.session.scalars(_PLAYERS_AFRESH if lock else _PLAYERS, key).all())
    return game
