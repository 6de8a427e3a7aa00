"""Which of some places fit a description."""

from collections.abc import Iterable, Sequence
from math import hypot

from rules.board.places import Corner, Edge, Place, kind_of
from service.games.reading.meanings.descriptions import Description, described, touches_all
from service.games.reading.outlook import Outlook
from service.games.reading.words.tokens import Token

_COMPASS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
_SQUEEZE = 3**0.5  # the lattice of points is narrower than the map


def fitting(places: Sequence[Place], words: Sequence[Token], outlook: Outlook) -> tuple[list[Place], bool]:
    """The corners or edges that fit, and whether they fit well enough to act on."""
    board = outlook.state.board
    parts = {role: described(tokens, board) for role, tokens in _by_role(words).items()}
    is_sure = not any(part.is_faulty for part in parts.values())
    if not places:
        return [], False
    if kind_of(places[0]) == "corner":
        whole = described(words, board)
        return _furthest(_by_own_ship(_at(places, whole, outlook), words, outlook), whole, outlook), is_sure
    found = list(places)
    between = _at(found, parts["from"], outlook) if len(parts["from"].hexes) == 2 else []
    is_from_a_building = any(token.cues.get("piece") in ("settlement", "city") for token in words)
    if between and not is_from_a_building and not parts["to"] and not parts["toward"]:
        found = between  # "on the border of the 4 and the 9", where `of` and `from` are one word
    elif parts["from"]:
        found = [edge for edge in found if _at(_near_ends(edge, outlook), parts["from"], outlook)]
    if parts["at"]:
        beside = _at(found, parts["at"], outlook)
        ends = [edge for edge in found if _at(board.grid.ends[edge], parts["at"], outlook)]
        is_a_building = is_from_a_building and not parts["from"]
        is_sure &= (
            bool(beside) or is_a_building or set(ends) <= board.ship_edges - board.coasts or len(parts["at"].hexes) > 2
        )
        found = _heading(ends if is_a_building or not beside else beside, parts["at"].directions, outlook)
    if parts["to"]:
        beside = _at(found, parts["to"], outlook) if parts["to"].hexes or parts["to"].named else []
        nearest = _toward(found, parts["to"], outlook)
        found = beside if len(beside) == 1 and beside[0] in nearest else list(dict.fromkeys([*nearest, *beside]))
    if parts["toward"]:
        found = _toward(found, parts["toward"], outlook)
    return found, is_sure


def _by_own_ship(corners: list[Corner], words: Sequence[Token], outlook: Outlook) -> list[Corner]:
    """`where my ship starts`."""
    if not any(token.cues.get("piece") == "ship" for token in words):
        return corners
    reached = outlook.state.board.grid.ends_of(outlook.state.ships[outlook.seat])
    return [corner for corner in corners if corner in reached] or corners


def _by_role(words: Sequence[Token]) -> dict[str, list[Token]]:
    parts: dict[str, list[Token]] = {"at": [], "from": [], "to": [], "toward": []}
    role = "at"
    for token in words:
        if token.has("between", "along"):
            role = "at"
        elif token.has("toward"):
            role = "toward"
        elif token.has("to") and role != "toward":
            role = "to"
        elif token.has("from") and not (role == "toward" and not parts[role]):
            role = "from"
        if (
            token.has("place", "number", "resource", "terrain", "gold", "coast", "inland")
            or parts[role]
            or token.has("harbour", "island", "direction", "seat", "ratio")
        ):
            parts[role].append(token)
    return parts


def _at(places: Iterable[Place], description: Description, outlook: Outlook) -> list[Place]:
    return [place for place in places if _is_at(place, description, outlook)]


