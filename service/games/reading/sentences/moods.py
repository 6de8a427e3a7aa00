"""Whether a clause asks for something to be done, or is a question, a negation, a wish or talk."""

from itertools import dropwhile

from service.games.reading.sentences.clauses import Clause, Mood, Sentence
from service.games.reading.sentences.cues import ANSWERS, COURTESY, GAME, HEADS, LANDMARKS, SMALL, VERBS
from service.games.reading.words.tokens import Token, Words

_DOING = (*VERBS, "roll", "end", "done", *ANSWERS)
_BEFORE_A_QUESTION = ("plain", "chat", "sorry", "please", "seat", "at", "with", "to", "from", "for")
_LASTS_THE_SENTENCE = ("wish", "hearsay", "maybe")


def set_moods(sentence: Sentence) -> None:
    before: Clause | None = None
    lasting: Mood | None = None
    for clause in sentence.clauses:
        own = _own_mood(clause.words)
        is_mine = lasting is Mood.REMARK and clause.words.has("i", "choose", "get") and clause.words.has("letter")
        if clause.joint in ("but", "so") or clause.words.has("now", "correction", "rather") or is_mine:
            lasting = None
        elif own is Mood.LIVE and before and _continues(clause, before):
            own = before.mood
        if own is Mood.LIVE and before and before.mood is Mood.PAST and _is_imagined(clause):
            own = Mood.MAYBE
        if (
            own is Mood.MAYBE
            and clause.joint == "or"
            and before
            and before.mood is Mood.LIVE
            and clause.words.has(*GAME)
        ):
            own, clause.words = Mood.LIVE, clause.words.without("maybe") or clause.words
        clause.mood = lasting if lasting and own is Mood.LIVE else own
        if clause.words.has(*_LASTS_THE_SENTENCE) and own in (Mood.MAYBE, Mood.REMARK):
            lasting = own
        before = clause
    if any(clause.mood is Mood.CONDITION for clause in sentence.clauses):
        _replace_moods(sentence.clauses, Mood.CONDITION, Mood.LIVE)
    _mark_question(sentence)


def _own_mood(words: Words) -> Mood:
    if not words.without(*SMALL, "seat", "you", "your", "anyone", "all", "both", "for", "to", "from", "with"):
        is_courtesy = (words.has(*COURTESY) and not (words.has("please") and words.has("both"))) or not words.has(
            "seat", "anyone", "both", "all"
        )
        return Mood.COURTESY if is_courtesy else Mood.LIVE
    if words.has("past") or (words.has("tense") and not words.has("would", "if", "wish", "please")):
        return Mood.PAST
    is_about_another = words.has("he") and not (words.has("can", "if") and words.has("steal", "incoming", "give"))
    if is_about_another or words.has("wish", "hearsay", "remark", "later") or (words.has("keep") and words.has("your")):
        return Mood.REMARK
    if words.has("maybe"):
        return Mood.MAYBE
    if words.has("if", "whenever"):
        return Mood.CONDITION
    is_relative = words[0].has("relative") and words.has("piece") and len(words.having(*LANDMARKS)) < 2
    if words.has("because") or is_relative:
        return Mood.REASON
    if words.has("nothing") and words.has("turn") and not words.without("nothing", "turn", *SMALL):
        return Mood.LIVE  # "nothing this turn" ends it
    if is_negated(words) or (
        words[0].has("instead") and words.has(*GAME, "seat") and len(words.values("resource")) < 2
    ):
        return Mood.NEGATION
    return Mood.REMARK if _only_describes(words) else Mood.LIVE


def is_negated(words: Words) -> bool:
    """`no city` is a negation, while `no` and `no to blue` are answers."""
    if words.has("no") and not words.has(*GAME, *VERBS, "ordinal"):
        return bool(words.without("no").has("not"))
    if words.has("letter") and words.has("neither", "decline"):
        return True
    if words.without("end", "done").has("decline") and words.has("end", "done", "piece", "deck", "roll", "development"):
        return True
    if words.has("skip") and words.has("piece", "card", "deck", "development"):
        return True
    return words.has("not", "no", "nothing", "cannot", "stop_doing")


def _only_describes(words: Words) -> bool:
    """`nice road`, `I have enough wool`."""
    if words[0].has("thanks") and Words(words[1:2]).has("for"):
        return True
    if words.has("keep") and words.has("development", "deck", "card") and not words.has("resource", "rest", "each"):
        return True
    if words.has(*_DOING, "place", "letter", "option", "ordinal", "please", "command"):
        return words.has("enough") and not words.has("end", "done")
    if words.has("have") and words.has("anyone", "you", "who", "spare", "for", "outgoing"):
        return False
    is_placed = words.has("at", "to", "toward", "between") and words.has(
        "place", "number", "resource", "gold", "terrain"
    )
    has_thing = words.has(*HEADS, "resource") and not words.has("offer", "trade")
    return words.has("enough") or (
        has_thing and words.has("is", "have", "good") and not (is_placed or words.has("would"))
    )


