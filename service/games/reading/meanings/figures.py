"""Moving the robber, and the commands of twists. Both are read from their forms' slots and legal actions."""

from collections.abc import Iterator

from rules import Action
from rules.board.places import kind_of
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Form
from rules.frame.twist import twists_of
from service.games.reading.meanings.descriptions import Description, described, touches_all
from service.games.reading.meanings.meaning import Meaning, each_alone, those_true
from service.games.reading.meanings.places import fitting
from service.games.reading.outlook import Option, Outlook
from service.games.reading.sentences.cues import LANDMARKS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tagging import literal_words
from service.games.reading.words.tokens import Words

_KNIGHT = "play_knight"


def move_figure(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words = request.paused_words
    is_free = outlook.is_open("end") or outlook.is_open("roll")
    if not words.has("robber", "steal", "word") and (is_free or not words.has(*LANDMARKS, "seat")):
        return
    forms = _forms_named(words, outlook)
    if is_free and words.has("word"):
        yield from _other_twist_moves(forms, words, outlook)
    if not any(outlook.is_open(form.type) for form in forms):
        yield from _out_of_turn(request, outlook)
        return
    victims, owners = _people(request)
    roles = ("twist",) if is_free else ("awaited",)
    yield _fitting_moves(forms, words, victims, owners, outlook)._replace(roles=roles)
    if not victims and request.addressee:
        yield _fitting_moves(forms, words, [request.addressee], [], outlook)._replace(roles=(*roles, "addressed"))


def _other_twist_moves(named: list[Form], words: Words, outlook: Outlook) -> Iterator[Meaning]:
    """People mix the words of a twist's commands, so each that is legal now is weighed."""
    for rule in (rule for twist in twists_of(outlook.state.scenario) for rule in twist.rules):
        if rule.form not in named and outlook.is_open(rule.form.type):
            legal = [action for action in outlook.choices(rule.form.type) if not outlook.refusal_of(action)]
            said = [action for action in legal if set(action.args) & set(words.values("word"))]
            yield Meaning(each_alone(said or legal), ("twist",), ("other_form", *those_true(value_said=said)))


def _fitting_moves(forms: list[Form], words: Words, victims: list[str], owners: list[str], outlook: Outlook) -> Meaning:
    actions = [action for form in forms if outlook.is_open(form.type) for action in outlook.choices(form.type)]
    description = described(
        [each for each in words.without("seat") if each.cues.get("number") != "1"], outlook.state.board
    )
    found = placed = [action for action in actions if _fits(action, words, description, owners, outlook)]
    if SOMEONE in victims:
        found = [action for action in found if not _takes_a_seat(action) or None not in action.args]
    elif victims:
        found = [action for action in found if set(victims) & set(action.args) or not _takes_a_seat(action)]
    if not placed and len(forms) == 1 and len(description.named) == 1:
        return _as_named(forms[0], description.named[0], victims, outlook)
    best = sorted(found or placed or actions, key=lambda action: None in action.args)
    is_guess = not found or description.is_faulty or len(victims) > 1
    return Meaning(each_alone(best), notes=those_true(robs_nobody=best and None in best[0].args), is_guess=is_guess)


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


def _out_of_turn(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    """Before a knight is played, moving the robber may mean to play one."""
    knight = outlook.action(_KNIGHT)
    if outlook.refusal_of(knight) is not None:
        return
    after = outlook.after((knight,))
    if any(after.is_open(form.type) for form in _forms_named(request.words, after)):
        for meaning in move_figure(request, after):
            yield Meaning([(knight, *option) for option in meaning.options], notes=("knight_unsaid",), is_guess=True)


def _people(request: Request) -> tuple[list[str], list[str]]:
    """Whom to rob, and whose hex it is if that is someone else."""
    robbing = [clause.words for clause in request.clauses if clause.words.has("steal", "card", "from", "get")]
    robbed = {seat for words in robbing for seat in words.values("seat")}
    named = request.words.values("seat")
    if len(named) > 1 and len(robbed) == 1:
        return [*robbed], [seat for seat in named if seat not in (*robbed, SOMEONE)]
    return named, []


def _takes_a_seat(action: Action) -> bool:
    return any(slot.kind == "seat" for slot in action.form.slots)


def _fits(action: Action, words: Words, description: Description, owners: list[str], outlook: Outlook) -> bool:
    state = outlook.state
    for slot, value in zip(action.form.slots, action.args, strict=True):
        if slot.kind == "hex":
            owned = (state.board.grid.hexes_beside(state.buildings(seat)) for seat in owners if seat in state.seats)
            if not all(value in hexes for hexes in owned) or not _is_hex(value, words, description, outlook):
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
        return Meaning(each_alone(outlook.choices(form.type)), is_guess=True)
    return Meaning([(form(place, *victims[: len(form.slots) - 1]),)])


def with_victims(commands: Option, outlook: Outlook) -> tuple[Option, ...]:
    """Strict commands as they were written, but with the one victim filled in, or a choice if there are several."""
    *first, last = commands
    if outlook.guess is None or not last.places or not _takes_a_seat(last) or None not in last.args:
        return (commands,)
    before = outlook.after(tuple(first))
    choices = before.choices(last.type) if before.is_open(last.type) else []
    return tuple((*first, action) for action in [each for each in choices if each.places == last.places] or [last])
