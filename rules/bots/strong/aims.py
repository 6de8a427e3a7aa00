"""What a seat could work towards, ranked by worth for the time that it takes."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from rules.actions.building import ROAD, SHIP, BuildCity, BuildRoad, BuildShip, Settle
from rules.actions.development import BuyCard
from rules.board.board import Board
from rules.board.bounded_cache import MB, BoundedCache
from rules.board.grid import bytes_with_grid
from rules.board.places import Corner, Edge, Place
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.income import Income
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
RISK_AT_SEA = 0.97  # ships seldom block each other, and a late one can move on
SHARE_OF_THE_NEXT_GOALS = 0.6
BASE_WAIT = 3.0  # in rolls; keeps a small gain that can be had at once from beating everything else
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
        return (
            price_with_pieces(self.path.piece, len(self.path.edges), self.last_price) if self.path else self.last_price
        )

    @property
    def first(self) -> Action:
        return BUILDS[self.path.piece].form(self.path.edges[0]) if self.path and self.path.edges else self.last

    @property
    def first_price(self) -> Cards:
        return BUILDS[self.path.piece].cost if self.path and self.path.edges else self.last_price

    @property
    def place(self) -> Place | None:
        return next(iter(self.last.places), None)


_recent_buildings = BoundedCache[tuple[Board, list[Aim]]](16 * MB)


@lru_cache(maxsize=256)
def price_with_pieces(piece: str, count: int, last_price: Cards) -> Cards:
    return last_price.plus(Cards._make(amount * count for amount in BUILDS[piece].cost))


@lru_cache(maxsize=8)
def aims_of(analysis: Analysis) -> list[Aim]:
    """The best way to each of the best aims, best first."""
    every = [*_buildings(analysis), *_cards(analysis), *_route(analysis), *_twist_aims(analysis)]
    rolls_for = cache(partial(_rolls_for, analysis.income, analysis.hand))  # many aims have the same price
    every.sort(key=lambda aim: -aim.worth / rolls_for(aim.price))
    best: dict[Action, Aim] = {}
    for aim in every:
        if aim.last not in best and (aim.path is None or has_pieces_for(analysis, aim.path)):
            best[aim.last] = aim
            if len(best) == KEPT_AIMS:
                break
    return list(best.values())


def appeal(analysis: Analysis, aim: Aim, hand: Cards) -> float:
    """Worth for each roll that the aim takes with this hand."""
    return aim.worth / _rolls_for(analysis.income, hand, aim.price)


def _rolls_for(income: Income, hand: Cards, price: Cards) -> float:
    wait = 0.0 if income.can_pay(hand, price) else 1 + income.rolls_to_pay(hand, price)
    return BASE_WAIT + wait + SHARE_OF_EFFORT * income.rolls_to_pay(NO_CARDS, price)


def _if_it_wins(analysis: Analysis, points: float) -> float:
    return WORTH_OF_WINNING if 0 < analysis.points_to_go <= points else 0.0


def _is_barred(analysis: Analysis, action: Action, price: Cards) -> bool:
    """A twist may forbid a purchase, which shows only once the price is in hand."""
    return bool(analysis.legal("end")) and analysis.hand.covers(price) and not analysis.may(action)


def _buildings(analysis: Analysis) -> list[Aim]:
    """Most moves that are weighed change only cards, so these are kept. With them is the board, for its id's sake."""
    board = analysis.view.board
    _, aims = _recent_buildings.get(
        (id(board), analysis.situation),
        lambda: (board, [*_cities(analysis), *_settlements(analysis)]),
        lambda kept: bytes_with_grid(kept, board.grid),
    )
    return aims


def _cities(analysis: Analysis) -> Iterator[Aim]:
    if analysis.supply.cities <= 0:
        return
    frees_a_settlement = 1.0 if analysis.supply.settlements <= 0 else 0.0
    for corner in analysis.view.board.grid.in_order(analysis.view.settlements[analysis.me]):
        worth = city_worth(analysis, corner) + frees_a_settlement + _if_it_wins(analysis, 1)
        yield Aim(worth, BuildCity.form(corner), BuildCity.cost)


def _settlements(analysis: Analysis) -> Iterator[Aim]:
    view, in_supply = analysis.view, analysis.supply.settlements > 0
    if not in_supply and analysis.supply.cities <= 0:
        return
    # With every settlement on the board a city must come first, but the way can be laid meanwhile.
    price = Settle.cost if in_supply else Settle.cost.plus(BuildCity.cost)
    contested = view.board.grid.ends_of(view.taken_edges() - view.roads[analysis.me] - view.ships[analysis.me])
    for corner in _near_sites(analysis):
        paths = [reach.paths[corner] for reach in analysis.reaches.values() if corner in reach.paths]
        paths = [path for path in paths if not wastes_ships(analysis, path)]
        if not paths or _would_waste_the_last_settlement(analysis, corner):
            continue
        points = 1 + sum(goal.worth for goal in analysis.settle_goals.get(corner, ()))
        worth = settlement_worth(analysis, corner) + (_if_it_wins(analysis, points) if in_supply else 0)
        worth += (_urgency(analysis) - 1) * (points - 1)  # the goals are in the worth once already
        for path in paths:
            if path.edges or in_supply:
                risk = _risk(analysis, path.edges) * (RISK_OF_A_RIVAL if path.edges and corner in contested else 1)
                yield Aim(worth * risk, Settle.form(corner), price, path)


