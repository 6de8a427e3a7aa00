"""A seat's position as numbers, each about 0 to 1. The weights must be learnt again after any change here."""

import math
from typing import NamedTuple

from rules.actions.building import ROAD, SHIP, BuildCity, Settle
from rules.actions.development import BuyCard
from rules.actions.scoring import SHORTEST_ROUTE_AWARDED, SMALLEST_ARMY_AWARDED
from rules.actions.turns import AFTER_ROLL
from rules.board.board import GOLD, pips
from rules.bots.master.estate import KEPT_SITES, Estate
from rules.bots.strong.aims import price_with_pieces
from rules.bots.strong.income import Income
from rules.frame.twist import twists_of
from rules.state.cards import NO_CARDS, RESOURCES, Cards
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE
from rules.state.seats import Seat
from rules.state.state import State

Features = dict[str, float]

ROLLS_TO_HALVE_READINESS = 4.0
READY_THROUGH_THE_BANK = 0.85
READY_AT_ANY_MOMENT = 0.7
FAR_BEHIND = 9


class Race(NamedTuple):
    """For the longest route or the largest army."""

    holds: bool
    lead: int  # over the best rival, or over the most that is too little for the trophy


class Standing(NamedTuple):
    """All that counts about a seat besides its estate."""

    points_to_go: int
    may_win: bool  # False while a twist holds it back
    hand: Cards
    over_limit: int
    knights: int  # in hand
    other_cards: int  # development cards to play
    has_deck: bool
    robbed_pips: int
    route: Race
    army: Race
    turns_to_wait: int
    has_rolled: bool


def standing_of(state: State, seat: Seat) -> Standing:
    scenario, hand, cards = state.scenario, state.hands[seat], state.development[seat]
    rivals = state.seats_after(seat)
    best_route = max(SHORTEST_ROUTE_AWARDED - 1, *map(state.routes.__getitem__, rivals))
    best_army = max(SMALLEST_ARMY_AWARDED - 1, *map(state.knights.__getitem__, rivals))
    return Standing(
        points_to_go=scenario.points - state.points(seat),
        may_win=all(twist.allows_win(state, seat) for twist in twists_of(scenario)),
        hand=hand,
        over_limit=max(0, hand.total - scenario.hand_limit),
        knights=cards.count("knight"),
        other_cards=len(cards) - cards.count("knight") - cards.count("point"),
        has_deck=bool(state.deck),
        robbed_pips=_robbed_pips(state, seat),
        route=_race(state, seat, LONGEST_ROUTE, state.routes[seat] - best_route),
        army=_race(state, seat, LARGEST_ARMY, state.knights[seat] - best_army),
        turns_to_wait=state.seats_from(state.active).index(seat),
        has_rolled=seat == state.active and state.course[0].kind == AFTER_ROLL,
    )


def _race(state: State, seat: Seat, trophy: str, lead: int) -> Race:
    return Race(state.trophies[trophy] == seat, lead) if trophy in state.scenario.trophies else Race(False, -FAR_BEHIND)


def _robbed_pips(state: State, seat: Seat) -> int:
    if state.robber is None:
        return 0
    corners = state.board.grid.corners_of[state.robber]
    cards = len(corners & state.settlements[seat]) + 2 * len(corners & state.cities[seat])
    return cards * pips(state.board.numbers.get(state.robber))


def estate_features(state: State, seat: Seat, estate: Estate) -> Features:
    return {
        "always": 1.0,
        "points to win": state.scenario.points / 14,
        "seats": len(state.in_game) / 4,
        **_income_features(estate.income),
        **_room_features(state, seat, estate),
        "goal to act on": max((goal.worth for goal in estate.goals if goal.kind == "act"), default=0) / 3,
        "goal to lay for": max((goal.worth for goal in estate.goals if goal.kind in ("lay", "ship")), default=0),
    }


