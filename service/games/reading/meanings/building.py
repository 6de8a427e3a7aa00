"""Building a piece, and moving a ship."""

from collections.abc import Sequence

from rules import Action
from rules.board.places import kind_of
from service.games.reading.meanings.descriptions import described
from service.games.reading.meanings.places import fitting
from service.games.reading.outlook import NO_MEANING, Meaning, Option, Outlook, one_of
from service.games.reading.sentences.clauses import is_landmark
from service.games.reading.sentences.cues import LANDMARKS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Token, Words

FORMS = {"settlement": "settle", "city": "city", "road": "road", "ship": "ship"}
MOST_AT_ONCE = 5
_MOST_OPTIONS = 12


def with_pauses(request: Request) -> Words:
    """Its words, with a pause after each clause, so that `the 6, wood and ore` holds no `6 wood`."""
    pause = Token("", "", 0, 0, {"pause": ""})
    return Words(token for clause in request.clauses for token in (*clause.words, pause))


def build(request: Request, outlook: Outlook) -> Meaning:
    words = with_pauses(request)
    piece = _piece(words, outlook)
    if piece is None and words.has("move"):
        return _move_ship(words, outlook)
    if piece is None:
        return _any_piece(words, outlook)
    is_from_a_ship = len(words.having("place")) == 2 and words.values("place")[0] in outlook.state.ships[outlook.seat]
    if (
        piece == "ship"
        and (is_from_a_ship or words.has("move", "existing"))
        and not words.has("more", "buy", "new", "upgrade")
    ):
        return _move_ship(words, outlook)
    count, words = _count(words, piece)
    form = FORMS[piece]
    named = [token for token in words.having("place") if "." in token.cues["place"]]
    kind = "corner" if piece in ("settlement", "city") else "edge"
    own_kind = [token for token in named if kind_of(token.cues["place"]) == kind]
    is_the_old_one = piece == "ship" and _is_definite(words) and not words.has("more")
    is_the_old_one &= not words.has("build", "buy") or words.has("my")
    if is_the_old_one and (moves := _move_ship(words, outlook)).is_sure and moves.options:
        return Meaning([*moves.options, *_repeated(form, words, 1, outlook).options], is_sure=False)
    if own_kind and (len(own_kind) == len(named) or kind == "edge"):
        meaning = _named(form, own_kind, count, outlook)
        is_listed = len(own_kind) == 1 or len(request.clauses) > 1 or words.has("plural", "free") or count is not None
        is_listed &= len(own_kind) == 1 or not (words.unknown or words.has("sorry", "chat"))
        return Meaning(
            meaning.options, meaning.is_sure and is_listed and (len(own_kind) == len(named) or words.has("from"))
        )
    meaning = _repeated(form, words, count or 1, outlook)
    if words.has("both", "all") and not count:
        everywhere = tuple(action for option in meaning.options for action in option)
        return Meaning([everywhere], meaning.is_sure and len(everywhere) == 2) if everywhere else NO_MEANING
    is_misnamed = kind == "corner" and bool(named)
    is_existing = piece == "settlement" and words.has("my") and _is_mine(words) and not outlook.state.in_setup
    is_vague = not count and any(words[at].has("plural") and not is_landmark(words, at) for at in _pieces_at(words))
    is_sure = meaning.is_sure and not (
        is_misnamed or is_existing or is_vague or (words.has("move") and not words.has("article"))
    )
    return Meaning(meaning.options, is_sure and outlook.knows_board)


def _is_definite(words: Words) -> bool:
    at = max(at for at in _pieces_at(words) if words[at].cues["piece"] == "ship")
    return (
        Words(words[max(0, at - 2) : at]).has("the", "my", "this")
        and not words.has("next", "ordinal")
        and not words.has("article", "new")
    )


def _is_mine(words: Words) -> bool:
    """`my settlement` is one that stands already, unless it is being built."""
    return not words.has("build", "more") and all(is_landmark(words, at) for at in _pieces_at(words))


def _pieces_at(words: Words) -> list[int]:
    return [at for at, token in enumerate(words) if token.has("piece")]


def _piece(words: Words, outlook: Outlook) -> str | None:
    pieces = words.values("piece")
    heads = [words[at].cues["piece"] for at in _pieces_at(words) if not is_landmark(words, at)]
    if pieces == ["settlement"] and words.has("build") and words.without("pause")[-1].has("particle"):
        return "city"  # "ausbauen", with its prefix last
    if (words.has("upgrade") and not {"road", "ship"} & set(heads)) or (set(pieces) >= {"settlement", "city"}):
        is_beside = not words.has("upgrade", "make", "to", "for") and heads == ["settlement"]
        return "settlement" if is_beside and words.has("my", "your", "seat") else "city"
    if not pieces and outlook.state.in_setup and outlook.is_open("settle"):
        return "settlement"
    return next(iter(heads or pieces), None)