def _would_waste_the_last_settlement(analysis: Analysis, corner: Corner) -> bool:
    """A seat that has the points to win, and is held back by a twist, keeps it for a site that the twist wants."""
    is_the_last = analysis.supply.settlements + analysis.supply.cities <= 1
    is_held_back = analysis.points_to_go <= 0 and bool(analysis.settle_goals)
    return is_the_last and is_held_back and corner not in analysis.settle_goals


def _risk(analysis: Analysis, edges: Iterable[Edge]) -> float:
    by_land = analysis.view.board.road_edges
    return math.prod(RISK_OF_A_PIECE if edge in by_land else RISK_AT_SEA for edge in edges)


def _near_sites(analysis: Analysis) -> list[Corner]:
    """The nearest by road and by ship, and the nearest that a twist rewards, so that a vast map takes no longer."""
    near: list[Corner] = []
    for sites in (analysis.free_sites, analysis.free_sites & analysis.settle_goals.keys()):
        for reach in analysis.reaches.values():
            near += islice((corner for corner in reach.paths if corner in sites), NEAR_SITES)
    return list(dict.fromkeys(near))


def _cards(analysis: Analysis) -> Iterator[Aim]:
    view = analysis.view
    if not view.deck_count or _is_barred(analysis, BuyCard.form(), BuyCard.cost):
        return
    deck = view.scenario.deck_for(len(view.seats))
    points, knights = (deck.count(card) / max(len(deck), 1) for card in ("point", "knight"))
    worth = points * (1 + _if_it_wins(analysis, 1)) + knights * knight_worth(analysis)
    worth += POINTS_FOR_PLAYING_A_CARD + in_points(analysis, PIPS_FOR_PLAYING_A_CARD)
    goals = [goal for goal in analysis.goals if goal.kind == "buy"]
    worth += _urgency(analysis) * sum(goal.worth for goal in goals)
    yield Aim(worth, BuyCard.form(), BuyCard.cost, why=goals[0].why if goals else FOR_A_CARD)


def _route(analysis: Analysis) -> Iterator[Aim]:
    pieces, worth = route_worth(analysis)
    holds_it = analysis.me == analysis.view.trophies[LONGEST_ROUTE]
    why = Message("to keep the longest route") if holds_it else Message("to go for the longest route")
    for path in route_extensions(analysis, pieces):
        last = BUILDS[path.piece].form(path.edges[-1])
        yield Aim(worth + (0 if holds_it else _if_it_wins(analysis, 2)), last, path=path, why=why)


def _twist_aims(analysis: Analysis) -> Iterator[Aim]:
    urgency = _urgency(analysis)
    for goal in analysis.goals:
        if goal.worth <= 0:
            continue
        if goal.kind == "act" and goal.action and goal.cost and not _is_barred(analysis, goal.action, goal.cost):
            yield Aim(urgency * goal.worth, goal.action, goal.cost, why=goal.why)
        elif goal.kind in ("lay", "ship") and goal.place:
            for piece, reach in analysis.reaches.items():
                path = path_onto(analysis.view.board.grid, reach, goal.place)
                if path and (goal.kind == "lay" or piece == SHIP):
                    worth = urgency * (goal.worth + _next_goals_worth(analysis, goal.place))
                    worth = (worth + discovery_worth(analysis, goal.place)) * _risk(analysis, path.edges[:-1])
                    yield Aim(worth, BUILDS[piece].form(goal.place), path=path, why=goal.why)


def _next_goals_worth(analysis: Analysis, edge: Edge) -> float:
    """One voyage can earn several goals, if the others are a ship or two further on."""
    if edge not in analysis.ship_goals:
        return 0.0
    grid = analysis.view.board.grid
    near = grid.edges_from(grid.ends_of(grid.edges_from(grid.ends[edge]))) - {edge}
    best = sorted(analysis.ship_goals[other] for other in near if other in analysis.ship_goals)[-2:]
    return SHARE_OF_THE_NEXT_GOALS * sum(best)


def _urgency(analysis: Analysis) -> float:
    """A seat that has the points and has not won lacks something that only a twist's goals lead to."""
    return 10.0 if analysis.points_to_go <= 0 else 1.5
