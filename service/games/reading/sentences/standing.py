"""Recognising sentences about later turns: standing orders, plans and days away."""

from itertools import pairwise

from service.games.reading.outlook import WAITING, Outlook
from service.games.reading.sentences.clauses import Mood, Sentence
from service.games.reading.sentences.cues import HEADS, SMALL

_NOT_MEANT = ("past", "wish", "hearsay", "maybe", "he")


def is_standing_order(sentence: Sentence, outlook: Outlook) -> bool:
    words = sentence.words
    if words.has(*_NOT_MEANT, "place", "piece", "command", "deck") or _is_question(sentence):
        return False
    if outlook.offers and words.has("resource") and not words.has("auto", "standing", "always"):
        return False
    is_trade = len(words.values("resource")) > 1 and not words.has("gold", "discard", "seven")
    if is_trade:
        return words.has("auto", "standing") or (words.has("always", "whenever") and outlook.stage == WAITING)
    if not words.has("roll", "discard", "seven", "gold", "end", "done", "skip"):
        return False
    if words.has("auto", "standing") or (words.has("on", "off") and outlook.stage == WAITING and not words.has("seat")):
        return True
    is_for_me = words.has("forme", "please", "myself") or (words.has("gold", "seven") and words.has("resource"))
    if words.has("always", "whenever"):
        return is_for_me or (outlook.stage == WAITING and words.has("skip", "end", "my", "gold", "discard", "plan"))
    if outlook.stage != WAITING or words.has("seat"):
        return False
    is_switched_off = words.has("stop_doing", "not", "off") and words.has("forme", "myself", "my")
    is_wanted_back = words.has("myself") and words.has("get", "need", "would", "rather", "more")
    is_conditional = words.has("if", "plan") and (is_for_me or words.has("skip", "end", "gold"))
    return is_switched_off or is_wanted_back or is_conditional or (words.has("gold") and words.has("get", "choose"))


def is_absence(sentence: Sentence) -> bool:
    words = sentence.words
    if words.has(*_NOT_MEANT, "tense") or _is_question(sentence):
        return False
    has_day = words.has("date", "month", "weekday", "span") or len(words.having("number")) > 1
    has_day |= words.has("until", "return") and words.has("number", "ordinal", "tomorrow")
    is_another = any(
        verb.has("is") and (who.has("seat", "he", "other") or not who.cues) for who, verb in pairwise(words[:4])
    )
    if is_another or words.has("resource", "harbour", "bank"):
        return False
    if words.has("away", "return") or (
        words.has("until")
        and (words.has("month", "date") or (words.has("i") and len(words.having("number")) > 1))
        and not words.has(*HEADS[1:])
    ):
        return has_day
    return words.has("until") and has_day and words.has("not", "cannot") and not words.has(*HEADS, "resource")


def _is_question(sentence: Sentence) -> bool:
    return any(
        clause.mood is Mood.QUESTION and clause.words.has("asks", "what", "who") and not clause.words.has("request")
        for clause in sentence.clauses
    )


def take_plan_clauses(sentence: Sentence, outlook: Outlook) -> bool:
    """Whether the sentence plans its moves. If so, `as soon as I can pay` is no condition that holds them back."""
    words = sentence.words
    is_when = outlook.stage == WAITING and words.has("if", "whenever") and words.has("turn", "afford", "enough", "can")
    if (
        words.has("letter", "option")
        or not (words.has("plan") or is_when)
        or words.has(*_NOT_MEANT)
        or _is_question(sentence)
    ):
        return False
    if outlook.stage != WAITING and "firm" not in words.values("plan"):
        for clause in sentence.clauses:
            clause.mood = Mood.REMARK if clause.words.has("plan") else clause.mood
        return False
    for clause in sentence.clauses:
        has_move = clause.words.has("piece", "upgrade", "deck", "card", "development", "bank", "place")
        is_time = clause.words.has("plan", "if", "whenever", "afford", "enough")
        if is_time and not (has_move and not clause.words.has("enough", "have")):
            clause.mood = Mood.CONDITION if clause.words.without(*SMALL).has("seat") else Mood.COURTESY
        elif clause.mood is Mood.CONDITION and not words.has("seat"):
            clause.mood = Mood.NEGATION if clause.words.has("not", "no") else Mood.LIVE
        elif clause.mood is Mood.REMARK and "firm" in clause.words.values("plan") and not clause.words.has("remark"):
            clause.mood = Mood.LIVE
    return True
