"""Words that look like talk, but may be a move. To drop one beside a move that runs is the worst fault."""

from dataclasses import replace

from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.board.board import NUMBERS
from service.games.reading.outlook import WAITING, Outlook
from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import COURTESY, GAME, HEADS, LANDMARKS, SMALL, VERBS
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import MOVES, Request, ends_the_turn
from service.games.reading.words.tokens import Words


def possibly_meant(talk: list[Request], grouping: Grouping, meant: list[Request]) -> list[Request]:
    """What looks like talk, but would be a dropped move if it were not."""
    found = [request for request in talk if _may_be_a_move(request, grouping.outlook)]
    if grouping.outlook.stage == AFTER_ROLL and not any(map(ends_the_turn, meant)):
        found += [replace(each, act="end") for each in talk if _may_name_the_next_player(each)][:1]
    if grouping.outlook.offers:  # a name beside a move may answer that player's offer
        answered = {seat for each in meant for seat in each.words.values("seat")}
        named = [each for each in talk if each.words.unknown and set(each.words.values("seat")) - answered]
        found += [replace(each, act="answer") for each in named if each.act in (DETAIL, "answer")]
    found += _trailing(talk, meant, grouping)
    for request, place in zip(grouping.idle, grouping.places, strict=True):
        if _may_be_meant(request, grouping, meant):
            found.append(request)
        elif place and _may_end_the_turn(request, grouping, meant):
            found.append(replace(request, act="end"))
    for request in found:
        request.doubt(may_be_talk=True)
    return found


def _trailing(talk: list[Request], meant: list[Request], grouping: Grouping) -> list[Request]:
    """A few words that close a sentence of moves may be one more of the last, or the end of the turn."""
    last = meant[-1]
    closing = last.sentences[-1].clauses[-1]
    is_idle = closing.mood is Mood.LIVE and any(each.clauses[-1] is closing for each in [*talk, *grouping.idle])
    if grouping.outlook.stage != AFTER_ROLL or not is_idle or len(closing.words) > 3 or closing.words.has(*COURTESY):
        return []
    if closing.words.has("number", "more") and last.act in ("buy", "build"):
        again = Words([*last.words.having("piece", "card", "deck", "buy"), closing.words[0].tagged(more="")])
        return [replace(last, clauses=[Clause(again, "and")])]
    is_said = any(map(ends_the_turn, meant)) or closing.words.has("my", "your", "request", "pronoun")
    return [] if is_said else [Request("end", [closing], last.sentences[-1:])]


def _may_name_the_next_player(request: Request) -> bool:
    is_next_step = request.clauses[0].joint in ("then", "and") or request.words.has("now", "play", "can", "to")
    return request.act == DETAIL and request.words.has("seat") and is_next_step and not request.words.has(*COURTESY)


def _may_be_a_move(request: Request, outlook: Outlook) -> bool:
    words = request.words
    if request.act == "end":
        return outlook.stage == AFTER_ROLL
    if request.act == "roll":
        return outlook.stage != AFTER_ROLL and outlook.stage != WAITING
    if words[0].has("number") and any(not token.cues and token.typed.istitle() for token in words[1:2]):
        return False  # an address
    if request.act == "cards" and not words.has("resource", "number", "bank"):
        return False
    if request.act in ("build", "buy", "play", "figure", "cards"):
        return request.is_firm or words.unknown <= 2 or words.has("number")
    is_about_the_game = words.has(*GAME) or all(int(number) in NUMBERS for number in words.values("number"))
    details = len(words.having(*LANDMARKS, "seat"))
    return request.act == DETAIL and is_about_the_game and words.has(*LANDMARKS) and details >= max(2, words.unknown)


def _may_be_meant(request: Request, grouping: Grouping, meant: list[Request]) -> bool:
    words, mood = request.words, request.clauses[0].mood
    if request.act not in (*MOVES, DETAIL) or not words.has(*GAME):
        return False
    if any(token in each.words for each in meant for token in words.having("piece", "deck")):
        return False  # a later clause has taken it up
    if words[0].has("before"):
        return request.act != "roll" and not any(each.act == request.act for each in meant)
    if mood in (Mood.MAYBE, Mood.CONDITION):
        return request.act == "figure" or (request.act != DETAIL and not words.has("seat", "you", "seven"))
    if mood is Mood.QUESTION:
        is_bare = not words.has(*LANDMARKS, "piece", "deck", "card", "end", "done")
        return not request.sentences[0].words.has("what", "who", "rule") and words.unknown <= 1 and not is_bare
    if mood is Mood.NEGATION:
        return words.has("no") and words[0].has("no") and words.has(*VERBS, "place") and not words.has("not", "have")
    if words.has("place") and not words.has("seat", "your", "you"):
        return True
    if grouping.outlook.stage != AFTER_ROLL or words.has(
        "seat", "your", "you", "he", "later", "wish", "hearsay", "plan"
    ):
        return False
    if mood is Mood.PAST:
        return not words.has("past", "not") and (request.act in ("build", "buy", "end") or words.has("bank"))
    if mood is Mood.REASON:
        is_after_trade = any(each.words.has("bank", "ratio", "trade") for each in meant)
        return (
            request.act in ("build", "buy") and request.is_firm and is_after_trade and meant[-1].act in ("cards", "end")
        )
    if request.act == "end" and not any(map(ends_the_turn, meant)) and mood is Mood.REMARK:
        return True
    is_new = not any(each.act == request.act for each in meant)
    return request.act in ("build", "buy", "end") and (request.is_firm or (is_new and not words.has("remark", "not")))


def _may_end_the_turn(request: Request, grouping: Grouping, meant: list[Request]) -> bool:
    """Words that we do not know, where the end of a turn usually stands."""
    clause, words = request.clauses[0], request.words
    if grouping.outlook.stage not in (AFTER_ROLL, BEFORE_ROLL) or any(ends_the_turn(each) for each in meant):
        return False
    if grouping.outlook.stage == BEFORE_ROLL or any(each.words.has("end", "done") for each in grouping.idle):
        return False
    if clause.mood is Mood.NEGATION:
        return words.has("nothing", "more", "cannot") and not words.has(*HEADS, "resource")
    if clause.mood is Mood.COURTESY:
        return words.has("you", "all") and not words.has(*COURTESY)
    if words.has("remark"):
        return False
    if words.has("turn", "next", "enough") and clause.mood in (Mood.LIVE, Mood.REMARK, Mood.PAST):
        return not words.has("plan", "later", "past", "wish")
    is_next_step = clause.joint in ("and", "then") and any(request.sentences[0] in each.sentences for each in meant)
    is_short = len(words) <= 4 and not words.has(*COURTESY, *VERBS, "good", "your")
    if is_short and clause.mood in (Mood.LIVE, Mood.QUESTION) and (is_next_step or words.has("can", "request", "go")):
        return bool(words.without(*SMALL))
    if clause.mood is not Mood.LIVE or words.has(*COURTESY, "good", "my", "your", *VERBS) or not words.unknown:
        return False
    if any(request.sentences[0] in each.sentences for each in meant):
        return (clause.joint in ("and", "then") and len(words) <= 5) or len(words) == 1
    return len(request.sentences[0].words) <= 3 and not words[0].typed.istitle()
