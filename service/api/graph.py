"""The board as a graph, and the facts of the rules that a client would otherwise have to know."""

from typing import Any

import rules
from rules import View
from rules.board.board import Board, pips
from rules.board.places import CORNER_HOURS, EDGE_HOURS, Corner, Edge, Hex
from rules.engine.rulebook import rulebook_of
from rules.frame.twist import Twist
from rules.state.events import Namer
from service.pictures.geometry import spot_of

Json = dict[str, Any]


def show_board(view: View, name: Namer) -> Json:
    board, grid, position = view.board, view.board.grid, rules.position(view)
    return {
        "hexes": {hex_: _hex(board, hex_) for hex_ in grid.hexes},
        "corners": {corner: _corner(board, corner) for corner in grid.in_order(grid.corners)},
        "edges": {edge: _edge(board, edge) for edge in grid.in_order(grid.edges)},
        "harbours": [harbour | {"corners": grid.ends[harbour["at"]]} for harbour in position["harbours"]],
        "costs": _costs(view),
        "rates": view.rates(view.you).to_json() if view.you else None,
        "supply": {seat: view.supply(seat)._asdict() for seat in view.seats},
        "offers": position["offers"],
        "twists": {twist.name: _twist(twist, view, name) for twist in view.scenario.twists},
    }


def _hex(board: Board, hex_: Hex) -> Json:
    grid = board.grid
    return {
        **spot_of(grid, hex_)._asdict(),
        "terrain": board.terrain[hex_],
        "number": board.numbers.get(hex_),
        "pips": pips(board.numbers.get(hex_)),
        "island": next((number for number, island in enumerate(board.islands, 1) if hex_ in island), None),
        "neighbours": grid.in_order(grid.next_hexes[hex_]),
        "corners": [grid.place(f"{hex_}.{hour}", "corner") for hour in CORNER_HOURS],
        "edges": [grid.place(f"{hex_}.{hour}", "edge") for hour in EDGE_HOURS],
    }


def _corner(board: Board, corner: Corner) -> Json:
    grid = board.grid
    return {
        **spot_of(grid, corner)._asdict(),
        "hexes": grid.hexes_at[corner],
        "edges": grid.in_order(grid.edges_at[corner]),
        "neighbours": grid.in_order(grid.next_corners[corner]),
        "is_on_land": corner in board.land_corners,
        "harbours": board.harbours_at.get(corner, ()),
    }


def _edge(board: Board, edge: Edge) -> Json:
    grid = board.grid
    return {
        **spot_of(grid, edge)._asdict(),
        "hexes": grid.hexes_at[edge],
        "corners": grid.ends[edge],
        "neighbours": grid.in_order(grid.edges_from(grid.ends[edge]) - {edge}),
        "takes_road": edge in board.road_edges,
        "takes_ship": edge in board.ship_edges,
    }


def _costs(view: View) -> Json:
    """A twist's price may depend on the seat."""
    every_rule = (rule for by_type in rulebook_of(view.scenario).rules.values() for rule in by_type.values())
    prices = ((rule.form.type, rule.price(view, view.you) if view.you else rule.cost) for rule in every_rule)
    return {kind: dict(price.items()) for kind, price in prices if price and price.total}


def _twist(twist: Twist[Any], view: View, name: Namer) -> Json:
    marks = [
        {"place": mark.place, "symbol": mark.symbol, "meaning": mark.meaning, "seat": mark.seat, "label": mark.text}
        for mark in twist.marks(view)
    ]
    return {
        "title": twist.title,
        "rules": twist.explain(),
        "status": list(twist.status(view, name)),
        "state": twist.show(view),
        "marks": marks,
    }