def _income_features(income: Income) -> Features:
    earned = income.earnings
    total = sum(earned.values())
    at_the_bank = sum(earned[resource] / rate for resource, rate in zip(RESOURCES, income.rates, strict=True))

    def pace(price: Cards) -> float:
        return math.log(12 / income.rolls_to_pay(NO_CARDS, price))

    return {
        **{resource: math.sqrt(earned[resource]) / 3 for resource in RESOURCES},
        "gold": earned[GOLD] / 8,
        "pips": total / 40,
        "log of pips": math.log((5 + total) / 30),
        "gain from harbours": (at_the_bank - (total - earned[GOLD]) / 4) / 4,
        "pace by road": pace(_price_of_site(ROAD, 2)),
        "pace by ship": pace(_price_of_site(SHIP, 2)),
        "pace of cities": pace(BuildCity.cost),
        "pace of cards": pace(BuyCard.cost),
    }


def _room_features(state: State, seat: Seat, estate: Estate) -> Features:
    supply, sites = state.supply(seat), estate.sites
    promises = [site.promise for site in sites] + [0.0] * KEPT_SITES
    return {
        "best site": promises[0] / 12,
        "second site": promises[1] / 8,
        "third site": promises[2] / 8,
        "site reached": any(not site.pieces for site in sites),
        "bonus in reach": max((site.bonus / (1 + site.pieces) for site in sites), default=0),
        "best city": estate.city_pips / 10,
        "no city to build": not estate.city_pips,
        "settlements left": min(supply.settlements, 3) / 3,
        "no settlement left": supply.settlements <= 0,
        "cities left": min(supply.cities, 4) / 4,
        "ships laid": min(len(state.ships[seat]), 6) / 6,
    }


def standing_features(standing: Standing, estate: Estate) -> Features:
    to_go = max(0, standing.points_to_go)
    return {
        "points to go": to_go / 8,
        "log of points to go": math.log(1 + to_go) / 2,
        "near the goal": 0.6**to_go,
        "held back": not standing.may_win,
        "robbed": standing.robbed_pips / 8,
        "turns to wait": standing.turns_to_wait / 3,
        "has rolled": standing.has_rolled,
        "knights": min(standing.knights, 3) / 2,
        "other cards": min(standing.other_cards, 3) / 2,
        **_race_features("route", standing.route, 0),
        **_race_features("army", standing.army, standing.knights),
        **_hand_features(standing, estate),
    }


def _race_features(name: str, race: Race, in_hand: int) -> Features:
    lead = race.lead + in_hand
    return {
        f"{name} held": race.holds,
        f"{name} at risk": 0.6 ** max(0, lead) if race.holds else 0.0,
        f"{name} in reach": 0.0 if race.holds else 0.6 ** max(-1, 1 - lead),
    }


def _hand_features(standing: Standing, estate: Estate) -> Features:
    hand, income = standing.hand, estate.income

    def readiness(price: Cards) -> float:
        """1 if the hand pays the price, and less the longer it must wait."""
        if hand.covers(price):
            return 1.0
        wait = income.rolls_to_pay(hand, price)
        if not wait and income.can_pay(hand, price):
            return READY_THROUGH_THE_BANK
        return READY_AT_ANY_MOMENT / (1 + wait / ROLLS_TO_HALVE_READINESS)

    city = readiness(BuildCity.cost) if estate.city_pips else 0.0
    sites = [(readiness(_price_of_site(site.piece, site.pieces)), site) for site in estate.sites if estate.may_settle]
    site_points = max((ready * (1 + site.bonus) for ready, site in sites), default=0.0)
    wins = [ready for ready, site in sites if 1 + site.bonus >= standing.points_to_go]
    return {
        "cards": (hand.total - standing.over_limit) / 7,
        "cards over the limit": min(standing.over_limit, 8) / 4,
        "risk of a seven": 0.0 if standing.has_rolled or not standing.over_limit else (1 + standing.turns_to_wait) / 4,
        "rare cards": sum(min(held, 3) / (3 + income.earnings[resource]) for resource, held in hand.items()),
        "ready for a city": city,
        "ready for a card": readiness(BuyCard.cost) if standing.has_deck else 0.0,
        "ready for a site's points": site_points / 2,
        "ready for a site's pips": max((ready * site.pips for ready, site in sites), default=0.0) / 8,
        "ready for a building": max(city, *(ready for ready, _ in sites), 0.0) ** 2,
        "ready to win": max(city * (standing.points_to_go <= 1), *wins, 0.0) ** 2 * standing.may_win,
    }


def _price_of_site(piece: str, pieces: int) -> Cards:
    return price_with_pieces(piece, pieces, Settle.cost)
