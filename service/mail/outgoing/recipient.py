"""The person whom a mail is for, and its game as they know it."""

from collections.abc import Sequence
from functools import cached_property

from sqlalchemy import Row, select

import rules
from rules import View, Wait
from rules.engine.hosting import decision_of
from rules.engine.legal import ask_of
from rules.frame.rule import Ask
from rules.state.message import Message, verbatim
from service.accounts.models import User
from service.base.database import db
from service.delivery.outbox import OutgoingMail
from service.games.events import Said
from service.games.explaining.standing import what_is_awaited
from service.games.history.log import LoggedEvent, events_after
from service.games.loading import LoadedGame, find_game
from service.games.models import Game, Player

MAX_EVENTS_TOLD = 150


class Recipient:
    """The game is loaded on first use, since some mail has none."""

    def __init__(self, mail: OutgoingMail) -> None:
        self.mail = mail
        self.user = db.session.get_one(User, mail.user_id)

    @cached_property
    def loaded(self) -> LoadedGame:
        assert self.mail.game_id is not None
        return LoadedGame(find_game(self.mail.game_id))

    @property
    def game(self) -> Game:
        return self.loaded.game

    @cached_property
    def player(self) -> Player:
        return self.loaded.player_for(self.user.id)

    @cached_property
    def view(self) -> View:
        return self.loaded.view(self.player)

    @property
    def is_invited(self) -> bool:
        return self.player.is_invited

    @property
    def is_seated(self) -> bool:
        return self.player.seat is not None

    @cached_property
    def wait(self) -> Wait | None:
        """What the game waits for them to do."""
        waits = rules.waiting(self.view) if self.player.may_move else []
        return next((wait for wait in waits if wait.seat == self.player.seat), None)

    @property
    def what_is_awaited(self) -> Message:
        return what_is_awaited(self.loaded, self.player)

    @cached_property
    def earlier_games(self) -> Sequence[Row[str, int]]:
        """The title and host of each game that they were in before this one."""
        games = select(Game.title, Game.host_id).join(Player)
        return db.session.execute(games.where(Player.user_id == self.user.id, Player.id < self.player.id)).all()

    @property
    def title(self) -> Message:
        """The game's, with a number if they have had another of that title."""
        namesakes = sum(title == self.game.title for title, _ in self.earlier_games)
        if not namesakes:
            return verbatim(self.game.title)
        # Translators: a game's title, where the reader has had another of that title.
        return Message("{game} no. {number}", game=self.game.title, number=namesakes + 1)

    @property
    def ask(self) -> Ask:
        assert self.wait is not None
        return ask_of(self.view, self.wait.seat)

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
        """Since they last acted or last heard from us, whichever is earlier."""
        since = max(min(self.player.told_through, self.player.acted_after), self.game.last_seq - MAX_EVENTS_TOLD)
        return list(events_after(self.loaded, self.player, since, MAX_EVENTS_TOLD).items)

    @property
    def untold(self) -> list[LoggedEvent]:
        return [logged for logged in self.news if logged.seq > self.player.told_through]

    @property
    def untold_talk(self) -> dict[int, Said]:
        """What others said, by `seq`."""
        talk = ((logged, logged.event) for logged in self.untold if isinstance(logged.event, Said))
        return {
            logged.seq: said
            for logged, said in talk
            if not (self.held(said.seat, logged) if said.seat else said.name == self.player.name)
        }

    def held(self, seat: str | None, logged: LoggedEvent) -> bool:
        """Whether the seat was theirs at that event. A substitute did not do what the earlier holder did."""
        return seat is not None and seat == self.player.seat and seat not in logged.former
