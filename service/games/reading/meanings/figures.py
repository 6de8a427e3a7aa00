"""Moving the robber, and the commands of twists. Both are read from their forms' slots and legal actions."""

from rules import Action
from rules.board.places import kind_of
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Form
from service.games.reading.meanings.building import with_pauses
from service.games.reading.meanings.descriptions import Description, described, touches_all
from service.games.reading.meanings.places import fitting
from service.games.reading.outlook import NO_MEANING, Meaning, Outlook, one_of
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tagging import literal_words
from service.games.reading.words.tokens import Words

_KNIGHT = "play_knight"


def move_figure(request: Request, outlook: Outlook) -> Meaning:
    words = with_pauses(request)
    forms = _forms_named(words, outlook)
    if not any(outlook.is_open(form.type) for form in forms):
        return _out_of_turn(request, outlook)
    actions = [action for form in forms if outlook.is_open(form.type) for action in outlook.choices(form.type)]
    description = described(
        [each for each in words.without("seat") if each.cues.get("number") != "1"], outlook.state.board
    )
    victims, owners = _people(request, outlook)
    found = [action for action in actions if _fits(action, words, description, owners, outlook)]
    placed = found
    if SOMEONE in victims:
        found = [action for action in found if not _takes_a_seat(action) or None not in action.args]
    elif victims:
        found = [action for action in found if set(victims) & set(action.args) or not _takes_a_seat(action)]
    is_sure = bool(found) and not description.is_faulty and len(victims) <= 1
    if not found and len(forms) == 1 and len(description.named) == 1 and not placed:
        return _as_named(forms[0], description.named[0], victims, outlook)
    best = sorted(found or placed or actions, key=lambda action: None in action.args)
    return one_of(best, is_sure=is_sure)


def _forms_named(words: Words, outlook: Outlook) -> list[Form]:
    """Those whose own words were written; failing that, all that answer the decision at hand."""
    book = rulebook_of(outlook.state.scenario)
    said = {*words.values("word"), *(kind for token in words for kind in token.cues)}
    own = {*words.values("word"), *({"robber", "harbour"} & said)}
    named = [form for form in book.forms.values() if own & set(literal_words(form))]
    whole = [form for form in named if said.issuperset(literal_words(form))]
    if named:
        longest = max((len(literal_words(form)) for form in whole), default=0)
        return [form for form in whole if len(literal_words(form)) == longest] or named
    rules = book.rules.get(outlook.stage, {}).values()
    is_general = outlook.is_open("end") or outlook.is_open("roll")
    slotted = [rule.form for rule in rules if rule.during and rule.form.slots]
    if is_general:
        return [form for form in slotted if words.has("word") and any(slot.kind == "word" for slot in form.slots)]
    return slotted


def _out_of_turn(request: Request, outlook: Outlook) -> Meaning:
    """Before a knight is played, moving the robber may mean to play one."""
    knight = outlook.action(_KNIGHT)
    if outlook.refusal_of(knight) is not None:
        return NO_MEANING
    after = outlook.after((knight,))
    if not any(after.is_open(form.type) for form in _forms_named(request.words, after)):
        return NO_MEANING
    return Meaning([(knight, *option) for option in move_figure(request, after).options], is_sure=False)


def _people(request: Request, outlook: Outlook) -> tuple[list[str], list[str]]:
    """Whom to rob, and whose hex it is if that is someone else."""
    robbed = [seat for clause in request.clauses if clause.words.has("steal", "card", "from", "get") for seat in
              clause.words.values("seat")]  # fmt: skip
    named = request.words.values("seat")
    if not named and request.addressee and request.words.has("you", "your"):
        named = [request.addressee]
    if len(named) > 1 and len(set(robbed)) == 1:
        return robbed[:1], [seat for seat in named if seat != robbed[0] and seat in outlook.state.seats]
    return named, []


def _takes_a_seat(action: Action) -> bool:
    return any(slot.kind == "seat" for slot in action.form.slots)


def _fits(action: Action, words: Words, description: Description, owners: list[str], outlook: Outlook) -> bool:
    state = outlook.state
    for slot, value in zip(action.form.slots, action.args, strict=True):
        if slot.kind == "hex":
            is_owned = all(value in state.board.grid.hexes_beside(state.buildings(seat)) for seat in owners)
            if not is_owned or not _is_hex(value, words, description, outlook):
                return False
        elif slot.kind in ("corner", "edge"):
            if not fitting([value], words.without("harbour", "word"), outlook)[0]:
                return False
        elif slot.kind == "word":
            offered = {word for each in outlook.choices(action.type) for word in each.args}
            if words.values("word") and value not in words.values("word") and _names_a_value(words, action, offered):
                return False
    return True


def _names_a_value(words: Words, action: Action, offered: set[str]) -> bool:
    own = {part for pattern in action.form.patterns for group in pattern for part in group.parts}
    return any(word in offered or word not in own for word in words.values("word"))


def _is_hex(hex_: str, words: Words, description: Description, outlook: Outlook) -> bool:
    board = outlook.state.board
    if not all(touches_all([hex_], [hexes]) for hexes in description.hexes):
        return False
    if any(hex_ not in board.grid.hexes_at.get(place, (place,)) for place in description.named):
        return False
    pieces = words.values("piece")
    return not pieces or (hex_ in board.sea) == ("ship" in pieces)


def _as_named(form: Form, place: str, victims: list[str], outlook: Outlook) -> Meaning:
    """It is not legal, and the rules will say why."""
    if not form.slots or form.slots[0].kind != kind_of(place) or SOMEONE in victims:
        return one_of(outlook.choices(form.type), is_sure=False)
    return one_of([form(place, *victims[: len(form.slots) - 1])])
