"""A game as one visitor's page shows it. All that is said of the position comes from that visitor's view."""

import re
from functools import cached_property
from typing import Any

import rules
from rules import Cards, Suggestion, View, Wait
from rules.actions.turns import AFTER_ROLL, TurnEnded
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Form
from service.base.runtime import now
from service.games.command_set import command_set
from service.games.events import Closed
from service.games.history.log import LoggedEvent, events_after, last_moves
from service.games.loading import LoadedGame
from service.games.models import Membership, Player, Status
from service.games.orders.forms import PLAN
from service.games.play.advisors import advisor_for
from service.pictures.scene import Scene
from service.web.table.choices import Choice, for_the_script, legal_choices, plan_choices
from service.web.table.scoreboard import Scoreboard

EVENTS_READ = 500
LOG_LINES = 60


class TablePage:
    def __init__(self, loaded: LoadedGame, player: Player | None) -> None:
        self.loaded, self.game, self.player = loaded, loaded.game, player
        self.seat = player.seat if player else None
        self.names = loaded.names
        self.now = now()

    @cached_property
    def view(self) -> View:
        return self.loaded.view(self.player)

    @property
    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self.view, self.names)

    @property
    def is_host(self) -> bool:
        return self.player is not None and self.player is self.loaded.host and not self.game.is_over

    @property
    def is_invited(self) -> bool:
        return self.player is not None and self.player.standing == Membership.INVITED and not self.game.is_over

    @property
    def is_in_play(self) -> bool:
        """Whether the visitor holds a seat in a game that goes on."""
        return bool(self.player and self.player.is_person and not self.game.is_over and self.seat in self.view.in_game)

    @property
    def may_move(self) -> bool:
        return self.game.status == Status.PLAYING and self.is_in_play

    @cached_property
    def waits(self) -> list[Wait]:
        return rules.waiting(self.view) if self.game.status == Status.PLAYING else []

    @property
    def own_wait(self) -> Wait | None:
        return next((wait for wait in self.waits if wait.seat == self.seat and self.may_move), None)

    @cached_property
    def choices(self) -> list[Choice]:
        return legal_choices(self.view) if self.may_move else []

    @cached_property
    def plans(self) -> list[Choice]:
        if not (self.player and self.is_in_play) or self.view.in_setup:
            return []
        return plan_choices(self.view, self.player.book.all_of(PLAN))

    @property
    def pointing(self) -> dict[str, Any]:
        return for_the_script(self.view, self.names, [*self.choices, *self.plans])

    def is_automatic(self, switch: str) -> bool:
        orders = self.player.book.orders if self.player else ()
        return any(order.type.startswith(f"auto_{switch}") and order.args != ("off",) for order in orders)

    def answers_to(self, offer: int) -> list[str]:
        return [
            action.type for choice in self.choices for action in choice.actions if action.values == {"offer": offer}
        ]

    @property
    def may_offer(self) -> bool:
        return self.may_move and self.view.task.kind == AFTER_ROLL and not self.view.is_paired_turn

    @property
    def may_undo(self) -> bool:
        last = self.loaded.entry(self.game.head) if self.may_move and self.game.head else None
        return last is not None and last.seat == self.seat and not last.final

    @property
    def suggestions(self) -> list[Suggestion]:
        if not (self.player and self.choices):
            return []
        colours = re.compile(rf"\b({'|'.join(self.view.seats)})\b")
        return [
            each._replace(why=colours.sub(lambda colour: self.names[colour[0]], each.why))
            for each in advisor_for(self.player).suggest(self.view)
        ]

    @cached_property
    def logged(self) -> list[LoggedEvent]:
        """The latest events, oldest first."""
        since = max(0, self.game.last_seq - EVENTS_READ)
        events = events_after(self.loaded, self.player, since, EVENTS_READ).items
        return [logged for logged in events if self.player or not logged.is_talk]

    @property
    def log(self) -> list[LoggedEvent]:
        return [logged for logged in self.logged if not (logged.is_talk or isinstance(logged.event, TurnEnded))][
            -LOG_LINES:
        ]

    @property
    def talk(self) -> list[LoggedEvent]:
        return [logged for logged in self.logged if logged.is_talk]

    @property
    def why_closed(self) -> str:
        return next((logged.text for logged in self.logged if isinstance(logged.event, Closed)), "")

    @property
    def scene(self) -> Scene:
        return Scene(self.view, self.names, last_moves(self.loaded, self.player))

    @property
    def forms(self) -> list[Form]:
        return command_set().forms_in(self.loaded.scenario)

    @property
    def prices(self) -> list[tuple[str, Cards]]:
        turn_rules = rulebook_of(self.loaded.scenario).rules[AFTER_ROLL].values()
        return [(Choice(rule.form, (), rule.cost).label, rule.cost) for rule in turn_rules if rule.cost]
