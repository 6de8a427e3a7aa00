"""Requests that are talk after all."""

from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from service.games.reading.outlook import NO_GAME, WAITING, Outlook
from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.cues import COURTESY, GAME, LANDMARKS, SMALL, VERBS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tokens import Words


def is_talk(request: Request, outlook: Outlook) -> bool:
    """Its game words are lost among others, or it is said to another player about their own move."""
    words = request.words
    if (
        words[0].has("number")
        and any(not token.cues and token.typed.istitle() for token in words[1:2])
        and not request.is_firm
    ):
        return not request.strict  # an address
    if request.strict or request.act in ("order", "away") or request.alternatives:
        return False
    is_commented = any(each.words.has("remark") and each.joint == "pause" for each in request.sentences[0].clauses)
    if is_commented and request.act in ("cards", DETAIL) and not request.is_firm and not words.has("asked", "bank"):
        return True
    if (
        request.act == "end"
        and not words.has("end", "turn")
        and words.has("with")
        and words.has("this", "the", "you", "seat", "your", "all")
    ):
        return True
    if request.act in ("build", "buy") and _is_about_another(words):
        return True
    if request.act == "end" and not words.has("end") and words.has("make", "have") and words.has("me", "you"):
        return True
    if request.act == DETAIL and outlook.stage in (DISCARD, GOLD_CHOICE) and not words.has("resource", "place"):
        return True
    if request.act == DETAIL and not words.has(*LANDMARKS, "both") and not outlook.offers:
        is_chat = words.unknown > 1 or (words.unknown and words.has("is", "you", "your", "have", *COURTESY))
        return SOMEONE in words.values("seat") or not outlook.is_open("robber") or bool(is_chat)
    if request.act == "end" and not words.has("end") and words.has("some", "what", "resource", "enough", "span"):
        return True
    if request.act == "command" and words.has("hint") and request.sentences[0].words.unknown:
        return True
    if request.act in ("build", "buy", "play") and words.has("keep") and not words.has("place"):
        return True
    if request.act == "end" and words.unknown and words.has("is", "have", "asks") and not words.has("turn"):
        return True
    if (
        request.act == "cards"
        and not outlook.offers
        and not words.has("resource", "number", "each", "rest", "all", "bank")
    ):
        return True
    if request.act == DETAIL and words.has("greeting", "bye") and not words.has(*GAME):
        return True  # "hello you two"
    if request.act == "end" and words.has("good") and len(words) == 2:
        return True
    if request.act == DETAIL and not words.has(*GAME, "seat", "both") and not outlook.is_open("robber"):
        is_alone = not request.sentences[0].words.without("number", "get", "choose", "good", "is", *SMALL)
        is_alone &= len(words.having("number")) == 1
        return not is_alone and not (outlook.state.in_setup and len(words.having("number")) > 1)
    if (
        request.act in ("build", DETAIL)
        and outlook.is_open("end")
        and len(words.having(*LANDMARKS)) > words.unknown + 1
    ):
        return False
    if request.act == "build" and not words.has("place", "build", "upgrade", "buy", "move", "get"):
        is_described = words.unknown and not words.has(*LANDMARKS) and words.has("the", "this", "you", "my")
        if is_described or Words(words.having("piece", "your", "owner")[:1]).has("your", "owner"):
            return True
    if request.act == "command" and len(request.sentences[0].words.values("resource")) > 1 and outlook.stage == DISCARD:
        return True
    is_asked_for = words.has("what", "asks") and bool({"board", "orders"} & set(words.values("command")))
    is_requested = is_asked_for or words.has("show", "please", "get", "incoming", "move", "need")
    has_more = words.has("article") or words.without(
        "command", "topic", "make", "play", "with", "same", "to", "at", *SMALL
    )
    if request.act == "command" and has_more and not is_requested:
        return True
    if request.act == "command" and words.has("is", "have") and not words.has("show", "what", "asks"):
        return True
    if request.act == DETAIL and not words.has("place"):
        is_told = words.unknown and words.without(*SMALL)[0].cues == {} and words.has("you")
        if (
            outlook.is_open("robber")
            and words.unknown <= request.unknown_allowed
            and words.has(*LANDMARKS)
            and not is_told
        ):
            return False
        if words.unknown and words.has("you"):
            return True
        is_awaited = outlook.stage not in (AFTER_ROLL, BEFORE_ROLL, WAITING, NO_GAME)
        is_awaited &= not outlook.guess or not outlook.state.in_setup or words.has("number")
        if words.unknown > (1 if is_awaited and words.has(*GAME) else 0) or not words.has(*LANDMARKS, "seat", "both"):
            return not (is_awaited and len(words.having(*LANDMARKS)) > words.unknown)
        is_name_alone = not words.has(*LANDMARKS) and len(request.sentences[0].words) > len(words)
        return is_name_alone or (words.has("you", "your") and not outlook.is_open("robber") and not words.has("for"))
    if outlook.stage == WAITING and request.act in ("roll", "end", "build", "buy", "figure") and not request.is_plan:
        if request.act in ("roll", "end") and words.without("roll", "end", "done", "turn", *SMALL):
            return True
        if request.addressee or request.sentences[0].words.has("seat", "you", "your", "hurry"):
            return True
    if request.act == "pick" and words.has("have", "move") and not words.has("letter", "option"):
        return True
    excess = words.unknown - request.unknown_allowed
    if request.act == "pick" and not words.has("letter", "ordinal", "number", "some", "except"):
        return True
    if request.act in ("answer", "command", "pick"):
        return excess > (1 if words.has("accept", "decline", "join", "refuse", "show", "letter", "option") else 0)
    return not words.has("place") and excess > 0 and words.unknown > len(words.having(*GAME, *VERBS, "number", "turn"))


def _is_about_another(words: Words) -> bool:
    return words[0].has("seat") and not words.has("i", "place", "my", "me", "please", "forme")
