"""Which kind of command a clause is about."""

from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from service.games.reading.outlook import NO_GAME, Outlook
from service.games.reading.sentences.clauses import is_landmark
from service.games.reading.sentences.cues import ANSWERS, GAME, LANDMARKS, SMALL
from service.games.reading.words.tokens import Words

_HANDING = ("give", "get", "need", "outgoing", "incoming", "keep", "discard", "have", "spare", "buy", "choose")
DETAIL = "detail"  # places, cards or people, that belong to the clause before or after


def act_of(words: Words, outlook: Outlook) -> str | None:
    """None if it is not about the game at all."""
    if words.has("command") and not words.has("piece", "resource", "place", "robber", "option", "letter", "buy"):
        return "command"
    if outlook.stage == NO_GAME:
        return "answer" if words.has(*ANSWERS) or (len(words) == 1 and words.has("get")) else _pick(words)
    if outlook.stage == DISCARD and words.has("rest", "resource", "other_one") and not words.has("robber"):
        return "cards"
    if words.has("ordinal", "letter") and words.has("offer") and not outlook.offers and not words.has("resource"):
        return "pick"
    if outlook.is_open("robber") and words.has("card", "buy") and words.has("seat", "you") and not words.has("deck"):
        return "figure"
    if outlook.stage == GOLD_CHOICE and words.has("need") and not words.has("build", "resource"):
        return None  # what the card is for
    return _deed(words, outlook) or _cards(words, outlook) or _answer(words, outlook) or _pick(words) or _detail(words)


def _deed(words: Words, outlook: Outlook) -> str | None:
    if words.has("throw") and outlook.is_open("roll") and not words.without("discard", "build", "with", *SMALL):
        return "roll"  # "throw"
    if _hands_on(words) and outlook.is_open("end") and not words.without("discard").has(*GAME, "plan"):
        return "end"  # "Pavel's turn"
    if words.has("development") and (words.has("resource") or not words.has("buy")):
        return "play"
    if (
        words.has("free")
        and words.has("piece")
        and words.has("card", "play", "number", "plural")
        and not outlook.state.this_turn.free_pieces
    ):
        return "play"
    if words.has("word") and not (words.has("piece") and words.has("place") and not outlook.is_open("robber")):
        return "figure"
    if words.has("robber", "steal") and not (outlook.stage == DISCARD and words.has("resource")):
        return "figure"
    if words.has("nothing") and words.has("turn") and outlook.is_open("end"):
        return "end"
    if words.has("end", "done") and not words.has("piece") and not (words.has("resource") and not words.has("end")):
        return "answer" if words.has(*ANSWERS) and outlook.offers and not outlook.is_open("end") else "end"
    if words.has("move") and len(words.having("place")) == 2 and not words.has("piece"):
        return "build"
    if words.has("upgrade") or _names_a_piece_to_build(words, outlook):
        return "build"
    if words.has("deck") or (words.has("card") and not words.has("resource") and not _is_about_the_hand(outlook)):
        return "play" if words.has("play") and not words.has("buy") else "buy"
    if words.has("development"):
        return "buy"
    if words.has("roll") and outlook.is_open("end") and words.has("seat", "give", "outgoing", "next"):
        return "end"  # the dice are handed on
    return "roll" if words.has("roll") and not words.has("resource") else None


def _hands_on(words: Words) -> bool:
    is_next = words.has("turn", "next") or (
        words.has("can", "go", "play") and not words.without("can", "go", "play", "seat", "is", *SMALL)
    )
    return is_next and words.has("seat", "you") and not (words[0].has("turn") and words[-1].has("seat"))


def _is_about_the_hand(outlook: Outlook) -> bool:
    return outlook.stage in (DISCARD, GOLD_CHOICE) or outlook.is_open("robber")


def _names_a_piece_to_build(words: Words, outlook: Outlook) -> bool:
    pieces = [at for at, token in enumerate(words) if token.has("piece")]
    if not pieces or (outlook.is_open("robber") and not words.has("build", "make")):
        return False
    if words.has("place") or any(not is_landmark(words, at) for at in pieces):
        return True
    is_about_cards = words.has("resource") and words.has(*_HANDING, "for", "trade") and not words.has("build", "make")
    if is_about_cards or outlook.is_open("robber"):
        return False
    return len(pieces) > 1 or words.has("build", "make", "move") or not words[0].has("at", "from", "toward", "of")


def _cards(words: Words, outlook: Outlook) -> str | None:
    if outlook.stage in (DISCARD, GOLD_CHOICE) and (words.has("resource", "each", "rest") or words.has("all")):
        return "cards"
    if words.has("withdraw") or (outlook.offers and words.has("decline", "no")):
        return "answer"
    if words.has("resource"):
        if len(words.values("resource")) > 1 and words.has("number") and words.has("harbour", "me", "you", "asked"):
            return "cards"
        if words.has("asked") or (words.has("harbour") and words.has("number", "article") and not words.has("at")):
            return "cards"
        if outlook.offers and words.has("number", "article", "more", "for", "rather", "if", "spare", "instead"):
            return "cards"
        is_swap = words.has("for") and len(words.having("resource")) > 1
        is_place = words.has("at", "between", "toward") and not words.has("trade", "bank", "ratio", "offer", "anyone")
        is_place = is_place and not (words.has("need", "keep") or outlook.offers)
        if is_swap or words.has("trade", "bank", "ratio", "offer") or (words.has(*_HANDING) and not is_place):
            return "cards"
    if outlook.offers and (
        words.has("trade") or (words.has("offer") and words.has(*ANSWERS, "get", "choose", "good", "make"))
    ):
        return "answer"
    return "cards" if words.has("trade", "bank", "ratio", "offer", "discard") else None


def _answer(words: Words, outlook: Outlook) -> str | None:
    if outlook.offers and words.has("ordinal") and not words.has("letter", "option", "get", "choose", *ANSWERS):
        return DETAIL
    if outlook.offers and words.has("option") and words.has("seat", "both", "all", "your", "accept", "decline"):
        return None if words.has("letter") else "answer"
    if words.has("letter", "option") or (words.has("ordinal") and not outlook.offers):
        return None
    if words.has(*ANSWERS) and not (words.has(*LANDMARKS) and not outlook.offers):
        return "answer"
    is_chosen = (words.has("get", "choose") or (words.has("both") and words.has("please"))) and not words.has(*GAME)
    is_chosen &= not words.has("each", "anyone", "he")
    return "answer" if outlook.offers and (is_chosen or words.has("neither")) else None


def _pick(words: Words) -> str | None:
    if words.has("letter") or (words.has("ordinal", "option") and not words.has("resource", "terrain", "place")):
        return "pick"
    return None


def _detail(words: Words) -> str | None:
    return DETAIL if words.has(*LANDMARKS, "seat", "anyone", "both") else None