def _count(words: Words, piece: str) -> tuple[int | None, Words]:
    """How many pieces, and the words that are left."""
    for at, token in enumerate(words):
        if not token.has("number") or not 1 <= int(token.cues["number"]) <= MOST_AT_ONCE or token.has("token"):
            continue
        following = next(iter(Words(words[at + 1 :]).without("plain", "more", "free", "good")), token)
        is_before = following.cues.get("piece") == piece and not is_landmark(words, at)
        if token.has("times") or is_before or token.cues["number"] == "1":
            rest = Words(each for each in words if each is not token and each.cues.get("number") != "1")
            return (int(token.cues["number"]) if token.has("times") or is_before else None), rest
    return None, words


def _named(form: str, names: Sequence[Token], count: int | None, outlook: Outlook) -> Meaning:
    """A place that is named outright is handed on even if it is not free, so that the rules say why."""
    descriptions = [described([token], outlook.state.board) for token in names]
    if any(each.is_faulty for each in descriptions):
        return one_of(outlook.choices(form), is_sure=False)
    actions = tuple(outlook.action(form, place) for place in dict.fromkeys(each.named[0] for each in descriptions))
    return Meaning([actions], count in (None, len(actions)))


def _repeated(form: str, words: Words, count: int, outlook: Outlook) -> Meaning:
    found, is_sure = _fitting(form, words, outlook)
    if count == 1:
        return one_of(found, is_sure=is_sure)
    if len(found) == count and not words.has("toward", "to"):
        return Meaning([tuple(found)], is_sure)
    options: list[Option] = []
    for action in found[:_MOST_OPTIONS]:
        if len(options) < _MOST_OPTIONS:
            rest = _repeated(form, words, count - 1, outlook.after((action,)))
            options += [(action, *option) for option in rest.options]
            is_sure &= rest.is_sure
    return Meaning(options, is_sure)


def _fitting(form: str, words: Words, outlook: Outlook) -> tuple[list[Action], bool]:
    """If none fits, all are offered."""
    choices = {action.args[0]: action for action in outlook.choices(form)}
    places = list(choices)
    if words.has("same") and (last := [place for action in outlook.done for place in action.places][-1:]):
        grid = outlook.state.board.grid
        touched = set(grid.ends.get(last[0], last))
        places = [place for place in places if touched & set(grid.ends.get(place, [place]))] or places
    head = next((token for token in words if FORMS.get(token.cues.get("piece", "")) == form), None)
    found, is_sure = fitting(places, [token for token in words if token is not head], outlook)
    return [choices[place] for place in found or choices], is_sure and bool(found)


def _any_piece(words: Words, outlook: Outlook) -> Meaning:
    """`build on b4.3`."""
    names = words.values("place")
    found = []
    for form in FORMS.values():
        choices = {action.args[0]: action for action in outlook.choices(form) if outlook.is_open(form)}
        kinds = {kind_of(place) for place in choices}
        is_a_corner = len(words.having("number")) > 2 or words.has("corner")
        if not (is_a_corner and "edge" in kinds) and not any(
            "." in name and kind_of(name) not in kinds for name in names
        ):
            found += [choices[place] for place in fitting(list(choices), words, outlook)[0]]
    return one_of(found, is_sure=outlook.state.in_setup and words.has(*LANDMARKS))


def _move_ship(words: Words, outlook: Outlook) -> Meaning:
    moves = outlook.choices("move")
    board = outlook.state.board
    named = [place for token in words.having("place") for place in described([token], board).named]
    if len(named) == 2 and all(kind_of(place) == "edge" for place in named):
        is_reversed = (
            named[1] in outlook.state.ships[outlook.seat] and named[0] not in outlook.state.ships[outlook.seat]
        )
        return one_of([outlook.action("move", *(reversed(named) if is_reversed else named))])
    if len(named) == 1 and kind_of(named[0]) == "edge":
        found = [move for move in moves if named[0] in move.args]
        return one_of(found or moves, is_sure=bool(found))
    cut = next((at for at, token in enumerate(words) if token.has("to", "toward")), 0)
    ships, is_clear = fitting(list(dict.fromkeys(move.args[0] for move in moves)), words[:cut], outlook)
    goals, is_sure = fitting(list(dict.fromkeys(move.args[1] for move in moves)), words[cut:], outlook)
    found = [move for move in moves if move.args[0] in ships and move.args[1] in goals]
    if not found and words.has("toward", "to"):  # "sail to the gold" may as well ask for a new ship
        return one_of([*_fitting("ship", words, outlook)[0], *moves], is_sure=False)
    return one_of(found or moves, is_sure=is_sure and is_clear and bool(found))
