"""A view as the JSON that replays and the API show."""

from typing import Any

from rules.engine.views import View
from rules.frame.twist import twists_of
from rules.state.cards import DEVELOPMENT_CARDS
from rules.state.seats import Seat
from rules.state.table import Offer
from rules.twists import all_twists


def position(view: View) -> dict[str, Any]:
    board = view.board
    twists = {twist.name: twist.show(view) for twist in twists_of(view.scenario)}
    lifted = {key: twists.get(name, {}).get(key) for name, twist in all_twists().items() for key in twist.position_keys}
    return {
        "turn": view.turn,
        "active": view.active,
        "paired": view.is_paired_turn,
        "dice": list(view.this_turn.dice) or None,
        "points_to_win": view.scenario.points,
        "winner": view.winner,
        "won_by": view.won_by,
        "robber": view.robber,
        **lifted,
        **view.trophies,
        "bank": view.bank.to_json(),
        "deck": view.deck_count,
        "hexes": {
            hex_: {"terrain": board.terrain[hex_], "number": board.numbers.get(hex_)} for hex_ in board.grid.hexes
        },
        "harbours": [{"at": edge, "trade": board.harbours[edge]} for edge in board.grid.in_order(board.harbours)],
        "offers": [_offer(view, offer) for offer in view.offers],
        "resigned": [seat for seat in view.seats if seat not in view.in_game],
        "seats": {seat: _seat(view, seat) for seat in view.seats},
        "twists": twists,
    }


def _seat(view: View, seat: Seat) -> dict[str, Any]:
    in_order = view.board.grid.in_order
    shown = {
        "points": view.points(seat),
        "cards": view.card_counts[seat],
        "development_cards": view.development_counts[seat],
        "route": view.routes[seat],
        "knights": view.knights[seat],
        "settlements": in_order(view.settlements[seat]),
        "cities": in_order(view.cities[seat]),
        "roads": in_order(view.roads[seat]),
        "ships": in_order(view.ships[seat]),
    }
    if seat in view.hands:
        shown["hand"] = view.hands[seat].to_json()
        shown["development"] = {card: view.development[seat].count(card) for card in DEVELOPMENT_CARDS}
    return shown


def _offer(view: View, offer: Offer) -> dict[str, Any]:
    return {
        "number": offer.number,
        "maker": offer.maker,
        "give": dict(offer.give.items()),
        "get": dict(offer.get.items()),
        "to": offer.to,
        "open_to": list(offer.open_to),
        "payable": offer.number in view.payable_offers,
    }
