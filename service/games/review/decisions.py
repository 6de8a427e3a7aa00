"""The decisions that one person made in a game, and what they could see at each."""

from collections.abc import Sequence
from functools import cached_property

import rules
from rules import Action, Event, View
from rules.bots.review.judging import mistake_in, suspicion_of
from rules.language.replay import read_line
from rules.state.events import event_from_json
from rules.state.seats import Seat
from service.games.history.counting import MOVES_COUNTED
from service.games.history.steps import state_after
from service.games.history.tenures import tenure_at, tenures_of
from service.games.loading import LoadedGame
from service.games.models import Channel, LogEntry, Player
from service.games.review.findings import Moment

MOST_DECISIONS = 400  # more than a person makes in an ordinary game

_BY_A_PERSON = (Channel.MAIL, Channel.API, Channel.WEB)


class Decisions:
    """Each is known by the number of its move. `entries` is the mainline."""

    def __init__(self, loaded: LoadedGame, entries: Sequence[LogEntry], player: Player) -> None:
        self._loaded, self._entries, self._player = loaded, entries, player
        self._events: dict[int, list[Event]] = {}

    @cached_property
    def moves(self) -> list[int]:
        """The latest ones. Not those of a bot, an order or a time-out, nor those of another holder of the seat."""
        tenures = tenures_of(self._loaded.game.id)

        def is_theirs(entry: LogEntry) -> bool:
            tenure = tenure_at(tenures, entry.seat, entry.seq)
            return entry.channel in _BY_A_PERSON and tenure is not None and tenure.player_id == self._player.id

        return [move for move, entry in enumerate(self._entries) if is_theirs(entry)][-MOST_DECISIONS:]

    def judge(self, move: int) -> Moment | None:
        """None unless it was clearly a mistake."""
        seat, played, view = self._decision(move)
        mistake = mistake_in(played, view, self._counted(seat, move))
        if mistake is None:
            return None
        better = "; ".join(action.command for action in mistake.better)
        chances = round(mistake.chance_played, 4), round(mistake.chance_better, 4)
        return Moment(move, view.turn, seat, played.command, better, *chances)

    def suspicion(self, move: int) -> float:
        _, played, view = self._decision(move)
        return suspicion_of(played, view)

    def _decision(self, move: int) -> tuple[Seat, Action, View]:
        before, line = state_after(self._loaded, self._entries[move - 1]), self._entries[move].line
        assert line is not None
        seat, played, _ = read_line(before, line)
        return seat, played, rules.view_for(before, seat)

    def _counted(self, seat: Seat, move: int) -> list[Event]:
        """The events behind the count of cards that they were shown then."""
        counted = range(max(0, move - MOVES_COUNTED), move) if self._loaded.game.card_counting else ()
        return [rules.event_for(event, seat) for earlier in counted for event in self._events_of(earlier)]

    def _events_of(self, move: int) -> list[Event]:
        if move not in self._events:
            self._events[move] = [event_from_json(stored) for stored in self._entries[move].events]
        return self._events[move]
