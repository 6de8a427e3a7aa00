"""A reply that asks for nothing outright may still hint at a move, which is then offered as a choice."""

from dataclasses import replace

from rules.actions.turns import AFTER_ROLL
from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import GAME, SMALL
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import MOVES, Request
from service.games.reading.words.tokens import Words

_SHORT_REPLY = 5  # words


def worth_asking(grouping: Grouping) -> list[Request]:
    """With nothing else in the reply, a move that is only asked or hinted at is offered as a choice."""
    outlook = grouping.outlook
    found = []
    for request in grouping.idle:
        words, mood = request.words, request.clauses[0].mood
        whole = request.sentences[0].words
        if mood is Mood.QUESTION and request.act in (*MOVES, "pick", "command", DETAIL):
            if not whole.has("what", "who", "rule", "topic") and whole.unknown <= 1 and words.has(*GAME):
                found.append(request)
        elif (
            mood is Mood.NEGATION
            and outlook.stage == AFTER_ROLL
            and words.has("nothing")
            and not whole.has(*GAME, "yet", "please")
        ):
            found.append(replace(request, act="end"))
        elif (mood is Mood.CONDITION and request.act in MOVES and _is_empty_condition(request)) or (
            mood is Mood.MAYBE and request.act in ("pick", DETAIL) and whole.unknown == 0 and words.has(*GAME)
        ):
            found.append(request)
    is_quiet = all(each.clauses[0].mood in (Mood.LIVE, Mood.COURTESY) for each in grouping.idle)
    praise = [each for each in grouping.idle if each.words.has("good") and not each.words.has(*GAME)]
    if not found and is_quiet and praise and (outlook.offers or outlook.situation.is_invited):
        found = [replace(praise[0], act="answer")]
    negated = [each for each in grouping.idle if each.clauses[0].mood is Mood.NEGATION and each.words.has("letter")]
    if not found and negated and not any(each.clauses[0].mood is Mood.MAYBE for each in grouping.idle):
        barred = Words([negated[0].words[0].tagged(**{"except": ""}), *negated[0].words.having("letter")])
        found = [replace(negated[0], act="pick", clauses=[Clause(barred, "start")])]
    if (
        not found
        and is_quiet
        and (unknown := [each for each in grouping.idle if each.words.without(*SMALL, "seat", "you", "your", "for")])
    ):
        is_short = (
            not any(each.words.has("you", "me") for each in unknown)
            and sum(len(each.words) for each in grouping.idle) <= _SHORT_REPLY
            and not grouping.requests
        )
        if outlook.situation.is_invited or (is_short and (outlook.offers or outlook.is_open("roll"))):
            found = [replace(unknown[0], act="answer")]
    if len(found) > 1 and all(each.act == "pick" or each.clauses[0].joint == "or" for each in found[1:]):
        found = [replace(found[0], clauses=[clause for each in found for clause in each.clauses])]
    for request in found:
        request.doubt()
    return found


def _is_empty_condition(request: Request) -> bool:
    """A condition that says nothing about the game is more likely a courtesy, or a comparison."""
    conditions = [clause.words for clause in request.sentences[0].clauses if clause.words.has("if")]
    is_idle = not any(words.has(*GAME, "seat", "number", "he", "would", "have", "anyone") for words in conditions)
    return is_idle and not request.words.unknown and not request.words.has("would", "if")
