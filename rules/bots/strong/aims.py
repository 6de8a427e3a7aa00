"""What a seat could work towards, ranked by worth for the time that it takes."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rules.actions.building import ROAD, SHIP, BuildCity, BuildRoad, BuildShip, Settle
from rules.actions.development import BuyCard
from rules.board.places import Corner, Edge, Place
from rules.bots.strong.outlook import Outlook
from rules.bots.strong.paths import Path, path_onto
from rules.bots.strong.ships import has_pieces_for, wastes_ships
from rules.bots.strong.sites import city_worth, discovery_worth, in_points, settlement_worth
from rules.bots.strong.trophies import knight_worth, route_extensions, route_worth
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.message import Message
from rules.state.scenario import LONGEST_ROUTE

BUILDS: dict[str, type[BuildRoad | BuildShip]] = {ROAD: BuildRoad, SHIP: BuildShip}

FOR_A_CARD = Message("for a development card")

KEPT_AIMS = 12
NEAR_SITES = 25
RISK_OF_A_PIECE = 0.85  # what is left of an aim's worth for each piece on the way, as a rival may get there first
RISK_OF_A_RIVAL = 0.6  # and when a rival is there already
RISK_AT_SEA = 0.97  # open water has room for all, and a ship that comes too late can sail on
SHARE_OF_THE_NEXT_GOALS = 0.6
ROLLS_OF_PATIENCE = 3.0  # keeps a trifle that can be had at once from beating everything else
SHARE_OF_EFFORT = 0.4  # cards in hand are not free: spending them delays the next aim
POINTS_FOR_PLAYING_A_CARD = 0.4
PIPS_FOR_PLAYING_A_CARD = 1.5  # what it brings in counts for more early on
WORTH_OF_WINNING = 20.0


class Aim(NamedTuple):
    worth: float
    last: Action  # the step that earns the worth
    last_price: Cards = NO_CARDS
    path: Path | None = None  # the pieces that come before it, or end with it
    why: Message | None = None  # None for a building, which its place explains

    @property
    def pieces(self) -> list[Action]:
        return [BUILDS[self.path.piece].form(edge) for edge in self.path.edges] if self.path else []

    @property
    def price(self) -> Cards:
        return _price(self.path.piece, len(self.path.edges), self.last_price) if self.path else self.last_price

    @property
    def first(self) -> Action:
        return BUILDS[self.path.piece].form(self.path.edges[0]) if self.path and self.path.edges else self.last

    @property
    def first_price(self) -> Cards:
        return BUILDS[self.path.piece].cost if self.path and self.path.edges else self.last_price

    @property
    def place(self) -> Place | None:
        return next(iter(self.last.places), None)


@lru_cache(maxsize=256)
def _price(piece: str, count: int, last_price: Cards) -> Cards:
    return last_price.plus(Cards._make(amount * count for amount in BUILDS[piece].cost))


@lru_cache(maxsize=8)
def aims_of(outlook: Outlook) -> list[Aim]:
    """The best way to each of the best aims, best first."""
    every = [*_cities(outlook), *_settlements(outlook), *_cards(outlook), *_route(outlook), *_twist_aims(outlook)]
    every.sort(key=lambda aim: -appeal(outlook, aim, outlook.hand))
    best: dict[Action, Aim] = {}
    for aim in every:
        if aim.last not in best and (aim.path is None or has_pieces_for(outlook, aim.path)):
            best[aim.last] = aim
            if len(best) == KEPT_AIMS:
                break
    return list(best.values())


def appeal(outlook: Outlook, aim: Aim, hand: Cards) -> float:
    """Worth for each roll that the aim takes with this hand."""
    purse, price = outlook.purse, aim.price
    wait = 0.0 if purse.can_pay(hand, price) else 1 + purse.rolls_to_pay(hand, price)
    return aim.worth / (ROLLS_OF_PATIENCE + wait + SHARE_OF_EFFORT * purse.rolls_to_pay(NO_CARDS, price))


def _if_it_wins(outlook: Outlook, points: float) -> float:
    return WORTH_OF_WINNING if 0 < outlook.points_to_go <= points else 0.0


def _is_barred(outlook: Outlook, action: Action, price: Cards) -> bool:
    """A twist may forbid a purchase, which shows only once the price is in hand."""
    return bool(outlook.legal("end")) and outlook.hand.covers(price) and not outlook.may(action)


def _cities(outlook: Outlook) -> Iterator[Aim]:
    if outlook.supply.cities <= 0:
        return
    frees_a_settlement = 1.0 if outlook.supply.settlements <= 0 else 0.0
    for corner in outlook.view.board.grid.in_order(outlook.view.settlements[outlook.me]):
        worth = city_worth(outlook, corner) + frees_a_settlement + _if_it_wins(outlook, 1)
        yield Aim(worth, BuildCity.form(corner), BuildCity.cost)


def _settlements(outlook: Outlook) -> Iterator[Aim]:
    view, in_supply = outlook.view, outlook.supply.settlements > 0
    if not in_supply and outlook.supply.cities <= 0:
        return
    # With every settlement on the board a city must come first, but the way can be laid meanwhile.
    price = Settle.cost if in_supply else Settle.cost.plus(BuildCity.cost)
    contested = view.board.grid.ends_of(view.taken_edges() - view.roads[outlook.me] - view.ships[outlook.me])
    for corner in _near_sites(outlook):
        paths = [reach.paths[corner] for reach in outlook.reaches.values() if corner in reach.paths]
        paths = [path for path in paths if not wastes_ships(outlook, path)]
        if not paths:
            continue
        points = 1 + sum(goal.worth for goal in outlook.settle_goals.get(corner, ()))
        worth = settlement_worth(outlook, corner) + (_if_it_wins(outlook, points) if in_supply else 0)
        worth += (_urgency(outlook) - 1) * (points - 1)  # the goals are in the worth once already
        for path in paths:
            if path.edges or in_supply:
                risk = _risk(outlook, path.edges) * (RISK_OF_A_RIVAL if path.edges and corner in contested else 1)
                yield Aim(worth * risk, Settle.form(corner), price, path)


def _risk(outlook: Outlook, edges: Iterable[Edge]) -> float:
    by_land = outlook.view.board.road_edges
    return math.prod(RISK_OF_A_PIECE if edge in by_land else RISK_AT_SEA for edge in edges)


def _near_sites(outlook: Outlook) -> list[Corner]:
    """The nearest by road and by ship, and the nearest that a twist rewards, so that a vast map takes no longer."""
    near: list[Corner] = []
    for sites in (outlook.free_sites, outlook.free_sites & outlook.settle_goals.keys()):
        for reach in outlook.reaches.values():
            near += islice((corner for corner in reach.paths if corner in sites), NEAR_SITES)
    return list(dict.fromkeys(near))


def _cards(outlook: Outlook) -> Iterator[Aim]:
    view = outlook.view
    if not view.deck_count or _is_barred(outlook, BuyCard.form(), BuyCard.cost):
        return
    deck = view.scenario.deck_for(len(view.seats))
    points, knights = (deck.count(card) / max(len(deck), 1) for card in ("point", "knight"))
    worth = points * (1 + _if_it_wins(outlook, 1)) + knights * knight_worth(outlook)
    worth += POINTS_FOR_PLAYING_A_CARD + in_points(outlook, PIPS_FOR_PLAYING_A_CARD)
    goals = [goal for goal in outlook.goals if goal.kind == "buy"]
    worth += _urgency(outlook) * sum(goal.worth for goal in goals)
    yield Aim(worth, BuyCard.form(), BuyCard.cost, why=goals[0].why if goals else FOR_A_CARD)


def _route(outlook: Outlook) -> Iterator[Aim]:
    pieces, worth = route_worth(outlook)
    holds_it = outlook.me == outlook.view.trophies[LONGEST_ROUTE]
    why = Message("to keep the longest route") if holds_it else Message("to go for the longest route")
    for path in route_extensions(outlook, pieces):
        last = BUILDS[path.piece].form(path.edges[-1])
        yield Aim(worth + (0 if holds_it else _if_it_wins(outlook, 2)), last, path=path, why=why)


def _twist_aims(outlook: Outlook) -> Iterator[Aim]:
    urgency = _urgency(outlook)
    for goal in outlook.goals:
        if goal.worth <= 0:
            continue
        if goal.kind == "act" and goal.action and goal.cost and not _is_barred(outlook, goal.action, goal.cost):
            yield Aim(urgency * goal.worth, goal.action, goal.cost, why=goal.why)
        elif goal.kind in ("lay", "ship") and goal.place:
            for piece, reach in outlook.reaches.items():
                path = path_onto(outlook.view.board.grid, reach, goal.place)
                if path and (goal.kind == "lay" or piece == SHIP):
                    worth = urgency * (goal.worth + _next_goals_worth(outlook, goal.place))
                    worth = (worth + discovery_worth(outlook, goal.place)) * _risk(outlook, path.edges[:-1])
                    yield Aim(worth, BUILDS[piece].form(goal.place), path=path, why=goal.why)


def _next_goals_worth(outlook: Outlook, edge: Edge) -> float:
    """One voyage can earn several goals, if the others are a ship or two further on."""
    if edge not in outlook.ship_goals:
        return 0.0
    grid = outlook.view.board.grid
    near = grid.edges_from(grid.ends_of(grid.edges_from(grid.ends[edge]))) - {edge}
    best = sorted(outlook.ship_goals[other] for other in near if other in outlook.ship_goals)[-2:]
    return SHARE_OF_THE_NEXT_GOALS * sum(best)


def _urgency(outlook: Outlook) -> float:
    """A seat that has the points and has not won lacks something that only a twist's goals lead to."""
    return 10.0 if outlook.points_to_go <= 0 else 1.5
