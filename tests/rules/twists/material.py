"""What twists bring to the table is conserved, as the cards and pieces are."""

from collections import Counter

from rules.twists.fortresses import Fortresses


def full_deck(state):
    deck = Counter(state.scenario.deck_for(len(state.seats)))
    if "fortresses" in state.memories:
        prepared = sum(has.development.count("point") for has in state.scenario.prepared.values())
        deck["knight"] += deck["point"] - prepared if len(state.seats) > 3 else 0
        deck["point"] = prepared
    return +deck


def check_material(start, move):
    state = move.state
    for count in (_cloth, _gift_points, _numbers, _terrain, _settlements):
        assert count(state) == count(start), count.__name__
    _check_harbours(move)
    _check_gift_cards(move)
    if barren := state.memories.get("barren"):
        assert state.all_buildings().isdisjoint(state.board.grid.corners_around(barren.hexes))
        assert barren.hexes.isdisjoint(state.board.numbers)
    if fleet := state.memories.get("fleet"):
        assert all(0 <= fleet.warships[seat] <= len(state.ships[seat]) for seat in state.seats)
    if fortresses := state.scenario.twist(Fortresses):
        for seat in state.seats:
            line = fortresses.line(state, seat)
            assert line == fortresses.lanes[seat].lane[: len(line)] and fleet.warships[seat] <= len(line)


def _cloth(state):
    if bales := state.memories.get("cloth"):
        stocks = [*bales.villages.values(), *bales.held.values(), bales.reserve]
        assert min(stocks) >= 0
        return sum(stocks)
    return None


def _gift_points(state):
    gifts = state.memories.get("gifts")
    return gifts and len(gifts.points) + sum(gifts.points_won.values())


def _check_gift_cards(move):
    if gifts := move.state.memories.get("gifts"):
        found = sum(event.type == "gift_found" and event.gift == "card" for event in move.events)
        assert len(move.before.memories["gifts"].cards) - found == len(gifts.cards) <= len(move.state.deck)


def _numbers(state):
    fog, bag = state.memories.get("fog"), state.memories.get("number_bag")
    return Counter([*state.board.numbers.values(), *(fog.numbers if fog else ()), *(bag.bag if bag else ())])


def _terrain(state):
    fog = state.memories.get("fog")
    return Counter([*(kind for kind in state.board.terrain.values() if kind != "fog"), *(fog.terrain if fog else ())])


def _settlements(state):
    """A fortress that stands holds one."""
    walls = state.memories.get("fortresses")
    return [state.pieces[seat].settlements + bool(walls and walls.strength[seat]) for seat in state.seats]


def _check_harbours(move):
    """The only ones that may leave the game are those of a queue for which no coast is left."""
    before, after = _harbours(move.before), _harbours(move.state)
    dropped = before - after
    assert after + dropped == before
    assert not dropped or (dropped <= Counter(move.before.board.spare_harbours) and move.action.type == "harbour")
    assert move.state.board.harbours.keys() <= move.state.board.coasts


def _harbours(state):
    harbours = Counter([*state.board.harbours.values(), *state.board.spare_harbours])
    if gifts := state.memories.get("gifts"):
        harbours.update([*gifts.harbours.values(), *(kind for held in gifts.harbours_held.values() for kind in held)])
    return harbours
