"""Telling a mistyped command from a line that was never meant as one.

Both mistakes cost: a skipped `setle D4.12` lets the `end` under it run, and a signature taken for a command makes
every reply of its owner fail.
"""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from rules.board.places import point_of
from rules.frame.forms import Slot, slots_of
from rules.language.grammar import Grammar
from rules.language.slots import Context
from rules.language.words import FILLERS, HEX_WORD, NUMBER_WORDS, is_typo_of, normalised
from rules.state.cards import RESOURCE_SYNONYMS, RESOURCES
from rules.state.message import CommandText, Listing, Message, quoted, sentences
from rules.state.refusal import Refusal
from rules.state.seats import SEATS

MAX_WORDS_MENDED = 30
MAX_WORDS_BEFORE_A_COMMAND = 4

LABEL = re.compile(r"[\W_]{0,3}[^\W\d_]{1,20}(?:[ -][^\W\d_]{1,20})?[ *]{0,2}[:：]")

_FULL_PLACE = re.compile(r"(?<![\w./@=-])[a-z][0-9]{1,2}\.[0-9]{1,2}(?![\w/@-]|\.\w)")
_LIKE_A_PLACE = re.compile(r"[a-z][0-9]{1,4}")
_PLACE_KINDS = frozenset({"hex", "corner", "edge"})
_LINKS = frozenset({"of", "for", "to", "from", "with"})
_CARD_WORDS = (*RESOURCES, *RESOURCE_SYNONYMS)


def is_nearly_a_command(grammar: Grammar, typed: str, words: Sequence[str], context: Context) -> bool:
    start = grammar.verb_at(words, 0)
    if start == len(words):
        return False
    first, rest = words[start], [word for word in words[start + 1 :] if word not in FILLERS]
    if not rest:
        return bool(_verbs_before_own_word(grammar, words, context)) or _is_lone_verb(grammar, first, words)
    if _with_verb_first(grammar, words, context):
        return True
    if _command_within(grammar, words, context) or _points_at_a_place(grammar, typed, [first, *rest], context):
        return True
    has_digit = any(map(str.isdigit, words)) or any(map(_LIKE_A_PLACE.fullmatch, words))
    if has_digit and _is_only_cards([first, *rest]):
        return True
    if first in grammar.by_verb:
        verbs = [first] if has_digit or _opens_a_form(grammar, first) else []
    else:
        typos = (verb for verb in grammar.by_verb if is_typo_of(first, verb))
        verbs = [verb for verb in typos if has_digit or (_opens_a_form(grammar, verb) and not typed.istitle())]
    return any(_fits(grammar, verb, rest, context) for verb in verbs)


def _verbs_before_own_word(grammar: Grammar, words: Sequence[str], context: Context) -> list[str]:
    """Fillers that are meant as verbs, since a word of this game's twists follows them: `build the wall`."""
    start = grammar.verb_at(words, 0)
    is_own = start < len(words) and words[start] in (context.words or ())
    return [word for word in words[:start] if is_own and word in grammar.by_verb]


def _is_lone_verb(grammar: Grammar, word: str, words: Sequence[str]) -> bool:
    """A verb that lacks its arguments (`build a road`), or a slip in one that needs none (`rol`)."""
    if not {"on", "in", "at", "the", "let"}.isdisjoint(words):
        return False
    whole = [form.pattern for form in grammar.forms.values() if " " not in form.pattern]
    if word in grammar.by_verb:
        return word not in whole and _opens_a_form(grammar, word) and "now" not in words
    if word in grammar.text_forms or word in _run_together(grammar):
        return True
    return any(is_typo_of(word, verb, likely=True) for verb in whole)


def _run_together(grammar: Grammar) -> dict[str, list[str]]:
    """Commands of several words as they read without their spaces: `buycard`."""
    spellings = (pattern.split() for form in grammar.forms.values() for pattern in (form.pattern, *form.also))
    return {"".join(words): words for words in spellings if len(words) > 1}


def _opens_a_form(grammar: Grammar, verb: str) -> bool:
    """Whether it is a command's own first word, rather than that of another spelling."""
    return any(form.pattern.split()[0] == verb for form, _ in grammar.by_verb.get(verb, ()))


def _command_within(grammar: Grammar, words: Sequence[str], context: Context) -> str | None:
    """A command of several words with other words after it, or with a few before it: `Hi Bob, buy card`."""
    start = grammar.verb_at(words, 0)
    for at in range(start, min(len(words), start + MAX_WORDS_BEFORE_A_COMMAND + 1)):
        with suppress(Refusal):
            found = grammar.read_one(words, at, context)
            if found is None or found[1] == at + 1 or "?" in words:
                continue
            action, end = found
            has_digit = any(character.isdigit() for word in words[at:end] for character in word)
            is_plain = has_digit or (not action.args and words[at] == action.command.split()[0])
            if is_plain and (at == start or grammar.verb_at(words, end) == len(words)):
                return action.command
    return None


def _with_verb_first(grammar: Grammar, words: Sequence[str], context: Context) -> str | None:
    """The command that was meant by a corner or edge and then its verb: `D4-1 road`."""
    if len(words) != 3 or not HEX_WORD.fullmatch(words[0]):
        return None
    return _mended(grammar, [words[-1], *words[:-1]], context)


