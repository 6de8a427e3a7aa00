"""Facts about one view that several parts of the bot need, each worked out once."""

from collections.abc import Collection, Hashable, Mapping, Sequence, Set
from functools import cached_property

from rules.actions.building import ROAD, SHIP, site_limits
from rules.board.board import DESERT
from rules.board.places import Corner, Edge, Hex
from rules.bots.strong.income import Income
from rules.bots.strong.paths import Reach, reach_of, ships_to_other_land
from rules.engine.counting import CardCount, count_cards
from rules.engine.imagining import imagine
from rules.engine.views import View
from rules.frame.forms import Action
from rules.frame.limits import passing
from rules.frame.twist import Goal, twists_of
from rules.state.cards import Cards
from rules.state.events import Event
from rules.state.message import Message
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table

EVENTS_COUNTED = 150  # some five rounds; few cards stay in a hand for longer


def goals_of(table: Table, seat: Seat) -> list[Goal]:
    return [goal for twist in twists_of(table.scenario) for goal in twist.advise(table, seat)]


class Analysis:
    def __init__(self, view: View, seed: int, events: Sequence[Event] = (), bots: Collection[Seat] = ()) -> None:
        """`events` and `bots` are as for `Advisor.informed`."""
        assert view.you is not None, "a spectator has no moves to weigh"
        self.view = view
        self.seed = seed
        self.events = events
        self.bots = bots
        self.me: Seat = view.you
        self.hand = view.hand
        self.supply = view.supply(self.me)
        self.rivals = view.seats_after(self.me)

    def legal(self, action_type: str) -> list[Action]:
        return self._legal_by_type.get(action_type, [])

    def may(self, action: Action) -> bool:
        return action in self.legal(action.type)

    @cached_property
    def _legal_by_type(self) -> dict[str, list[Action]]:
        by_type: dict[str, list[Action]] = {}
        for action in self.view.legal:
            by_type.setdefault(action.type, []).append(action)
        return by_type

    @cached_property
    def income(self) -> Income:
        return Income.of(self.view, self.me)

    @cached_property
    def points_to_go(self) -> int:
        return self.view.scenario.points - self.view.points(self.me)

    @cached_property
    def lateness(self) -> float:
        """From 0 at the start to 1 when the best seat has the points to win."""
        best = max(map(self.view.points, self.view.in_game))
        return min(1.0, best / self.view.scenario.points)

    @cached_property
    def goals(self) -> list[Goal]:
        return goals_of(self.view, self.me)

    @cached_property
    def advised(self) -> dict[Action, Goal]:
        """The most valuable goal for each action that has one."""
        return {goal.action: goal for goal in sorted(self.goals, key=lambda goal: goal.worth) if goal.action}

    def advised_worth(self, action: Action) -> float:
        return self.advised[action].worth if action in self.advised else 0.0

    def advised_why(self, action: Action) -> Message | None:
        return self.advised[action].why if action in self.advised else None

    @cached_property
    def settle_goals(self) -> dict[Corner, list[Goal]]:
        by_corner: dict[Corner, list[Goal]] = {}
        for goal in self.goals:
            if goal.kind == "settle" and goal.place:
                by_corner.setdefault(goal.place, []).append(goal)
        return by_corner

    @cached_property
    def ship_goals(self) -> dict[Edge, float]:
        return {goal.place: goal.worth for goal in self.goals if goal.kind == "ship" and goal.place and goal.worth > 0}

    @cached_property
    def unexplored(self) -> frozenset[Hex]:
        """The hexes that are face down or have no number yet, and where a twist wants a piece or a settlement."""
        board = self.view.board
        edges = {goal.place for goal in self.goals if goal.kind == "lay" and goal.place}
        hexes = board.grid.hexes_beside(board.grid.ends_of(edges).union(self.settle_goals))
        return frozenset(hex_ for hex_ in hexes - board.sea - board.numbers.keys() if board.terrain[hex_] != DESERT)

    @cached_property
    def must_sail(self) -> bool:
        """Whether a twist has work for ships."""
        return bool(self.ship_goals)

    @cached_property
    def free_sites(self) -> Set[Corner]:
        return passing(site_limits(self.view, self.me))

    @cached_property
    def reaches(self) -> dict[str, Reach]:
        pieces = (ROAD, SHIP) if self.view.pieces[self.me].ships else (ROAD,)
        return {piece: reach_of(self.view, self.me, piece) for piece in pieces}

    @cached_property
    def situation(self) -> Hashable:
        """All but the board that a building's worth and the way to it depend on. It holds no cards."""
        view = self.view
        pieces = tuple(tuple(each.items()) for each in (view.settlements, view.cities, view.roads, view.ships))
        room = frozenset(self.free_sites), tuple(reach.free_edges for reach in self.reaches.values())
        goals = tuple((goal.kind, goal.place, goal.worth) for goal in self.goals if goal.place)
        return self.me, self.supply, self.income.rates, self.points_to_go, self.lateness, pieces, room, goals

    @cached_property
    def ships_abroad(self) -> Mapping[Corner, list[int]]:
        board = self.view.board
        return ships_to_other_land(board.grid, (*board.islands, self.unexplored), board.ship_edges)

    @cached_property
    def has_port(self) -> bool:
        """Whether a ship could set out from one of the seat's buildings."""
        board = self.view.board
        return not board.ship_edges.isdisjoint(board.grid.edges_from(self.view.buildings(self.me)))

    @cached_property
    def held_by_rivals(self) -> Cards:
        """What is neither in the bank nor in the seat's hand is in the others'."""
        return self.view.scenario.bank_for(len(self.view.seats)).minus(self.view.bank).minus(self.hand)

    @cached_property
    def count(self) -> CardCount:
        return count_cards(self.view, self.events[-EVENTS_COUNTED:])

    def likely_hand(self, seat: Seat) -> list[float]:
        """The cards that the count leaves open are spread over the resources that they may be."""
        least = self.count.least[seat]
        room = self.count.most[seat].minus(least)
        share = (self.view.card_count(seat) - least.total) / max(room.total, 1)
        return [sure + share * more for sure, more in zip(least, room, strict=True)]

    @cached_property
    def imagined(self) -> State:
        return imagine(self.view, self.seed)
