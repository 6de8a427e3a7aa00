"""A game as one visitor's page shows it. All that is said of the position comes from that visitor's view."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rules import Refusal, View
from rules.actions.turns import TurnEnded
from rules.bots.advisor import NO_MARKET, Market
from rules.engine.hosting import offers_can_be_made
from rules.engine.legal import ask_of, awaited_seats
from rules.engine.prices import Price, price_list
from rules.engine.submissions import moves_to_undo
from rules.frame.forms import Form
from rules.frame.rule import Ask
from rules.state.message import Listing, Message
from rules.state.seats import Seat
from service.base.runtime import now
from service.base.templating import wording
from service.games.command_set import command_set
from service.games.events import Closed, Said, TalkHidden
from service.games.explaining.counted_cards import counted_cards
from service.games.explaining.track_records import rating_change
from service.games.explaining.trade_news import bots_remark, idle_offers
from service.games.history.counting import card_count
from service.games.history.log import LoggedEvent, events_after, last_moves
from service.games.history.log_lines import ORDER_DROPPED, LogLine, log_lines
from service.games.listing import next_waiting_seat
from service.games.loading import LoadedGame
from service.games.lobby.joining import missing_from
from service.games.models import Player, Status
from service.games.orders.book import Order
from service.games.orders.forms import AUTO_ROLL, PLAN, REMARKS
from service.games.play.quick_replies import ReadyMade, market_for, moves_to_suggest
from service.pictures.scene import Scene
from service.web.table.choices import MoveGroup, for_the_script, legal_choices, plan_choices

EVENTS_READ = 500
LOG_LINES = 60

_NOT_IN_LOG = (Said.type, TalkHidden.type, TurnEnded.type)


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
    def is_host(self) -> bool:
        return self.player is not None and self.player is self.loaded.host and not self.game.is_over

    @property
    def is_invited(self) -> bool:
        return self.player is not None and self.player.is_invited

    @property
    def is_in_play(self) -> bool:
        """Whether the visitor holds a seat in a game that goes on."""
        return bool(self.seat and not self.game.is_over and self.player in self.loaded.people_in_game)

    @property
    def may_move(self) -> bool:
        return self.game.status == Status.PLAYING and self.is_in_play

    @cached_property
    def asks(self) -> dict[Seat, Ask]:
        """What the game waits for, by seat."""
        awaited = awaited_seats(self.view) if self.game.status == Status.PLAYING else ()
        return {seat: ask_of(self.view, seat) for seat in awaited}

    @property
    def is_awaited(self) -> bool:
        return self.may_move and self.seat in self.asks

    @cached_property
    def choices(self) -> list[MoveGroup]:
        return legal_choices(self.view) if self.may_move else []

    @cached_property
    def plans(self) -> list[MoveGroup]:
        if not (self.player and self.is_in_play) or self.view.in_setup:
            return []
        return plan_choices(self.view, self.player.book.all_of(PLAN))

    @property
    def pointing(self) -> dict[str, Any]:
        return for_the_script(self.view, self.names, [*self.choices, *self.plans])

    @cached_property
    def counted(self) -> dict[Seat, Message]:
        return counted_cards(self.view, card_count(self.loaded, self.player))

    def is_automatic(self, switch: str) -> bool:
        orders = self.player.book.orders if self.player else ()
        return any(order.type.startswith(f"auto_{switch}") and order.args != ("off",) for order in orders)

    @property
    def roll_order(self) -> Order | None:
        """Without one, a seat's dice are rolled unless it holds a development card."""
        return self.player.book.one_of(AUTO_ROLL) if self.player else None

    @property
    def next_waiting(self) -> Player | None:
        return next_waiting_seat(self.player) if self.player else None

    def answers_to(self, offer: int) -> list[str]:
        return [
            action.type for choice in self.choices for action in choice.actions if action.values == {"offer": offer}
        ]

    @property
    def may_offer(self) -> bool:
        return self.may_move and offers_can_be_made(self.view)

    @property
    def may_undo(self) -> bool:
        if not (self.may_move and self.seat and self.game.head):
            return False
        try:
            return moves_to_undo([self.loaded.entry(self.game.head)], self.seat) > 0
        except Refusal:
            return False

    @property
    def suggestions(self) -> list[ReadyMade]:
        return moves_to_suggest(self.loaded, self.player) if self.player and self.choices else []

    @cached_property
    def market(self) -> Market:
        return market_for(self.loaded, self.player) if self.player and self.choices else NO_MARKET

    @property
    def hears_remarks(self) -> bool:
        return not (self.player and self.player.book.one_of(REMARKS))

    @cached_property
    def logged(self) -> Sequence[LoggedEvent]:
        """The latest events, oldest first."""
        since = max(0, self.game.last_seq - EVENTS_READ)
        return events_after(self.loaded, self.player, since, EVENTS_READ).items

    @property
    def log(self) -> list[LogLine]:
        idle = idle_offers(self.logged, self.loaded, self.player)
        remarks = {logged.seq: bots_remark(logged, self.loaded, self.player) for logged in self.logged}
        lines = []
        for line in log_lines(self.logged, self.player):
            if line.type == ORDER_DROPPED:
                lines.append(line)
            elif line.type not in _NOT_IN_LOG and line.seq not in idle:
                lines.append(line._replace(why=line.why or remarks[line.seq]))
        return lines[-LOG_LINES:]

    @property
    def talk(self) -> list[LoggedEvent]:
        return [logged for logged in self.logged if logged.is_talk]

    @property
    def why_closed(self) -> Message | None:
        return next((logged.sentence for logged in self.logged if isinstance(logged.event, Closed)), None)

    @property
    def rating_change(self) -> Message | None:
        return rating_change(self.game, self.player.user_id) if self.player and self.player.user_id else None

    @property
    def missing(self) -> Listing:
        return missing_from(self.loaded)

    @property
    def scene(self) -> Scene:
        return Scene(self.view, self.names, last_moves(self.loaded, self.player), wording=wording())

    @property
    def forms(self) -> list[Form]:
        return command_set().forms_in(self.loaded.scenario)

    @property
    def prices(self) -> list[Price]:
        return price_list(self.loaded.scenario)
