"""Which cards of a trade the writer gives, and which they get."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from service.games.reading.meanings.bundles import Item, items_in
from service.games.reading.sentences.clauses import Clause
from service.games.reading.words.tokens import Token, Words

GIVE, GET = 1, -1
_AND = Token("", "", 0, 0, {"and": ""})
_VERBS = ("give", "get", "need", "buy", "outgoing", "incoming", "have", "spare", "offer", "trade", "choose")


class Sides(NamedTuple):
    give: list[Item]
    get: list[Item]
    is_said: bool  # by a verb or a possessive, rather than by their order alone


class _Lot(NamedTuple):
    """Items that go the same way."""

    items: list[Item]
    way: int  # GIVE, GET, or 0 if nothing says


def sides_of(clauses: Sequence[Clause]) -> Sides | None:
    """None if the words contradict themselves."""
    lots = _lots(clauses)
    ways = {lot.way for lot in lots if lot.way}
    if len(lots) == 2 and len(ways) < 2:
        if lots[0].way and lots[1].way:
            return None
        first = lots[0].way or -lots[1].way or GIVE
        lots = [lots[0]._replace(way=first), lots[1]._replace(way=-first)]
    elif len(lots) > 2 and not all(lot.way for lot in lots):
        return None
    give = [item for lot in lots if lot.way != GET for item in lot.items]
    return Sides(_once(give), _once([item for lot in lots if lot.way == GET for item in lot.items]), bool(ways))


def _once(items: list[Item]) -> list[Item]:
    """`I need brick. Who gives me a brick?` names one card."""
    best: dict[str, Item] = {}
    for item in items:
        if item.resource not in best or item.amount is not None:
            best[item.resource] = item
    return list(best.values())


def _lots(clauses: Sequence[Clause]) -> list[_Lot]:
    lots: list[_Lot] = []
    for words in _phrases(clauses):
        previous: int | None = None
        for item in items_in(words):
            between = Words(words[previous + 1 : item.at]) if previous is not None else None
            is_after_price = len(lots) == 1 and Words(words[: lots[0].items[0].at][-3:]).has("for")
            is_apart = between is None or between.has("me", "for", "to", "at", "with", "from", "discard", *_VERBS)
            if between is not None and between.has("from") and not between.has("me", "you", "for", "with", *_VERBS):
                is_apart = between.has("bank", "seat")
            if not is_apart and between is not None and (between.has("and") or not is_after_price):
                lots[-1].items.append(item)
            else:
                lots.append(_Lot([item], _owner(words, item.at) or _way(words, item.at, previous)))
            previous = item.at
    return lots


def _phrases(clauses: Sequence[Clause]) -> list[Words]:
    """`a wood and a wool` was split at its `and`, and belongs together again."""
    phrases: list[list[Token]] = []
    for clause in clauses:
        words = without_replaced(clause.words)
        opening = Words(takewhile(lambda token: not token.has("resource"), words))
        if phrases and not opening.has(*_VERBS, "i", "you") and clause.joint != "start":
            phrases[-1] += [_AND, *words]
        else:
            phrases.append(list(words))
    return [Words(phrase) for phrase in phrases]


def without_replaced(words: Words) -> Words:
    """In `wood instead of ore`, the ore is no part of the trade."""
    marks = [at for at, token in enumerate(words) if token.has("instead")]
    replaced = [at for at, token in enumerate(words) if marks and at > marks[0] and token.has("resource")]
    return Words([*words[: marks[0]], *words[replaced[0] + 1 :]]) if replaced else words


def _owner(words: Words, at: int) -> int:
    following = Words(words[at + 1 : at + 3])
    is_last = at + 1 < len(words) and Words(words[:at][-3:]).has("for")  # "a sheep for an ore from me"
    if len(following) == 2 and not is_last and following[0].has("from", "of") and following[1].has("me", "you"):
        return GIVE if following[1].has("me") else GET
    for token in reversed(words[max(0, at - 3) : at]):
        if token.has("own"):  # it belongs to whoever the sentence is about
            return 0
        if token.has("my"):
            return GIVE
        if token.has("your", "owner"):
            return GET
        if token.has("resource", "for", *_VERBS) and not token.has("spare"):
            break
    return 0


def _way(words: Words, at: int, previous: int | None) -> int:
    verbs = [position for position, token in enumerate(words) if token.has(*_VERBS)]
    telling = [position for position in verbs if _way_of_verb(words, position)]
    before = [position for position in telling if position < at]
    if not telling:
        return GET if previous is not None and Words(words[previous + 1 : at]).has("me") and words.has("bank") else 0
    verb = before[-1] if before else telling[0]
    start = max(-1 if previous is None else previous, verb if before else -1)
    lead = Words(words[start + 1 : at]).without("plain", "the", "article", "number", "my", "your", "of", "more", "this")
    is_price = bool(lead) and (lead[-1].has("for") or (previous is not None and lead[-1].has("to", "at", "with")))
    if is_price and previous is None and before and Words(words[at + 1 :]).has("for"):
        is_price = False  # "ask Pavel for a brick for my wool"
    if previous is not None and not is_price and verb < previous and len(telling) > 1:
        verb = next((position for position in telling if position > at), verb)
    return -_way_of_verb(words, verb) if is_price else _way_of_verb(words, verb)


def _way_of_verb(words: Words, at: int) -> int:
    verb, before = words[at], Words(words[max(0, at - 4) : at])
    near = Words(words[max(0, at - 4) : at + 3])
    if verb.has("modal") and words.without("modal").has("trade", "give", "offer", "outgoing"):
        return 0  # "I want to swap"
    if verb.has("outgoing"):
        return GIVE
    if verb.has("incoming"):
        return GET
    subjects = before.having("i", "you", "anyone", "who").without("toyou") or near.having("i", "anyone", "who")
    is_other = bool(subjects) and not subjects[-1].has("i")
    if not subjects and at + 3 > len(words):  # the verb comes last
        subjects = words.having("i", "you", "anyone", "who").without("toyou")
        is_other = (bool(subjects) or words.has("me")) and not subjects.has("i")
    if not subjects and verb.has("asked"):
        is_other = verb.has("have", "spare") or (verb.has("get", "need") and near.has("seat"))
    if verb.has("give", "offer"):
        is_to_me = Words(words[max(0, at - 2) : at + 3]).has("me") and not subjects.has("i")
        is_to_anyone = verb.has("offer") or (
            subjects.has("anyone") and not before.has("anyone") and not verb.has("asked")
        )
        return GET if is_to_me or (is_other and not is_to_anyone) else GIVE
    if verb.has("get", "need", "buy", "choose"):
        return GIVE if is_other and not near.has("me") else GET
    if verb.has("have", "spare", "keep"):
        return GET if is_other or words.has("forme") else GIVE
    is_to_me = Words(words[at + 1 : at + 2]).has("me") and (
        is_other or verb.has("asked")
    )  # "would you trade me a brick"
    return GET if is_to_me else 0