def _is_at(place: Place, description: Description, outlook: Outlook) -> bool:
    state = outlook.state
    board, grid = state.board, state.board.grid
    around, corners = grid.hexes_at[place], grid.ends.get(place, (place,))
    own_names = {place, *corners, *around, *grid.edges_at.get(place, ())}
    if not own_names.issuperset(description.named) or not touches_all(around, description.hexes[:4]):
        return False
    is_coastal = len(board.land.intersection(around)) < (3 if kind_of(place) == "corner" else 2)
    if ("coast" in description.features and not is_coastal) or ("inland" in description.features and is_coastal):
        return False
    if "island" in description.features and not description.hexes and not _is_abroad(place, outlook):
        return False
    trades = [trade for corner in corners for trade in board.harbours_at.get(corner, ())]
    if description.harbour is not None and not any(description.harbour in ("", trade) for trade in trades):
        return False
    neighbours = (grid.hexes_beside(state.buildings(seat)) for seat in description.seats if seat in state.seats)
    return all(not hexes.isdisjoint(around) for hexes in neighbours)


def _is_abroad(place: Place, outlook: Outlook) -> bool:
    """On an island where the writer has not settled."""
    board = outlook.state.board
    island = board.island_at(place)
    return bool(island) and island.isdisjoint(board.grid.hexes_beside(outlook.state.buildings(outlook.seat)))


def _near_ends(edge: Edge, outlook: Outlook) -> list[Corner]:
    """The ends at which the edge would join what the writer has."""
    state, seat = outlook.state, outlook.seat
    if state.in_setup and state.task.place:
        return [end for end in state.board.grid.ends[edge] if end == state.task.place]
    reached = state.buildings(seat) | state.board.grid.ends_of(state.roads[seat] | state.ships[seat])
    return [end for end in state.board.grid.ends[edge] if end in reached]


def _course(edge: Edge, outlook: Outlook) -> tuple[Corner, Corner]:
    near = next(iter(_near_ends(edge, outlook)), outlook.state.board.grid.ends[edge][0])
    return near, outlook.state.board.grid.other_end(edge, near)


def _step(start: Place, end: Place, outlook: Outlook) -> tuple[float, float]:
    first, second = outlook.state.board.grid.points[start], outlook.state.board.grid.points[end]
    return (second.x - first.x) * _SQUEEZE, second.y - first.y


def _toward(edges: Sequence[Edge], goal: Description, outlook: Outlook) -> list[Edge]:
    """Those that end nearest to the goal, of those that lead toward it."""
    state = outlook.state
    edges = _heading(edges, goal.directions, outlook)
    if not (goal.named or goal.hexes or goal.features or goal.seats or goal.harbour is not None):
        return list(edges)
    goals = _at(state.board.grid.corners, goal, outlook)
    if goal.seats and not goal.hexes:
        goals = [corner for seat in goal.seats if seat in state.seats for corner in state.buildings(seat)]
    if not goals:
        return []

    def distance(corner: Corner) -> float:
        return round(min(hypot(*_step(corner, each, outlook)) for each in goals), 1)

    courses = {edge: tuple(map(distance, _course(edge, outlook))) for edge in edges}
    closer = {edge: far for edge, (near, far) in courses.items() if far < near}
    if not closer:
        return [edge for edge, (_, far) in courses.items() if not far]
    return [edge for edge, far in closer.items() if far == min(closer.values())]


def _along(step: tuple[float, float], directions: Sequence[str]) -> float:
    """The least that a step goes in any of the directions."""
    return min(step[0] * _COMPASS[each][0] + step[1] * _COMPASS[each][1] for each in directions)


def _heading(edges: Sequence[Edge], directions: Sequence[str], outlook: Outlook) -> list[Edge]:
    if not directions:
        return list(edges)
    gains = {edge: _along(_step(*_course(edge, outlook), outlook), directions) for edge in edges}
    return [edge for edge in edges if gains[edge] > 0]


def _furthest(corners: list[Corner], description: Description, outlook: Outlook) -> list[Corner]:
    """`the left one`, or `at the top of B2`."""
    if not description.directions or not corners:
        return corners
    only = description.hexes[0] if len(description.hexes) == 1 else frozenset()
    origin = next(iter(only)) if len(only) == 1 else corners[0]
    gains = {corner: _along(_step(origin, corner, outlook), description.directions) for corner in corners}
    least = max(max(gains.values()), 0.1) if len(only) == 1 else max(gains.values())
    return [corner for corner in corners if gains[corner] >= least]
