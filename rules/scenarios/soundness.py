"""Faults that keep a game from starting at all."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.board.board import PRODUCING, SEA, UNDEALT
from rules.board.places import Corner, Edge, Place
from rules.frame.options import Problem
from rules.frame.twist import twists_of
from rules.scenarios.dealing import numberless_hexes
from rules.state.cards import NO_CARDS
from rules.state.refusal import counted, listing
from rules.state.scenario import Scenario
from rules.state.seats import SEATS, Seat
from rules.twists import all_twists


def faults(scenario: Scenario) -> Iterator[Problem]:
    yield from _place_faults(scenario)
    yield from _pool_faults(scenario)
    yield from _dealt_sea_faults(scenario)
    yield from _prepared_piece_faults(scenario)
    yield from _prepared_card_faults(scenario)
    yield from _twist_faults(scenario)


def _place_faults(scenario: Scenario) -> Iterator[Problem]:
    board = scenario.drawn
    if scenario.robber and scenario.robber not in board.land:
        yield Problem(("robber",), f"The robber must start on land, and {scenario.robber} is not. Name a land hex.")
    for hex_ in scenario.setup_on:
        if not board.island_at(hex_):
            message = f"{hex_} is {board.terrain[hex_]} and belongs to no island. Name a hex of the island."
            yield Problem(("setup_on",), message)
    for edge in (*board.harbours, *scenario.undealt_harbours):
        if edge not in board.coasts:
            near = board.grid.in_order(board.grid.edges_from(board.grid.ends[edge]) & board.coasts)
            fix = f"Try {listing(near, 'or')}." if near else "Move it to an edge between land and sea."
            yield Problem(("harbours",), f"The harbour at {edge} faces no coast. {fix}")


def _pool_faults(scenario: Scenario) -> Iterator[Problem]:
    board, pool = scenario.drawn, scenario.pool
    undealt = [hex_ for hex_ in board.grid.hexes if board.terrain[hex_] == UNDEALT]
    if len(pool.terrain) < len(undealt):
        message = f"The map has {counted(len(undealt), '`land` cell')}, but the pool holds terrain for"
        yield Problem(
            ("pool", "terrain"), f"{message} {len(pool.terrain)}. Add {len(undealt) - len(pool.terrain)} more."
        )
        return
    waiting = numberless_hexes(scenario, board)
    idle_in_pool = sum(terrain not in PRODUCING for terrain in pool.terrain)
    surely_idle = max(0, idle_in_pool - (len(pool.terrain) - len(undealt)))
    missing = len(waiting) - surely_idle - len(pool.numbers)
    if missing > 0:
        message = f"The pool is {counted(missing, 'number')} short for the cells without one ({listing(waiting)})."
        yield Problem(("pool", "numbers"), f"{message} Add to `numbers`, or write numbers into the map, as in `ore5`.")
    wanted = len(scenario.undealt_harbours) + sum(twist.harbours_wanted() for twist in twists_of(scenario))
    if len(pool.harbours) < wanted:
        message = (
            f"{counted(wanted, 'harbour has', 'harbours have')} no `trade`, but the pool holds {len(pool.harbours)}."
        )
        yield Problem(("pool", "harbours"), f"{message} Add to the pool, or give them a `trade`.")


def _dealt_sea_faults(scenario: Scenario) -> Iterator[Problem]:
    if SEA not in scenario.pool.terrain:
        return
    board = scenario.drawn
    named: dict[tuple[str, ...], Iterable[Place]] = {
        ("robber",): [scenario.robber] if scenario.robber else [],
        ("setup_on",): scenario.setup_on,
        ("harbours",): (*board.harbours, *scenario.undealt_harbours),
        **{
            ("seats", seat): has.settlements + has.cities + has.roads + has.ships
            for seat, has in scenario.prepared.items()
        },
        **{("twists", twist.name): twist.named_places() for twist in twists_of(scenario)},
    }
    for path, places in named.items():
        for place in places:
            if any(board.terrain[hex_] == UNDEALT for hex_ in board.grid.hexes_at.get(place, (place,))):
                message = f"{place} lies among the dealt cells, which may turn out land or sea."
                yield Problem(path, f"{message} Leave it out, or take `sea` out of the pool.")


def _seated(scenario: Scenario, players: int) -> list[Seat]:
    return [seat for seat in SEATS[:players] if seat in scenario.prepared]


def _prepared_piece_faults(scenario: Scenario) -> Iterator[Problem]:
    board = scenario.drawn
    taken: set[Corner | Edge] = set()
    for seat in _seated(scenario, scenario.players[1]):
        prepared = scenario.prepared[seat]
        for pieces, allowed, need in (
            ("settlements", board.land_corners, "land"),
            ("cities", board.land_corners, "land"),
            ("roads", board.road_edges, "land"),
            ("ships", board.ship_edges, "sea"),
        ):
            path, places = ("seats", seat, pieces), getattr(prepared, pieces)
            if len(places) > getattr(scenario.pieces, pieces):
                yield Problem(path, f"A seat has only {getattr(scenario.pieces, pieces)} {pieces}. Raise `[pieces]`.")
            for place in places:
                if place not in allowed:
                    yield Problem(path, f"{place} touches no {need}. Move the piece.")
                elif place in taken:
                    yield Problem(path, f"{place} holds two pieces. Move one.")
                elif taken & board.grid.next_corners.get(place, frozenset()):
                    yield Problem(path, f"{place} is next to another building. Keep them two corners apart.")
                taken.add(place)


def _prepared_card_faults(scenario: Scenario) -> Iterator[Problem]:
    for players in range(scenario.players[0], scenario.players[1] + 1):
        hands, drawn = NO_CARDS, Counter[str]()
        for prepared in map(scenario.prepared.__getitem__, _seated(scenario, players)):
            hands = hands.plus(prepared.hand)
            drawn.update([*prepared.development, *["knight"] * prepared.knights])
        if (short := scenario.bank_for(players).lacking(hands)).total:
            yield Problem(("seats",), f"The bank is {short} short of the prepared hands. Raise `bank`, or give less.")
        for card, count in (drawn - Counter(scenario.deck_for(players))).items():
            yield Problem(("seats",), f"The deck is {count} `{card}` short of the prepared cards. Add to `[deck]`.")


def _twist_faults(scenario: Scenario) -> Iterator[Problem]:
    on = {twist.name for twist in twists_of(scenario)}
    for name, kind in all_twists().items():
        cells = [hex_ for hex_, terrain in scenario.drawn.terrain.items() if terrain in kind.terrains]
        if cells and name not in on:
            yield Problem(("map",), f"The cells at {listing(cells)} need their twist. Add `[twists.{name}]`.")
    for twist in twists_of(scenario):
        path = ("twists", twist.name)
        for other, reason in twist.excludes.items():
            if other in on:
                yield Problem(path, f"`{twist.name}` cannot go with `{other}`: {reason}. Remove one of them.")
        for other, reason in twist.requires.items():
            if other not in on:
                yield Problem(path, f"`{twist.name}` needs `{other}`: {reason}. Add `[twists.{other}]`.")
        if twist.needs_ships and scenario.pieces.ships == 0:
            yield Problem(path, f"`{twist.name}` cannot go with `ships = 0`: it is played with ships. Allow some.")
        for message in twist.check(scenario):
            yield Problem(path, message)
