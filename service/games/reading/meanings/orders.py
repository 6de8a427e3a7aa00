"""Standing orders."""

from collections.abc import Iterator

from service.games.reading.meanings.bundles import cards_of
from service.games.reading.meanings.hand import kept_on_a_seven
from service.games.reading.meanings.sides import sides_of
from service.games.reading.outlook import NO_MEANING, Meaning, Outlook
from service.games.reading.sentences.clauses import Clause
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words


def standing_order(request: Request, outlook: Outlook) -> Meaning:
    words = request.words
    is_clear = words.unknown <= (4 if words.has("auto", "standing", "forme") else 2) and not words.has("seat")
    if len(words.values("resource")) > 1 and not words.has("gold", "discard", "seven"):
        sides = sides_of([clause for clause in request.clauses if clause.words.has("resource")])
        if sides is None or not (sides.give and sides.get):
            return NO_MEANING
        is_negated = any(clause.words.has("resource") and clause.words.has("not") for clause in request.clauses)
        post = f"post {cards_of(sides.give).spelled()} for {cards_of(sides.get).spelled()}"
        return Meaning(outlook.commands(post).options, is_clear and not is_negated and not words.has("bank"))
    commands = list(_switches(request))
    is_clear &= bool(words[-1].cues) or words.has("forme", "resource")  # a last word may switch it off
    is_clear &= not any(token.is_guess for token in words)
    is_clear &= not (words.has("always") and any(command.endswith("off") for command in commands))
    is_clear &= not words.unknown or words.has("auto", "forme", "myself", "resource", "skip", "off", "stop_doing")
    if not is_clear and len(commands) == 1 and commands[0].endswith((" on", " off")):
        subject = commands[0].rpartition(" ")[0]
        either = dict.fromkeys([commands[0], f"{subject} on", f"{subject} off"])
        return Meaning([option for each in either for option in outlook.commands(each).options], is_sure=False)
    return Meaning(outlook.commands("; ".join(commands)).options, is_clear) if commands else NO_MEANING


def _switches(request: Request) -> Iterator[str]:
    words = request.words
    acts = [clause for clause in request.clauses if not _is_when(clause)] or request.clauses
    subjects = [subject for clause in acts for subject in _subjects(clause.words, words)] or _subjects(words, words)
    for subject in dict.fromkeys(subjects):
        own = [clause.words for clause in acts if subject in _subjects(clause.words, words)] or [words]
        has_own_switch = own[0].has("on", "off", "stop_doing", "not", "no", "auto")
        is_off = _is_off(own[0]) or (
            not has_own_switch and any(_is_off(each.words, only_outright=True) for each in acts)
        )
        is_off |= not words.has("on") and len(set(subjects)) > 1 and any(each.words.has("off") for each in acts)
        kept = kept_on_a_seven(words)
        if is_off or (words.has("auto") and words[-1].has("particle", "no")):
            yield f"auto {subject} off"
        elif subject == "gold" and words.has("resource"):
            yield f"auto gold {' '.join(words.values('resource'))}"
        elif subject == "discard" and kept.total:
            yield f"auto discard keep {kept.spelled()}"
        else:
            yield f"auto {subject} on"


def _is_when(clause: Clause) -> bool:
    return clause.words.has("if", "whenever") and not clause.words.has("auto", "forme", "skip")


def _subjects(words: Words, whole: Words) -> list[str]:
    cues = {"roll": ("roll",), "discard": ("discard",), "gold": ("gold",), "pass": ("skip", "end", "done")}
    found = [subject for token in words for subject, kinds in cues.items() if token.has(*kinds)]
    if whole.has("seven"):  # "throw" is then no roll
        return ["discard" if subject == "roll" else subject for subject in found] or ["discard"]
    if whole.has("gold") and not whole.has("auto") and found:
        return ["gold"]
    return found


def _is_off(words: Words, *, only_outright: bool = False) -> bool:
    if words.has("off", "stop_doing"):
        return True
    if only_outright:
        return False
    by_myself = words.has("myself") and not words.has("forme", "auto", "you")
    return by_myself or (words.has("not", "no") and not words.has("nothing", "cannot"))
