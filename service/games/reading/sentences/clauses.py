"""Splitting a line into sentences, and a sentence into clauses that each hold one thing at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from service.games.reading.sentences.cues import ANSWERS, GAME, LANDMARKS, PREPOSITIONS, SMALL, VERBS
from service.games.reading.words.tokens import Token, Words

_JOINTS = ("or", "but", "so", "then", "and", "pause")  # the first that stands between two clauses names their joint
_OPENERS = ("if", "because", "before", "after", "except", "instead", "correction", "rather", "whenever")
_BEFORE_A_NOUN = ("plain", "the", "article", "my", "your", "this", "more", "good", "owner", "ordinal", "same", "free")
_BEFORE_A_HEAD = (*VERBS, *_BEFORE_A_NOUN, "i", "me", "would", "not", "no", "with", "only", "also", "now", "both")
_MOST_PIECES = 3


class Mood(Enum):
    LIVE = auto()  # it may ask for something to be done
    QUESTION = auto()
    NEGATION = auto()
    CONDITION = auto()
    MAYBE = auto()
    PAST = auto()
    REASON = auto()
    REMARK = auto()  # a wish, hearsay, praise, or something for another day
    COURTESY = auto()


@dataclass(eq=False)
class Clause:
    words: Words
    joint: str  # "start" of a sentence, one of `_JOINTS`, or "" if nothing parts it from the one before
    mood: Mood = Mood.LIVE


@dataclass
class Sentence:
    clauses: list[Clause]
    has_question_mark: bool
    start: int
    end: int

    @property
    def words(self) -> Words:
        return Words(token for clause in self.clauses for token in clause.words)


def sentences_of(tokens: Words) -> Iterator[Sentence]:
    start = 0
    for at, token in enumerate(tokens):
        is_stop = token.has("stop") and not _is_dot_of_a_number(tokens, at)
        if is_stop or at + 1 == len(tokens):
            words = Words(
                tokens[each] for each in range(start, at + 1) if not _is_colon_of_a_count(tokens, each)
            ).without("stop")
            if clauses := list(_clauses_of(words)):
                yield Sentence(clauses, token.cues.get("stop") == "?", tokens[start].start, token.end)
            start = at + 1


def _is_colon_of_a_count(tokens: Words, at: int) -> bool:
    """As in `wheat: 2`."""
    is_between = 0 < at < len(tokens) - 1 and tokens[at - 1].has("resource") and tokens[at + 1].has("number")
    return is_between and tokens[at].typed == ":"


def _is_dot_of_a_number(tokens: Words, at: int) -> bool:
    """As in `3. Januar`, `3. 1.` and `den 2. Vorschlag`."""
    if 0 < at < len(tokens) - 1 and len(tokens[at - 1].word) <= 2 and tokens[at - 1].has("and", "between", "plain"):
        return tokens[at].typed == "." and not tokens[at + 1].typed.istitle()  # an abbreviation
    if not 0 < at < len(tokens) - 1 or tokens[at].typed != "." or not tokens[at - 1].has("number", "month", "piece"):
        return False
    following = tokens[at + 1]
    if tokens[at - 1].has("piece"):
        return len(tokens[at - 1].word) <= 3  # an abbreviation
    is_date = at > 2 and tokens[at - 3].has("number")
    return following.has("month", "number", "option", "offer") or (is_date and not following.typed.istitle())


def _clauses_of(words: Words) -> Iterator[Clause]:
    joints, current = ["start"], list[Token]()
    for at, token in enumerate([*words, None]):
        is_joint = token is None or (token.has(*_JOINTS) and not token.has("letter"))
        if current and (is_joint or _opens_a_clause(words, at, current)):
            joint = next((each for each in ("start", *_JOINTS) if each in joints), "")
            for number, part in enumerate(_split_at_heads(current)):
                yield Clause(Words(part), "" if number else joint)
            joints, current = [], []
        if token is not None:
            if is_joint:
                joints += token.cues
            else:
                current.append(token)


def _opens_a_clause(words: Words, at: int, current: Sequence[Token]) -> bool:
    token, last = words[at], current[-1]
    if token.has(*_OPENERS, "hint"):
        return not last.has("i", "would", "only", "all", "not") or token.has("if", "except", "because")
    if token.has("what") and len(current) == 1 and last.has("maybe", "correction"):
        return True
    if token.has("remark") and last.has("end", "done"):
        return True
    if (
        last.has(*ANSWERS)
        and Words(words[at : at + 1 + token.has("plain")]).has("number", "seat")
        and Words(current[:2]).has("number", "seat")
        and not current[0].has(*ANSWERS)
    ):
        return True  # "1 yes 2 no"
    if token.has("yes", "no") and last.has("number", "seat") and current[0].has("yes", "no", "accept", "decline"):
        return True
    if token.has("i") and Words(current[-8:]).has("letter") and Words(words[at : at + 5]).has("letter"):
        return True
    if token.has("only"):
        return Words(current[-6:]).has("not", "no", "nothing")  # "no city just a card"
    if token.has("not") and not token.has("no") and not token.cues["not"]:  # "on the 6 not the 8"
        return last.has(*LANDMARKS, "seat", "letter") and Words(words[at + 1 : at + 4]).has(
            *LANDMARKS, "seat", "letter"
        )
    is_answer = len(current) == 1 and last.has("yes", "ok", "sorry", "thanks", "greeting", "chat")
    return is_answer and not token.has("seat", "to", "for", "both", "number", *ANSWERS)


def is_landmark(words: Sequence[Token], at: int) -> bool:
    """Whether a piece only says where, or what for: `at the end of my road`."""
    marks: tuple[str, ...] = ("my", "your", "owner", "seat", *PREPOSITIONS)
    for token in reversed(words[max(0, at - 6) : at]):
        if token.has(*marks):
            return True
        if token.has("pronoun") or token.cues.keys() == {"same"}:
            break
        if token.has("number", "resource", "terrain", "coast"):  # "from the 6 wood settlement"
            marks = ("from", "toward", "your", "owner")
        elif not token.has(*_BEFORE_A_NOUN):
            break
    return False


def _split_at_heads(words: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """`city b4.4 dev done` is three clauses."""
    start, head, head_at = 0, None, 0
    for at in range(len(words)):
        found = _head_at(words, at, head)
        if found is None:
            continue
        is_addition = head is None and _is_added_to_a_place(words, at)
        if is_addition or (head is not None and not _belong_together(head, found, words, head_at, at)):
            cut = _start_of_phrase(words, at, head_at)
            yield words[start:cut]
            start, head = cut, None
        if head is None or head in ("card", "settlement", "roll"):
            head = found
        head_at = at
    yield words[start:]


def _is_added_to_a_place(words: Sequence[Token], at: int) -> bool:
    """`start at B4.4 with a ship`."""
    is_route = words[at].cues.get("piece") in ("road", "ship")
    return (
        is_route
        and Words(words[max(0, at - 2) : at]).has("with")
        and Words(words[max(0, at - 12) : at]).has(*LANDMARKS)
    )


def _head_at(words: Sequence[Token], at: int, head: str | None) -> str | None:
    token = words[at]
    if token.has("piece"):
        return None if head and is_landmark(words, at) else token.cues["piece"]
    if token.has("for") and head is None and Words(words[max(0, at - 2) : at]).has("resource"):
        return "trade" if Words(words[at + 1 : at + 4]).has("resource") else None
    if token.has("end") and at and words[at - 1].has("piece") and is_landmark(words, at - 1):
        return None  # "where my road ends"
    if token.has("development"):
        return None if head == "card" and Words(words[max(0, at - 6) : at]).has("buy") else "development"
    kinds = {"upgrade": "city", "deck": "card", "done": "end", "bank": "trade", "offer": "trade", "steal": "robber"}
    for kind in ("end", "done", "upgrade", "deck", "card", "roll", "robber", "steal", "trade", "bank", "offer"):
        if token.has(kind):
            return kinds.get(kind, kind)
    return None


def _belong_together(first: str, second: str, words: Sequence[Token], first_at: int, at: int) -> bool:
    near = Words(words[max(0, first_at - 6) : at + 6])
    if first == second:
        if words[first_at].has("sail"):
            return True
        is_another = words[at].has("piece") and words[first_at].has("piece")
        return not is_another and not (words[at].has("deck") and words[first_at].has("deck"))
    if {first, second} == {"settlement", "city"}:
        return near.has("upgrade", "make") or is_landmark(words, first_at)
    if first == "roll" and words[at].has("piece"):  # "throw me a road"
        return at > first_at + 1 and not Words(words[first_at + 1 : at]).without("me", *_BEFORE_A_NOUN)
    if second == "card" and first != "development" and is_landmark(words, at) and not near.has("buy"):
        return True
    if "card" in (first, second) and not near.has("buy"):
        is_loose = not near.has("deck") and bool({first, second} & {"robber", "trade"})
        return is_loose or near.has("free") or "development" in (first, second)
    return False


def _start_of_phrase(words: Sequence[Token], at: int, earliest: int) -> int:
    while at - 1 > earliest:
        token = words[at - 1]
        is_count = token.has("number") and int(token.cues["number"]) <= _MOST_PIECES
        if not token.has(*_BEFORE_A_HEAD) and not (is_count and not is_landmark(words, at - 1)):
            break
        if token.has(*GAME) and not token.has(*SMALL, *VERBS):
            break
        at -= 1
    return at
