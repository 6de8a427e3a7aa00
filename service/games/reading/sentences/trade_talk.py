"""Trades and answers are often put as questions, conditions or negations, and are meant all the same."""

from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from service.games.reading.outlook import NO_GAME, Outlook
from service.games.reading.sentences.clauses import Clause, Mood, Sentence
from service.games.reading.sentences.cues import ANSWERS, GAME, HEADS, SMALL
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words

_NOT_MEANT = ("past", "wish", "hearsay", "maybe", "later", "remark")
_HANDING = ("give", "get", "need", "outgoing", "incoming", "have", "spare", "trade", "offer", "for", "more", "suggest")


def revive_trades(sentence: Sentence, outlook: Outlook, last: Request | None) -> None:
    """`Anyone want a sheep for a brick?`, `Only if you add a wool.`"""
    words = sentence.words
    if outlook.stage in (DISCARD, GOLD_CHOICE) or outlook.is_open("robber") or words.has(*_NOT_MEANT):
        return
    if words.has("what", "rule") or not (words.has("resource") or (outlook.offers and words.has("number", "more"))):
        return
    is_open = last is not None and last.act == "cards" and len(last.words.values("resource")) == 1
    is_to_people = words.has("anyone", "who", "you", "your", "seat", "incoming", "outgoing", "suggest", "offer")
    is_question = any(clause.mood is Mood.QUESTION for clause in sentence.clauses)
    if is_question and words.has("asks") and not (is_to_people or outlook.offers):
        return
    if words.has("bank", "harbour", "piece", "deck") and is_question and not is_to_people:
        return
    for clause in sentence.clauses:
        own = clause.words
        if not own.has("resource", "number", "more", "anyone") or own.has("piece", "deck", "development", "enough"):
            continue
        is_asked = clause.mood is Mood.QUESTION or (own.has("anyone", "who", "would") and "verb" in own.values("not"))
        is_terms = clause.mood is Mood.CONDITION and (bool(outlook.offers) or _is_bargain(words))
        has_some = clause.mood is Mood.REMARK and own.has("have") and not own.has("he")
        is_stock = has_some and (is_open or (words.has("need", "get", "incoming", "anyone") and not outlook.offers))
        if is_asked and len(sentence.clauses) == 1 and _only_echoes(own, outlook):
            continue
        if (is_asked and (is_to_people or own.has(*_HANDING) or len(own) <= 3)) or is_terms or is_stock:
            if own[0].has("instead") and len(own.having("resource")) == 1:
                clause.mood = Mood.NEGATION
                continue
            if is_asked and own.has("not") and "verb" not in own.values("not"):
                continue
            if is_asked:
                clause.words = Words(token._replace(cues={**token.cues, "asked": ""}) for token in own if token.cues)
                clause.words = Words([*clause.words, *(token for token in own if not token.cues)])
            if is_asked or not own.has("not", "no"):
                clause.mood = Mood.LIVE


def _only_echoes(words: Words, outlook: Outlook) -> bool:
    """`2 wheat??` repeats what an offer asks."""
    asked_for = {resource for offer in outlook.offers for resource, _ in offer.get.items()}
    return not words.without("number", "resource", *SMALL) and set(words.values("resource")) <= asked_for


def _is_bargain(words: Words) -> bool:
    """`I'll give you a sheep if you give me a brick.`"""
    is_addressed = words.has("you", "anyone", "seat", "incoming")
    return (
        is_addressed
        and len(words.values("resource")) > 1
        and words.has(*_HANDING)
        and not words.has("piece", "deck", "card")
    )


def revive_answers(sentence: Sentence, outlook: Outlook) -> None:
    """`I don't accept` declines, and so does `I can't` to an invitation."""
    is_asked = outlook.situation.is_invited or bool(outlook.offers) or outlook.situation.yes is not None
    for clause in sentence.clauses:
        if is_asked and clause.mood is Mood.NEGATION and _is_refusal(clause, outlook):
            kept = clause.words.without("not", "no", "cannot", *ANSWERS, "get", "give", "need", "trade", "play")
            clause.words = Words([clause.words[0].tagged(decline="", negated=""), *kept])
            clause.mood = Mood.LIVE


def _is_refusal(clause: Clause, outlook: Outlook) -> bool:
    words = clause.words
    if len(words) == 1 and words.has("decline"):
        return True
    if (
        words.having("not").unknown
        or words.unknown > 1
        or words.has("yet", "instead", "stop_doing", "decline", "refuse")
        or len(words.having("not", "cannot")) > 1
    ):
        return False
    if outlook.stage == NO_GAME:
        is_bare = not words.without(*SMALL, "not", "cannot", "can", "rather", "make")
        return words.has("join", "accept", "play") or is_bare
    if words.has(*(kind for kind in HEADS if kind not in ("trade", "offer"))):
        return False
    is_handing = words.has("get", "give", "need", "outgoing", "incoming", "trade", "offer", "accept", "spare")
    if words.has("no") and words.has("resource") and not words.has("have"):
        return True
    is_bare = not words.without(*SMALL, "not", "cannot", "rather", "seat", "your", "with", "you", "ordinal", "number")
    return is_handing or is_bare or (words.has("have") and words.has(*GAME))
