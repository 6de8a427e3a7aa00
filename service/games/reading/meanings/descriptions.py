"""A place as words describe it: by name, by the hexes around it, by the coast, or by direction."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.board.board import ANY_HARBOUR, GOLD, LAND, SEA, Board
from rules.board.grid import PlaceError
from rules.board.places import Hex, Place, kind_of
from service.games.reading.words.tokens import Token

_UNEXPLORED = "unexplored"
_LINKS = ("plain", "the", "article", "with", "of", "my", "your", "corner")


@dataclass
class Description:
    named: list[Place] = field(default_factory=list)
    hexes: list[frozenset[Hex]] = field(default_factory=list)  # it touches one of each, and no hex counts twice
    harbour: str | None = None  # what it trades, or "" for any harbour
    features: set[str] = field(default_factory=set)  # coast, inland, island
    directions: list[str] = field(default_factory=list)
    seats: list[str] = field(default_factory=list)
    is_faulty: bool = False  # it names something that the board does not have

    def __bool__(self) -> bool:
        parts = (self.named, self.hexes, self.features, self.directions, self.seats)
        return any(parts) or self.harbour is not None or self.is_faulty


def described(words: Sequence[Token], board: Board) -> Description:
    """`words` hold a `pause` wherever a clause ends."""
    description = Description()
    tokens = [token for token in words if not token.has(*_LINKS) or token.has("number", "resource", "seat")]
    tokens = _without_harbour(tokens, description)
    at = 0
    while at < len(tokens):
        token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
        if token.has("place"):
            name = token.cues["place"]
            hour = next((each for each in tokens[at + 1 : at + 3] if each.has("number")), None)
            if hour and "." not in name and any(each.has("clock") for each in words):
                name = f"{name}.{hour.cues['number']}"
                tokens.remove(hour)
            _add_name(name, board, description)
        elif _terrain(token) or token.has("number"):
            at += _add_hex(token, following, board, description)
        elif token.has("direction"):
            description.directions += token.cues["direction"].split()
        elif token.has("seat"):
            description.seats.append(token.cues["seat"])
        else:
            description.features |= {"coast", "inland", "island"} & token.cues.keys()
        at += 1
    return description


def _without_harbour(tokens: list[Token], description: Description) -> list[Token]:
    """In `the ore harbour`, the ore is no hex."""
    for at, token in enumerate(tokens):
        if token.has("harbour"):
            near = [each for each in tokens[max(0, at - 2) : at + 3] if each.has("ratio")]
            near += [each for each in tokens[max(0, at - 1) : at + 2] if each.has("resource")][:1]
            kinds = [each.cues["resource"] for each in near if each.has("resource")]
            is_general = any(each.cues.get("ratio") == "3" for each in near)
            description.harbour = token.cues["harbour"] or (ANY_HARBOUR if is_general else next(iter(kinds), ""))
            return [each for each in tokens if each is not token and each not in near]
    return tokens


def _add_name(name: str, board: Board, description: Description) -> None:
    spellings = [name]
    if "." not in name:  # `b24` for B2.4
        spellings += [f"{name[:cut]}.{name[cut:]}" for cut in range(2, len(name))]
    for spelling in spellings:
        try:
            place = board.grid.place(spelling, kind_of(spelling))
        except PlaceError:
            continue
        if kind_of(place) == "hex":
            description.hexes.append(frozenset([place]))
        description.named.append(place)
        return
    description.is_faulty = True


def _terrain(token: Token) -> str | None:
    return GOLD if token.has("gold") else token.cues.get("resource") or token.cues.get("terrain")


def _hexes_of(token: Token, board: Board) -> frozenset[Hex]:
    terrain = _terrain(token)
    if terrain == _UNEXPLORED:
        return frozenset(hex_ for hex_, each in board.terrain.items() if each not in LAND and each != SEA)
    if terrain:
        return frozenset(hex_ for hex_, each in board.terrain.items() if each == terrain)
    return frozenset(board.hexes_numbered.get(int(token.cues["number"]), ()))


def _add_hex(token: Token, following: Token | None, board: Board, description: Description) -> int:
    """A number and a terrain side by side are one hex. Returns how many more tokens that took."""
    hexes = _hexes_of(token, board)
    if following and (following.has("number") if _terrain(token) else _terrain(following)):
        if both := hexes & _hexes_of(following, board):
            description.hexes.append(both)
            return 1
        description.is_faulty = True
    description.hexes.append(hexes)
    return 0


def touches_all(around: Sequence[Hex], wanted: Sequence[frozenset[Hex]]) -> bool:
    if not wanted:
        return True
    fitting = (hex_ for hex_ in around if hex_ in wanted[0])
    return any(touches_all([each for each in around if each != hex_], wanted[1:]) for hex_ in fitting)