def _points_at_a_place(grammar: Grammar, typed: str, words: Sequence[str], context: Context) -> bool:
    """Whether it names a corner or edge of this board as a command would, rather than a room or a model."""
    names = _FULL_PLACE.findall(normalised(typed))
    points = set(context.board.grid.points.values()) if names and context.board else set()
    if not any(point_of(name.upper()) in points for name in names):
        return False
    verbs = [verb for verb in grammar.by_verb if _slot_kinds(grammar, verb) & _PLACE_KINDS]
    if HEX_WORD.fullmatch(words[0]) or difflib.get_close_matches(words[0], verbs, 1, 0.6):
        return True
    if LABEL.match(typed):
        return False
    return any(word in verbs for word in words) or (len(words) <= 3 and typed.lstrip()[:1].islower())


def _is_only_cards(words: Sequence[str]) -> bool:
    """Amounts and resources whose verb was forgotten: `2 wool 1 ore`."""
    counted = any(_is_amount(amount) and word in RESOURCES for amount, word in pairwise(words))
    return counted and all(_is_amount(word) or word in RESOURCES or word in _LINKS for word in words)


def _is_amount(word: str) -> bool:
    return word in NUMBER_WORDS or (word.removeprefix("-").isdigit() and len(word) <= 2)


def _slot_kinds(grammar: Grammar, verb: str) -> set[str]:
    return {slot.kind for _, pattern in grammar.by_verb[verb] for slot in slots_of(pattern)}


def _own_words(grammar: Grammar, verb: str) -> set[str]:
    parts = [part for _, pattern in grammar.by_verb[verb] for group in pattern for part in group.parts]
    words = (word for part in parts for word in (part.choices if isinstance(part, Slot) else [part]))
    return set(filter(str.isalpha, words))


def _fits(grammar: Grammar, verb: str, rest: Sequence[str], context: Context) -> bool:
    """Whether the words after a verb are mostly of the kind that it takes."""
    kinds, own = _slot_kinds(grammar, verb), _own_words(grammar, verb)
    takes_cards, takes_places = bool(kinds & {"cards", "resource"}), bool(kinds & _PLACE_KINDS)
    if "word" in kinds:
        own |= context.words or set()
    expected = own.union(_CARD_WORDS) if takes_cards else own

    def is_argument(word: str) -> bool:
        if takes_places and _LIKE_A_PLACE.fullmatch(word):
            return True
        return takes_cards and word in (*RESOURCES, "card")

    def is_known(word: str) -> bool:
        if is_argument(word) or word == "?" or word in expected or any(is_typo_of(word, each) for each in expected):
            return True
        return bool(kinds) and (_is_amount(word) or (word,) in context.spellings_of_seats)

    if len(rest) > MAX_WORDS_MENDED:
        return False
    known = sum(map(is_known, rest))
    if known == len(rest):
        return True
    if len(rest) <= 4 and not (own - _LINKS - {verb}).isdisjoint(rest[:2]):
        return 2 * known >= len(rest) or rest[0] in own - _LINKS
    return any(map(is_argument, rest)) and 2 * known >= len(rest)


def _mended(grammar: Grammar, words: Sequence[str], context: Context) -> str | None:
    """The commands that the words make once their typos are mended."""
    if len(words) > MAX_WORDS_MENDED:
        return None
    known = [*sorted(grammar.by_verb), *RESOURCES, *SEATS, *sorted(grammar.vocabulary), *RESOURCE_SYNONYMS]
    known += sorted(context.words or ())

    def mend(word: str) -> str:
        if word in known or word in FILLERS or (word,) in context.spellings_of_seats:
            return word
        alike = [fix for fix in known if fix[0] == word[0] or fix[-1] == word[-1]]  # one slip changes one end at most
        fixes = [fix for likely in (True, False) for fix in alike if is_typo_of(word, fix, likely=likely)]
        return RESOURCE_SYNONYMS.get(fixes[0], fixes[0]) if fixes else word

    run_together = _run_together(grammar)
    apart = [part for word in words if word != "?" for part in run_together.get(word, [word])]
    try:
        actions = grammar.read_all(list(map(mend, apart)), context)
    except Refusal:
        return None
    return "; ".join(action.command for action in actions) if actions else None


def unreadable(grammar: Grammar, typed: str, words: Sequence[str], context: Context) -> Refusal:
    """The refusal of a line that cannot be read, with a suggestion."""
    if mended := _mended(grammar, words, context) or _with_verb_first(grammar, words, context):
        advice = Message("Did you mean `{command}`?", command=CommandText(mended))
    elif within := _command_within(grammar, words, context):
        advice = Message("If you meant `{command}`, write it on a line of its own.", command=CommandText(within))
    elif examples := _examples(grammar, words, context):
        advice = Message("Write it like {commands}.", commands=Listing(map(quoted, examples), "or"))
    else:
        advice = Message("It holds no command; `{help}` lists them.", help=CommandText("help"))
    return Refusal("unreadable", sentences(Message("`{typed}` cannot be read.", typed=typed.strip()[:80]), advice))


def _examples(grammar: Grammar, words: Sequence[str], context: Context) -> list[str]:
    """Of the commands that open with a verb like one of the words, those that share most words with them."""
    if words[0] in grammar.text_forms:
        return [grammar.text_forms[words[0]].example]
    verbs = [word for word in words[grammar.verb_at(words, 0) :] if word in grammar.by_verb]
    verbs += _verbs_before_own_word(grammar, words, context)
    verbs = verbs or [verb for word in words[:2] for verb in difflib.get_close_matches(word, grammar.by_verb, 1, 0.7)]
    if not verbs:
        return []
    typed = {*words, verbs[0]}
    shared = {form.example: len(typed.intersection(form.pattern.split())) for form, _ in grammar.by_verb[verbs[0]]}
    return [example for example, count in shared.items() if count == max(shared.values())]
