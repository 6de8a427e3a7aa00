"""What can be seen of a clause, a request and its commands. A feature that holds a word begins with its language."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from rules.engine.rulebook import rulebook_of
from service.games.reading.meanings.meaning import those_true
from service.games.reading.outlook import WAITING, Option, Outlook
from service.games.reading.sentences.clauses import Clause
from service.games.reading.sentences.cues import GAME, SMALL
from service.games.reading.sentences.reply import Reply
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Token, Words

_VALUED = ("piece", "command", "development", "topic", "not", "plan")  # their value says more than their kind
_SAY_LITTLE = ("plain", "other", "plural", "token", "chat")
_MOST_PAIRED = 12
_REACH = 3  # clauses
_START_LENGTH, _ENDING_LENGTH = 4, 2  # of a word that we do not know


def of_clause(at: int, reply: Reply) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*_own(reply.clauses[at], reply), *_around(at, reply)]))


def _own(clause: Clause, reply: Reply) -> Iterator[str]:
    words, language, mood = clause.words, reply.language, clause.mood.name
    unknown = _size(words.unknown)
    yield from (f"mood:{mood}", f"joint:{clause.joint}", f"unknown:{unknown}", f"{mood}|unknown:{unknown}")
    yield f"unknown:{unknown}|known:{_size(len(words.without(*SMALL)) - words.unknown)}"
    yield f"unknown:{unknown}|game:{_size(len(words.having(*GAME)))}"
    if reply.sentence_of[clause].has_question_mark:
        yield from ("question_mark", f"question_mark|{mood}")
    yield from _cues(words)
    telling = sorted(words.kinds.difference(_SAY_LITTLE))
    yield from (f"{first}&{second}" for first, second in combinations(telling[:_MOST_PAIRED], 2))
    yield from (f"{kind}&{other}" for kind in telling for other in (mood, f"unknown:{min(words.unknown, 2)}"))
    yield "only:" + "+".join(sorted(words.without(*SMALL).kinds)) + f"|unknown:{min(words.unknown, 2)}"
    yield from (f"{first}>{second}" for first, second in pairwise(["^", *(token.kind for token in words), "$"]))
    yield from (f"{language}:{first}>{second}" for first, second in pairwise(["^", *map(_stem_or_kind, words), "$"]))
    for token in words:
        if token.stem:
            yield f"{language}:{token.stem}"
        if token.is_guess:
            yield from ("mended", f"mended:{token.kind}", f"mended|unknown:{min(words.unknown, 2)}")
        if token.word.isalpha() and (not token.cues or token.has("other")):
            if token.typed.istitle() and token is not words[0]:
                yield f"{language}:Capital"
            yield from (f"{language}:{token.word[:_START_LENGTH]}-", f"{language}:-{token.word[-_ENDING_LENGTH:]}")


def _around(at: int, reply: Reply) -> Iterator[str]:
    clause = reply.clauses[at]
    sentence = reply.sentence_of[clause]
    before, after = reply.clauses[max(0, at - _REACH) : at], reply.clauses[at + 1 : at + 1 + _REACH]
    beside = [each for each in (*before, *after) if reply.sentence_of[each] is sentence]
    yield f"sentence_unknown:{_size(sum(each.words.unknown for each in beside))}"
    yield f"before:{_size(len(before))}|after:{_size(len(after))}"
    yield f"game_before:{_has_game(before)}|game_after:{_has_game(after)}"
    for other in beside:
        yield f"sentence:{other.mood.name}"
        yield from (f"sentence:{kind}" for kind in sorted(other.words.kinds))
        yield from (f"{reply.language}:sentence:{token.stem}" for token in other.words if token.stem)
    for side, others in (("previous", before[-1:]), ("next", after[:1])):
        for other in others:
            yield f"{side}:{'strict' if other in reply.strict else other.mood.name}"
            yield from (f"{side}:{kind}" for kind in sorted(other.words.kinds))
    yield f"next_joint:{after[0].joint if after else 'end'}"
    yield from (f"later:{kind}" for other in after for kind in sorted(other.words.kinds))


def of_request(request: Request, reply: Reply) -> tuple[str, ...]:
    words = request.words
    found = [f"clauses:{len(request.clauses)}", f"all_unknown:{_size(words.unknown)}"]
    found.append(f"whole_reply:{len(request.clauses) == len(reply.clauses)}|unknown:{min(words.unknown, 2)}")
    found += (f"has:{clause.mood.name}" for clause in request.clauses)
    found += (f"has:{cue}" for cue in _cues(words))
    repeated = (kind for kind in (*GAME, "for", "seat") if kind in words.kinds and len(words.having(kind)) > 1)
    found += (f"twice:{kind}" for kind in repeated)
    return tuple(dict.fromkeys(found))


def of_options(options: Sequence[Option], done: Option, outlook: Outlook) -> tuple[str, ...]:
    """How they fit the game, after the commands that are `done`."""
    is_a_figure = bool(done) and any(slot.kind == "hex" for slot in done[-1].form.slots)
    last = "figure" if is_a_figure else done[-1].type if done else "nothing"
    has_ended = any(action.type == "end" for action in done)
    found = ("any", f"stage:{_stage(outlook)}", f"options:{min(len(options), 5)}", f"after:{last}")
    return (*found, *those_true(refused=_is_refused(options[0], outlook), has_ended=has_ended))


def of_going_first(request: Request) -> tuple[str, ...]:
    return ("goes_first", *(f"goes_first:{each}" for each in (*sorted(request.words.kinds), request.clauses[0].joint)))


def of_giving_up(clause: Clause, outlook: Outlook, *, is_readable: bool) -> tuple[str, ...]:
    how = f"readable:{is_readable}|unknown:{min(clause.words.unknown, 2)}|game:{clause.words.has(*GAME)}"
    return ("any", f"stage:{_stage(outlook)}", how, *those_true(after_a_move=outlook.done))


def _stage(outlook: Outlook) -> str:
    """In words that hold for any twist."""
    situation = outlook.situation
    if situation.yes is not None or outlook.guess is None:
        return "asked" if situation.yes is not None or situation.is_invited else "no_game"
    if outlook.state.in_setup and outlook.stage != WAITING:
        return "setup"
    known = next((form for form in ("end", "roll", "discard", "gold", "road") if outlook.is_open(form)), "figure")
    return (WAITING if outlook.stage == WAITING else known) + "+offers" * bool(outlook.offers)


def _is_refused(option: Option, outlook: Outlook) -> bool:
    if not option or outlook.guess is None or not outlook.knows_hand:
        return False
    return option[0].type in rulebook_of(outlook.state.scenario).forms and outlook.refusal_of(option[0]) is not None


def _cues(words: Words) -> Iterator[str]:
    for token in words:
        for kind, value in token.cues.items():
            yield kind
            if kind in _VALUED:
                yield f"{kind}={value}"


def _stem_or_kind(token: Token) -> str:
    return token.stem or token.kind


def _has_game(clauses: Sequence[Clause]) -> bool:
    return any(clause.words.has(*GAME) for clause in clauses)


def _size(count: int) -> int:
    return count if count <= 3 else 4 if count <= 6 else 7
