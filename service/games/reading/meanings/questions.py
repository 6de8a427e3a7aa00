"""What a question is about."""

from collections.abc import Sequence

from service.games.reading.reading import Question, Topic
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import GAME, SMALL
from service.games.reading.sentences.reply import Reply
from service.games.reading.words.people import SOMEONE
from service.games.reading.words.tokens import Words

_RULES = ("robber", "discard", "gold", "harbour", "trade", "roll")
_SAME_RULE = {"steal": "robber", "seven": "discard", "bank": "trade", "offer": "trade", "ratio": "trade"}


def questions_in(reply: Reply, run: Sequence[Clause]) -> list[tuple[list[Clause], Question]]:
    """Each with its clauses. Beside clauses that are `run`, a question that is not about the game is talk."""
    found = []
    for sentence in reply.sentences:
        idle = [clause for clause in sentence.clauses if clause in reply.sentence_of and clause not in run]
        whole = sentence.words
        is_topic = whole.has("topic") and not whole.without("topic", "show", "please", *SMALL)
        is_told = any(clause.words.has("show") for clause in idle) and whole.has("topic", "what", "rule", "card")
        is_unmarked = not run and _may_be_a_question(whole)
        is_whole = is_topic or is_told or is_unmarked
        if asking := [clause for clause in idle if is_whole or clause.mood is Mood.QUESTION]:
            words = Words(token for clause in asking for token in clause.words)
            question = _question_in(words)
            if not run or (question.topic != Topic.OTHER and words.has(*GAME, "topic", "rule")):
                found.append((asking, question))
    return found


def _may_be_a_question(words: Words) -> bool:
    """With no question mark, and in a word order that no rule knows."""
    is_asking = (words.has("what") and words.has("topic", "rule")) or (words[0].has("what") and words.has(*GAME))
    is_asking |= words[0].has("topic") and not words.unknown and not words.has(*GAME)
    return is_asking and not words.has("past", "remark")


def _question_in(words: Words) -> Question:
    seat = next((seat for seat in words.values("seat") if seat != SOMEONE), None)
    topics, pieces = words.values("topic"), words.values("piece")
    is_card = words.has("deck", "card", "development")
    if "prices" in topics or (words.has("need") and (pieces or is_card) and not words.has("rule")):
        return Question(Topic.PRICES, subject=next(iter(pieces), "card" if is_card else None))
    if words.has("development"):
        return Question(Topic.CARD, subject=words.values("development")[0])
    if words.has("rule") and (subject := next(filter(None, words.values("rule")), None)):
        return Question(Topic.RULE, subject=subject)
    if "deadline" in topics:
        return Question(Topic.DEADLINE, seat)
    if "score" in topics or "points" in topics:
        if "winning" in topics or (words.has("need", "to", "until") and not seat):
            return Question(Topic.RULE, subject="winning")
        return Question(Topic.POINTS, seat) if seat else Question(Topic.SCORE)
    if "winning" in topics:
        return Question(Topic.SCORE) if words.has("who") else Question(Topic.RULE, subject="winning")
    if "turn" in topics or (words.has("turn", "end", "play") and words.has("who")):
        return Question(Topic.TURN)
    if "amount" in topics and pieces and not words.has("have", "can"):
        return Question(Topic.PRICES, subject=pieces[0])
    return _about_cards(words, seat) or _about_rules(words)


def _about_cards(words: Words, seat: str | None) -> Question | None:
    topics = words.values("topic")
    is_held = "hand" in topics or (words.has("have", "my", "owner") and not words.has("discard", "piece", "can"))
    if is_held and (seat or words.has("who", "anyone")):
        return Question(Topic.CARDS, seat)
    if is_held and (words.has("card", "deck", "resource") or "hand" in topics or not words.unknown):
        return Question(Topic.HAND)
    if words.has("deck"):
        return Question(Topic.PRICES, subject="card") if "amount" in topics else Question(Topic.CARD)
    return None


def _about_rules(words: Words) -> Question:
    kinds = [_SAME_RULE.get(kind, kind) for token in words for kind in token.cues]
    subject = next((kind for kind in _RULES if kind in kinds), None) or next(iter(words.values("piece")), None)
    if subject or words.has("word"):
        return Question(Topic.RULE, subject=subject or words.values("word")[0])
    if words.has("card"):
        return Question(Topic.CARD)
    if "options" in words.values("topic") or (words.has("can", "asks", "what") and words.has("build", "make", "buy")):
        return Question(Topic.OPTIONS)
    if words.has("turn") and not words.unknown:
        return Question(Topic.TURN)
    return Question(Topic.RULE if words.has("rule") else Topic.OTHER)
