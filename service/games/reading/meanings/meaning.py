"""Handing a request to the module that reads it, and checking that every game word in it was accounted for."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules import Action
from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.engine.verbs import UNPLANNABLE
from service.games.reading.meanings import answers, building, days, figures, hand, orders, trading
from service.games.reading.outlook import (
    NO_GAME,
    NO_MEANING,
    NOTHING_TO_DO,
    WAITING,
    Meaning,
    Option,
    Outlook,
    one_of,
)
from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Clause
from service.games.reading.sentences.cues import GAME, LANDMARKS, SMALL
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words

# Left over in a move, any of these may turn its meaning.
_CHANGES_A_MOVE = ("decline", "refuse", "standing", "auto", "except", "yet", "off", "span", "weekday", "hurry")
_MAY_HOLD = {
    "discard": ("except",),
    "pick": ("except",),
    "end": ("decline", "refuse"),
    "roll": ("hurry",),
    "figure": ("off",),
}
_GRAVE = ("stop", "leave", "resign", "cancel game")  # never on a loose word alone


def meaning_of(request: Request, outlook: Outlook) -> Meaning:
    if request.strict:
        return _strict(request, outlook)
    if request.act == "unread":
        return NO_MEANING
    meanings = [_meaning(each, outlook) for whole in [request, *request.alternatives] for each in _variants(whole)]
    options = list(dict.fromkeys(option for meaning in meanings for option in meaning.options))
    is_sure = len(meanings) == 1 and meanings[0].is_sure and not _may_repeat(request, outlook)
    if outlook.stage == WAITING and not request.is_plan and _may_be_for_later(request):
        later = [_for_later(option, outlook) for option in options]
        if any(later):
            return Meaning([option for each in later for option in each] + options, is_sure=False)
    if request.is_plan:
        plans = ["; ".join(map(_planned, option)) for option in options]
        options = [option for plan in plans for option in outlook.commands(plan).options]
    return Meaning(options, is_sure)


def _may_repeat(request: Request, outlook: Outlook) -> bool:
    """A bare `city` right after a city may only say it again."""
    forms = [building.FORMS[piece] for piece in request.words.values("piece")] if request.act == "build" else []
    forms += ["buy_card"] * (request.act == "buy" and request.clauses[0].joint not in ("and", "then"))
    is_again = bool(outlook.done) and outlook.done[-1].type in forms
    return is_again and not request.words.has(*LANDMARKS, "more", "also", "other_one", "ordinal")


def _may_be_for_later(request: Request) -> bool:
    """Out of turn, words that we cannot place probably say when."""
    whole = request.sentences[0].words
    if request.act == "cards":
        return whole.has("each", "except", "until", "keep", "always") or bool(whole.unknown)
    return request.act in ("build", "buy") and (bool(whole.unknown) or whole.has("turn", "next", "can", "afford"))


def _for_later(option: Option, outlook: Outlook) -> list[Option]:
    if option and option[0].type == "offer":
        give, get, _ = option[0].args
        return [] if outlook.offers else outlook.commands(f"post {give.spelled()} for {get.spelled()}").options
    return (
        outlook.commands("; ".join(map(_planned, option))).options
        if option and option[0].type not in UNPLANNABLE
        else []
    )


def _planned(action: Action) -> str:
    return action.command if action.type in UNPLANNABLE else f"plan {action.command}"


def _variants(request: Request) -> Iterator[Request]:
    """`monopoly on wheat or ore` is two requests."""
    cut = next((at for at, clause in enumerate(request.clauses) if at and clause.joint == "or"), None)
    if cut is None or request.act in ("pick", "order", "away"):
        yield request
        return
    *opening, left = request.clauses[:cut]
    right, *rest = request.clauses[cut:]
    kinds = {kind for token in right.words for kind in token.cues} & {*LANDMARKS, "seat"}
    kept = list(left.words)
    swapped = [at for at, token in enumerate(kept) if token.has(*kinds)][-len(right.words.having(*kinds)) :]
    other = Words([*kept[: swapped[0]], *right.words, *kept[swapped[-1] + 1 :]]) if swapped else right.words
    plain_rest = [replace(clause, joint="and") for clause in rest if clause.joint != "or"]
    yield replace(request, clauses=[*opening, left, *plain_rest])
    yield from _variants(replace(request, clauses=[*opening, Clause(other, left.joint), *rest]))


def _meaning(request: Request, outlook: Outlook) -> Meaning:
    act = _act_in_stage(request, outlook)
    if act is None:
        return NO_MEANING
    read, accounted = _READERS[act]
    meaning = read(request, outlook)
    strays = request.words.having(*GAME, "seat", "number").without(*accounted)
    is_sure = meaning.is_sure and not any(token.cues.get("number") != "1" for token in strays)
    changes = [kind for kind in _CHANGES_A_MOVE if kind not in _MAY_HOLD.get(act, ()) and request.words.has(kind)]
    changes += ["prices"] * ("prices" in request.words.values("topic") and act != "trade")
    if changes and act not in ("answer", "order", "away", "command") and not request.is_plan:
        is_sure = False
    return Meaning(meaning.options, is_sure)


def _act_in_stage(request: Request, outlook: Outlook) -> str | None:
    """Bare cards, places and names answer whatever the game is waiting for."""
    stage, words = outlook.stage, request.words
    if request.act not in (DETAIL, "cards", "buy") or (request.act == "buy" and not outlook.is_open("robber")):
        return request.act
    if stage in (DISCARD, GOLD_CHOICE):
        return "discard" if stage == DISCARD else "gold"
    if stage not in (AFTER_ROLL, BEFORE_ROLL, WAITING, NO_GAME) and not outlook.state.in_setup:
        return "figure"
    if request.act == DETAIL and _is_lone_number(words):
        return "lone number"
    if request.act == "cards" or (outlook.offers and words.has("resource") and not words.has("at", "place")):
        return "trade" if not outlook.state.in_setup else "build"
    if outlook.offers and words.has("seat", "both") and not words.has(*LANDMARKS):
        return "lone number"
    return "build" if words.has("place", "build") or (outlook.state.in_setup and words.has(*LANDMARKS)) else None


def _is_lone_number(words: Words) -> bool:
    return len(words.having("number")) == 1 and not words.without("number", "get", "choose", *SMALL)


def _strict(request: Request, outlook: Outlook) -> Meaning:
    """As it was written, but with the one victim filled in, and with a choice if there are several."""
    *first, last = request.strict
    is_open = outlook.guess is not None and any(
        slot.kind == "seat" and value is None for slot, value in zip(last.form.slots, last.args, strict=True)
    )
    if not is_open or not last.places:
        return Meaning([request.strict])
    before = outlook.after(tuple(first))
    choices = before.choices(last.type) if before.is_open(last.type) else []
    whole = [action for action in choices if action.places == last.places]
    return Meaning([(*first, action) for action in whole or [last]])


def _roll(request: Request, outlook: Outlook) -> Meaning:
    if any(action.type == "roll" for action in outlook.done):
        return NOTHING_TO_DO
    return one_of([outlook.action("roll")], is_sure=outlook.stage == BEFORE_ROLL or len(request.words) <= 3)


def _end(request: Request, outlook: Outlook) -> Meaning:
    is_explicit = request.words.has("end")
    if any(action.type == "end" for action in outlook.done):
        return NOTHING_TO_DO
    if outlook.stage == AFTER_ROLL:
        is_after_a_debt = bool(outlook.done) and outlook.done[-1].type in ("gold", "roll")
        return Meaning([(outlook.action("end"),), *([()] if is_after_a_debt and not is_explicit else [])])
    is_explicit &= not outlook.done or outlook.done[-1].type != "discard"
    if outlook.done and (not is_explicit or outlook.state.in_setup or outlook.stage == WAITING):
        return NOTHING_TO_DO  # "2 wood and 2 wool, that's all"
    if outlook.stage == BEFORE_ROLL and not outlook.done:
        return Meaning([(outlook.action("roll"),), (outlook.action("roll"), outlook.action("end"))], is_sure=False)
    return one_of([outlook.action("end")]) if is_explicit else NOTHING_TO_DO


def _command(request: Request, outlook: Outlook) -> Meaning:
    commands = request.words.values("command")
    options = [option for command in commands for option in outlook.commands(command).options]
    is_hint = request.words.has("hint") or (
        request.words.has("good", "is", "have") and not request.words.has("show", "what", "asks")
    )
    if commands == ["rematch"] and (outlook.guess or outlook.situation.is_invited):
        return NOTHING_TO_DO
    return Meaning(options, not is_hint and not any(command in _GRAVE for command in commands))


def _lone_number(request: Request, outlook: Outlook) -> Meaning:
    """`2` picks the second ready-made reply, unless it may as well be an offer."""
    if outlook.offers:
        return Meaning(answers.answer(request, outlook).options, is_sure=False)
    meaning = answers.pick(request, outlook)
    return Meaning(meaning.options, meaning.is_sure and not outlook.done) if meaning.is_sure else NO_MEANING


_TRADE = ("resource", "number", "seat", "trade", "bank", "ratio", "offer", "harbour", "card", "piece", "discard")
_READERS: dict[str, tuple[Callable[[Request, Outlook], Meaning], tuple[str, ...]]] = {
    "build": (building.build, (*LANDMARKS, "piece", "upgrade", "seat", "ratio", "trade", "roll", "discard", "end")),
    "buy": (hand.buy, ("card", "deck", "number", "development", "bank")),
    "play": (
        hand.play_card,
        ("card", "deck", "development", "resource", "number", "piece", "bank", "steal", "done", "discard"),
    ),
    "figure": (figures.move_figure, (*LANDMARKS, "robber", "steal", "word", "seat", "card", "piece", "discard")),
    "discard": (
        hand.discard,
        ("command", "end", "resource", "number", "discard", "card", "bank", "robber", "steal", "roll"),
    ),
    "gold": (hand.gold, ("trade", "resource", "number", "gold", "card", "bank", "piece", "harbour")),
    "trade": (trading.trade, _TRADE),
    "answer": (answers.answer, (*_TRADE[:-1], "end", "done", "roll", "withdraw")),
    "pick": (answers.pick, (*LANDMARKS, "letter", "offer")),
    "lone number": (_lone_number, ("number", "seat")),
    "roll": (_roll, ("roll", "discard")),
    "end": (_end, ("end", "done", "roll", "seat", "discard")),
    "command": (_command, ("command", "card", "end", "done")),
    "order": (orders.standing_order, (*GAME, "number", "seat")),
    "away": (days.away, (*GAME, "number", "seat")),
}
