"""The board as a graph, and the facts of the rules that a client would otherwise have to know."""

from typing import Any

import rules
from rules import View
from rules.board.board import Board, pips
from rules.board.places import CORNER_HOURS, EDGE_HOURS, Corner, Edge, Hex
from rules.engine.prices import current_prices
from rules.frame.twist import Twist, twists_of
from rules.state.message import Wording
from service.pictures.geometry import spot_of

Json = dict[str, Any]


def show_board(view: View, wording: Wording) -> Json:
    board, grid, position = view.board, view.board.grid, rules.position(view)
    return {
        "hexes": {hex_: _hex(board, hex_) for hex_ in grid.hexes},
        "corners": {corner: _corner(board, corner) for corner in grid.in_order(grid.corners)},
        "edges": {edge: _edge(board, edge) for edge in grid.in_order(grid.edges)},
        "harbours": [harbour | {"corners": grid.ends[harbour["at"]]} for harbour in position["harbours"]],
        "costs": {kind: dict(price.items()) for kind, price in current_prices(view, view.you).items()},
        "rates": view.rates(view.you).to_json() if view.you else None,
        "supply": {seat: view.supply(seat)._asdict() for seat in view.seats},
        "offers": position["offers"],
        "twists": {twist.name: _twist(twist, view, wording) for twist in twists_of(view.scenario)},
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


def _twist(twist: Twist[Any], view: View, wording: Wording) -> Json:
    marks = [
        {
            "place": mark.place,
            "symbol": mark.symbol,
            "meaning": wording.text(mark.meaning),
            "seat": mark.seat,
            "label": mark.text,
        }
        for mark in twist.marks(view)
    ]
    return {
        "title": wording.text(twist.title),
        "rules": wording.text(twist.explain()),
        "status": [wording.text(line) for line in twist.status(view)],
        "state": twist.show(view),
        "marks": marks,
    }
