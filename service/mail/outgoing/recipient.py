"""A game as the reader of one letter knows it."""

from functools import cached_property

import rules
from rules import View, Wait
from rules.engine.hosting import decision_of
from service.accounts.models import User
from service.base.database import db
from service.delivery.outbox import OutgoingMail
from service.games.history.log import LoggedEvent, events_after
from service.games.loading import LoadedGame, find_game
from service.games.models import Status

MAX_EVENTS_TOLD = 150


class Recipient:
    def __init__(self, letter: OutgoingMail) -> None:
        assert letter.game_id is not None
        self.letter = letter
        self.user = db.session.get_one(User, letter.user_id)
        self.loaded = LoadedGame(find_game(letter.game_id))
        self.player = self.loaded.player_for(letter.user_id)
        self.wording = self.user.wording(self.loaded.names, self.player.seat)
        self.game = self.loaded.game

    @cached_property
    def view(self) -> View:
        return self.loaded.view(self.player)

    @property
    def is_seated(self) -> bool:
        return self.player.seat is not None

    @property
    def may_move(self) -> bool:
        return self.game.status == Status.PLAYING and self.is_seated and self.player.is_person

    @cached_property
    def wait(self) -> Wait | None:
        """What the game waits for the reader to do."""
        waits = rules.waiting(self.view) if self.may_move else []
        return next((wait for wait in waits if wait.seat == self.player.seat), None)

    @property
    def has_a_choice(self) -> bool:
        return len(self.view.legal) > 1

    @property
    def decision(self) -> str:
        return decision_of(self.view, self.player.seat) if self.player.seat else "lobby"

    @property
    def has_news(self) -> bool:
        return self.player.told_through < self.game.last_seq

    @cached_property
    def news(self) -> list[LoggedEvent]:
        """Since the reader last acted or last heard from us, whichever is earlier."""
        since = max(min(self.player.told_through, self.player.acted_after), self.game.last_seq - MAX_EVENTS_TOLD)
        return list(events_after(self.loaded, self.player, since, MAX_EVENTS_TOLD).items)

    @property
    def untold(self) -> list[LoggedEvent]:
        return [logged for logged in self.news if logged.seq > self.player.told_through]

    def name(self, seat: str) -> str:
        return "you" if seat == self.player.seat else self.loaded.names[seat]