def _is_imagined(clause: Clause) -> bool:
    """`Had I rolled an 8, I would buy a card.`"""
    return clause.joint in ("", "pause") and clause.words.has("would") and not clause.words.has("get", "please", "give")


def _continues(clause: Clause, before: Clause) -> bool:
    """Whether it shares the mood of the clause before it: `I lost 2 wood and 2 sheep`."""
    if before.mood in (Mood.LIVE, Mood.COURTESY) or clause.joint == "then":
        return False
    if clause.joint == "or":
        return True
    if clause.words.has("end", "done", "only", "please", "place", "letter", *ANSWERS) or before.words.has("nothing"):
        return False
    if clause.joint == "":
        return not clause.words.has("i") and not (before.mood is Mood.NEGATION and clause.words.has(*_DOING))
    return clause.joint == "and" and not clause.words.has(*_DOING, "i")


def _mark_question(sentence: Sentence) -> None:
    clauses = [clause for clause in sentence.clauses if clause.mood is not Mood.COURTESY]
    for at, clause in enumerate(clauses):
        opener = next(
            (token for token in clause.words if token.has("what") or not token.has(*_BEFORE_A_QUESTION)), None
        )
        opens = opener is not None and (opener.has("what", "who", "asks", "request") or _is_whole_question(opener))
        is_first = not any(each.words.has(*GAME) for each in clauses[:at])
        if sentence.has_question_mark and (opens or clause.words.has("what")):
            if at and not is_first and opener is not None and opener.has("relative"):
                continue
        elif (
            not (opens and opener is not None and (_is_opening(clauses[:at]) or not opener.has("relative")))
            or clause.words.has("remark", "good")
            or (opener.has("asks", "if") and not _is_opening(clauses[:at]))
        ):
            continue
        elif not sentence.has_question_mark and opener.has("at") and len(clauses) > at + 1:
            continue  # "where my road ends, I build"
        if not _is_polite_request(Words(token for each in clauses[at:] for token in each.words)):
            _replace_moods(_asked(clauses[at:], is_marked=sentence.has_question_mark), Mood.QUESTION, *Mood)
        return
    if sentence.has_question_mark and not _is_polite_request(sentence.words):
        is_tag = len(clauses) > 1 and not clauses[-1].words.has(*GAME, "number")
        has_trade = len(sentence.words.values("resource")) > 1
        if has_trade:  # what comes before it is not asked
            clauses = list(dropwhile(lambda each: not each.words.has("resource", "anyone", "seat"), clauses))
        _replace_moods(clauses[-1:] if is_tag and not has_trade else clauses, Mood.QUESTION, *Mood)


def _asked(clauses: list[Clause], *, is_marked: bool) -> list[Clause]:
    """With no question mark, a question ends where a new clause begins after a comma."""
    for at, clause in enumerate(clauses):
        if at and not is_marked and clause.joint in ("pause", "so", "then") and clause.words.has(*HEADS, *VERBS):
            return clauses[:at]
    return clauses


def _is_opening(before: list[Clause]) -> bool:
    return not any(clause.words.without(*SMALL, *ANSWERS, "maybe", "correction", "show") for clause in before)


def _is_whole_question(token: Token) -> bool:
    return token.cues.get("topic") in ("turn", "options")


def _is_polite_request(words: Words) -> bool:
    """`Could you build me a city?`"""
    if (
        (
            (set(words.values("command")) & {"board", "orders"} and not words.has("can"))
            or (words.has("command") and words.has("show", "move"))
        )
        and not words.has("rule")
        and words.unknown <= 1
    ):
        return True
    if words.without("at").has("what", "who", "show") and not words.has("command"):
        return False
    is_for_me = words.has("please", "me", "my", "forme", "command", *LANDMARKS) or len(words) <= 5
    is_polite = (words.has("request") and is_for_me) or (words.has("please") and words.has(*_DOING, "place", "command"))
    return is_polite and words.unknown <= (1 if words.has("please", "place", "me", "my") else 0)


def _replace_moods(clauses: list[Clause], new: Mood, *old: Mood) -> None:
    for clause in clauses:
        if clause.mood in old:
            clause.mood = new
