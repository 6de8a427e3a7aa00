"""Building a piece, and moving a ship."""

from collections.abc import Iterator, Sequence

from rules import Action
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.board.places import kind_of
from service.games.reading.meanings.descriptions import described
from service.games.reading.meanings.meaning import MOST_OPTIONS, Meaning, each_alone, those_true
from service.games.reading.meanings.places import fitting
from service.games.reading.outlook import WAITING, Option, Outlook
from service.games.reading.sentences.clauses import is_landmark
from service.games.reading.sentences.cues import LANDMARKS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Token, Words

_FORMS = {"settlement": "settle", "city": "city", "road": "road", "ship": "ship"}
_KINDS = {"settlement": "corner", "city": "corner", "road": "edge", "ship": "edge"}
_MOST_AT_ONCE = 5


def build(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.paused_words
    for piece, how in _pieces(words, outlook).items():
        for meaning in _built(piece, words, outlook):
            is_guess = meaning.is_guess or not (outlook.knows_board or words.has("place"))
            is_guess |= how == "unsaid" and not words.has("place", "build") and len(words.having("number")) < 2
            yield meaning._replace(roles=(piece,), is_guess=is_guess).noting(f"piece:{how}", f"{piece}:{how}")
    has_ships = bool(outlook.state.ships[outlook.seat]) and not outlook.state.in_setup
    if has_ships and ("ship" in words.values("piece") or (words.has("move") and not words.has("piece"))):
        yield _move_ship(words, outlook)._replace(roles=("move",))


def _pieces(words: Words, outlook: Outlook) -> dict[str, str]:
    """Those that may be meant, each with what points to it."""
    found: dict[str, str] = {}
    for at, token in enumerate(words):
        if token.has("piece") and found.get(token.cues["piece"]) != "head":
            found[token.cues["piece"]] = "landmark" if is_landmark(words, at) else "head"
    if words.has("upgrade") or ("settlement" in found and not outlook.state.in_setup):
        found.setdefault("city", "upgrade" if words.has("upgrade") else "of_a_settlement")
    if found:
        return found
    may_build = outlook.stage in (AFTER_ROLL, BEFORE_ROLL, WAITING) or outlook.is_open("road")
    is_placed = words.has("place") or len(words.having(*LANDMARKS)) > (0 if words.has("build") else 1)
    if outlook.state.in_setup and words.has(*LANDMARKS):
        found = {piece: "awaited" for piece, form in _FORMS.items() if outlook.is_open(form)}
    elif may_build and is_placed:
        found = dict.fromkeys(_FORMS, "unsaid")
    if words.has("more", "also", "ordinal", *LANDMARKS):  # "and another between the 8 and the 9"
        found |= {piece: "as_before" for piece, form in _FORMS.items() if [form] == [a.type for a in outlook.done[-1:]]}
    return found


def _built(piece: str, words: Words, outlook: Outlook) -> Iterator[Meaning]:
    form = _FORMS[piece]
    count, words = _count(words, piece)
    named = [token for token in words.having("place") if "." in token.cues["place"]]
    own_kind = [token for token in named if kind_of(token.cues["place"]) == _KINDS[piece]]
    if own_kind and (len(own_kind) == len(named) or _KINDS[piece] == "edge"):
        meaning = _named(form, own_kind, count, outlook)
        yield meaning.noting(f"named:{min(len(own_kind), 2)}", *those_true(other_places=len(own_kind) < len(named)))
        if len(own_kind) == 2 and not count:  # "road c2.5 sorry c3.7"
            between = Words(token for token in words if own_kind[0].start < token.start < own_kind[1].start)
            notes = ("last_named", *(f"last:{token.kind}" for token in between))
            yield _named(form, own_kind[1:], 1, outlook).noting(*notes)
        return
    if named and not words.has("piece", "upgrade"):
        return
    meaning = _repeated(form, words, count or 1, outlook)
    is_vague = not count and any(token.has("plural") and token.cues.get("piece") == piece for token in words)
    is_misnamed = _KINDS[piece] == "corner" and bool(named)
    notes = those_true(vague=is_vague, counted=count and count > 1, described=words.has(*LANDMARKS))
    may_be_turned = words.has("other_one") and _KINDS[piece] == "corner" and not outlook.done
    yield meaning._replace(is_guess=meaning.is_guess or is_misnamed or may_be_turned).noting(*notes)
    if words.has("other_one") and words.has(*LANDMARKS):  # "not the one on the coast, the other"
        fitted = {option[0] for option in meaning.options}
        others = each_alone(action for action in outlook.choices(form) if action not in fitted)
        yield Meaning(others, notes=("the_other",), is_guess=meaning.is_guess)
    if words.has("both", "all") and not count and len(meaning.options) > 1:
        is_one_of = words[0].has("article", "some")  # "eine meiner beiden Siedlungen"
        everywhere = tuple(action for option in meaning.options for action in option)
        yield Meaning(
            [everywhere], notes=("everywhere",), is_guess=meaning.is_guess or len(everywhere) > 2 or is_one_of
        )


def _count(words: Words, piece: str) -> tuple[int | None, Words]:
    """How many pieces, and the words that are left."""
    for at, token in enumerate(words):
        if not token.has("number") or not 1 <= int(token.cues["number"]) <= _MOST_AT_ONCE or token.has("token"):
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
        return Meaning(each_alone(outlook.choices(form)), is_guess=True)
    actions = tuple(outlook.action(form, place) for place in dict.fromkeys(each.named[0] for each in descriptions))
    return Meaning([actions], is_guess=count not in (None, len(actions)))


def _repeated(form: str, words: Words, count: int, outlook: Outlook) -> Meaning:
    found, is_sure = _fitting(form, words, outlook)
    if count == 1:
        return Meaning(each_alone(found), is_guess=not is_sure)
    if len(found) == count and not words.has("toward", "to"):
        return Meaning([tuple(found)], is_guess=not is_sure)
    options: list[Option] = []
    for action in found[:MOST_OPTIONS]:
        if len(options) < MOST_OPTIONS:
            rest = _repeated(form, words, count - 1, outlook.after((action,)))
            options += [(action, *option) for option in rest.options]
            is_sure &= not rest.is_guess
    return Meaning(options, is_guess=not is_sure)


def _fitting(form: str, words: Words, outlook: Outlook) -> tuple[list[Action], bool]:
    """If none fits, all are offered."""
    choices = {action.args[0]: action for action in outlook.choices(form)}
    places = list(choices)
    if words.has("same", "pronoun") and (last := [place for action in outlook.done for place in action.places][-1:]):
        grid = outlook.state.board.grid
        touched = set(grid.ends.get(last[0], last))
        places = [place for place in places if touched & set(grid.ends.get(place, [place]))] or places
    head = next((token for token in words if _FORMS.get(token.cues.get("piece", "")) == form), None)
    found, is_sure = fitting(places, [token for token in words if token is not head], outlook)
    return [choices[place] for place in found or choices], is_sure and bool(found)


def _move_ship(words: Words, outlook: Outlook) -> Meaning:
    moves, own = outlook.choices("move"), outlook.state.ships[outlook.seat]
    named = [place for token in words.having("place") for place in described([token], outlook.state.board).named]
    if len(named) == 2 and all(kind_of(place) == "edge" for place in named):
        start, goal = reversed(named) if named[1] in own and named[0] not in own else named
        return Meaning([(outlook.action("move", start, goal),)], notes=those_true(from_own_ship=start in own))
    if len(named) == 1 and kind_of(named[0]) == "edge":
        found = [move for move in moves if named[0] in move.args]
        return Meaning(each_alone(found or moves), notes=those_true(from_own_ship=named[0] in own), is_guess=not found)
    cut = next((at for at, token in enumerate(words) if token.has("to", "toward")), 0)
    ships, is_clear = fitting(list(dict.fromkeys(move.args[0] for move in moves)), words[:cut], outlook)
    goals, is_sure = fitting(list(dict.fromkeys(move.args[1] for move in moves)), words[cut:], outlook)
    found = [move for move in moves if move.args[0] in ships and move.args[1] in goals]
    return Meaning(each_alone(found or moves), is_guess=not (is_sure and is_clear and found))
