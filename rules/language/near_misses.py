"""Telling a mistyped command from a line that was never meant as one."""

import difflib
import re
from collections.abc import Sequence

from rules.language.grammar import Grammar
from rules.language.slots import Context
from rules.language.words import FILLERS, HEX_WORD, NUMBER_WORD, NUMBER_WORDS, is_typo_of, normalised
from rules.state.cards import RESOURCES
from rules.state.refusal import Refusal, listing
from rules.state.seats import SEATS

_FULL_PLACE = re.compile(r"(?<![\w./@=-])[a-z][0-9]{1,2}\.[0-9]{1,2}(?![\w/@-]|\.\w)")


def is_nearly_a_command(grammar: Grammar, typed: str, words: Sequence[str], context: Context) -> bool:
    start = grammar.verb_at(words, 0)
    if start == len(words):
        return False
    first, rest = words[start], [word for word in words[start + 1 :] if word not in FILLERS]
    if _FULL_PLACE.search(normalised(typed)):
        return len(words) <= 6 or any(word in grammar.by_verb for word in words)
    if not rest:
        # One word is often a name under the commands (Ned, Rolf, Rob), so only the likeliest slips count.
        slips = (is_typo_of(first, verb, wrong_letter=typed.islower()) for verb in _verbs_alone(grammar, first))
        return any(slips) or _opens_a_form(grammar, first)
    if first not in grammar.by_verb and not any(is_typo_of(first, verb) for verb in grammar.by_verb):
        return False
    values = [word for word in rest if _is_value(word, context)]
    known = [word for word in rest if word in values or word in grammar.vocabulary or word == "?"]
    if len(known) == len(rest) and (values or first in grammar.by_verb):
        return bool(values) or _opens_a_form(grammar, first)
    if _mended(grammar, words, context):
        return True
    is_of_the_game = any(word in RESOURCES or HEX_WORD.fullmatch(word) for word in values)
    return is_of_the_game and 2 * len(known) >= len(rest)


def _verbs_alone(grammar: Grammar, typed: str) -> list[str]:
    return [verb for verb in grammar.by_verb if verb[0] == typed[0] and _opens_a_form(grammar, verb)]


def _opens_a_form(grammar: Grammar, verb: str) -> bool:
    """Whether it is a command's own first word, rather than that of another spelling."""
    return any(form.pattern.split()[0] == verb for form, _ in grammar.by_verb.get(verb, ()))


def _is_value(word: str, context: Context) -> bool:
    if word in RESOURCES or word in NUMBER_WORDS or (word,) in context.spellings_of_seats:
        return True
    return bool(HEX_WORD.fullmatch(word) or NUMBER_WORD.fullmatch(word.removeprefix("-")))


def _mended(grammar: Grammar, words: Sequence[str], context: Context) -> str | None:
    """The commands that the words make once their typos are mended."""
    known = sorted({*grammar.vocabulary, *RESOURCES, *SEATS})
    mended = [
        word if word in known or word in FILLERS else next((fix for fix in known if is_typo_of(word, fix)), word)
        for word in words[:30]
        if word != "?"
    ]
    try:
        actions = grammar.read_all(mended, context) if len(words) <= 30 else None
    except Refusal:
        return None
    return "; ".join(action.command for action in actions) if actions else None


def unreadable(grammar: Grammar, typed: str, words: Sequence[str], context: Context) -> Refusal:
    """The refusal of a line that cannot be read, with a suggestion."""
    opening = f"`{typed.strip()[:80]}` cannot be read."
    if mended := _mended(grammar, words, context):
        return Refusal("unreadable", f"{opening} Did you mean `{mended}`?")
    verbs = [word for word in words if word in grammar.by_verb]
    verbs = verbs or [verb for word in words[:2] for verb in difflib.get_close_matches(word, grammar.by_verb, 1, 0.7)]
    if not verbs:
        return Refusal("unreadable", f"{opening} It holds no command; `help` lists them.")
    examples = dict.fromkeys(f"`{form.example}`" for form, _ in grammar.by_verb[verbs[0]])
    return Refusal("unreadable", f"{opening} Write it like {listing(list(examples), 'or')}.")
