"""What holds whatever the weights say."""

from rules import Action
from service.games.reading.meanings.meaning import Meaning
from service.games.reading.outlook import Option
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import ANSWERS, GAME, VERBS
from service.games.reading.sentences.reply import Reply

_ANSWERS = ("accept", "decline", "join", "no")
_SAID_ONCE = (*_ANSWERS, "end", "roll", "undo", "help", "board", "orders", "away", "language", "auto", "offer", "post")
_SPENDING = ("build", "buy", "play", "figure", "gold")
_REFUSING = ("decline", "refuse", "skip")
_WHEN = ("plan", "if", "whenever", "afford", "next", "turn", "later", "can", "enough", "auto", "firstly")


def may_stand_beside_commands(clause: Clause) -> bool:
    """So that no header or signature, in whatever language, holds up strict commands."""
    return clause.words.has(*GAME, *ANSWERS, *VERBS, "seat", "turn", "away", "auto")


def must_be_read(reply: Reply, at: int) -> bool:
    """A named place, or a move in words that we all know, is never passed over while other moves run."""
    words, mood = reply.clauses[at].words, reply.clauses[at].mood
    is_named = mood is Mood.LIVE and any("." in place for place in words.values("place"))
    is_an_end = mood in (Mood.LIVE, Mood.PAST) and words.has("end", "done") and not words.unknown
    is_a_purchase = words.has("build", "buy", "upgrade") and words.has("piece", "deck", "card") and not words.unknown
    is_taken_back = any(each.words.has("correction", "no", "not", "sorry") for each in reply.clauses[at + 1 : at + 3])
    return (is_named or is_an_end or (is_a_purchase and mood is Mood.LIVE)) and not is_taken_back


def must_be_asked(reply: Reply, start: int, end: int, act: str, meaning: Meaning) -> bool:
    """Whether the request in these clauses may only be offered as a choice."""
    clauses = reply.clauses[start:end]
    if act != "answer" and any(each.joint == "or" and each.words.has(*GAME) for each in reply.clauses[start : end + 1]):
        return True
    if act in _SPENDING and all(each.mood in (Mood.MAYBE, Mood.NEGATION) for each in clauses):
        return True
    if act in (*_SPENDING, "trade") and any(each.words.has(*_REFUSING) and each.words.has(*GAME) for each in clauses):
        return True
    if act == "end":
        return clauses[0].mood is Mood.MAYBE
    # Whoever does not say when may think that it is their turn.
    return "plan" in meaning.roles and not any(each.words.has(*_WHEN) for each in reply.clauses)


def without_repeats(option: Option, done: Option, act: str) -> Option:
    """`Yes, count me in` joins once."""
    if act == "pick" and set(option) <= set(done):
        return ()
    return tuple(action for action in option if not (action in done and _is_said_once(action)))


def _is_said_once(action: Action) -> bool:
    return action.type.startswith(("play_", *_SAID_ONCE)) or bool(action.places)


def contradicts(option: Option, done: Option) -> bool:
    settled = {_matter(action): action for action in done if _matter(action)}
    return any(settled.get(_matter(action), action) != action for action in option)


def _matter(action: Action) -> tuple[object, ...]:
    """What a command settles, if a reply can settle it in one way only: an offer, `auto roll`, `away until`."""
    if action.type in _ANSWERS:
        return ("answer", *action.args)
    return tuple(action.command.split()[:2]) if action.type.startswith(("auto", "away")) else ()
