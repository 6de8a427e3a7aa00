"""Reading a submission's text into actions."""

import re
from collections.abc import Iterator
from functools import cache

from rules.engine.rulebook import all_forms
from rules.engine.submissions import expect_few_enough
from rules.frame.forms import Action
from rules.language.grammar import Grammar
from rules.language.near_misses import is_nearly_a_command, unreadable
from rules.language.slots import Context
from rules.language.words import normalised, without_invisibles, words_of
from rules.state.refusal import Refusal
from rules.state.table import Table

MAX_COMMAND_LENGTH = 4000
MAX_LINES = 2000

_SEPARATOR = re.compile("[;；;]")
_QUOTE_MARKS = "\"'`“”„‘’‚«»‹›「」"
_NEVER_A_COMMAND = re.compile(rf"\s*>|\W*reply\s*[{_QUOTE_MARKS}]")
_FIRST_WORD = re.compile(r"(?P<before>[\W_]{0,20}(?:\d{1,3}[.)]\s+[\W_]{0,3})?)(?P<word>[^\W\d_]+)(?:[\s:：,]+|$)")


@cache
def move_grammar() -> Grammar:
    """The moves of the core and of every twist."""
    return Grammar(all_forms())


def parse(text: str, table: Table) -> list[Action]:
    """The moves in a text, read against a state or view. Raises a `Refusal` if any cannot be read."""
    return read_commands(text, Context(table.board))


def read_commands(
    text: str, context: Context, *, grammar: Grammar | None = None, lenient: bool = False
) -> list[Action]:
    """Every command in the text, or a `Refusal` for the first line that cannot be read.

    When `lenient`, as for mail, a line that is unlike any command is passed over.
    """
    grammar = grammar or move_grammar()
    lines = [line for line in text.splitlines() if line and not line.isspace()]
    if len(lines) + len(_SEPARATOR.findall(text)) > MAX_LINES:
        raise Refusal("too_many_commands", f"The text has more than {MAX_LINES:,} lines. Send only the commands.")
    actions: list[Action] = []
    for line in lines:
        if not _NEVER_A_COMMAND.match(normalised(line[:40])):
            for action in _read_line(grammar, line, context, lenient):
                actions.append(action)
                expect_few_enough(len(actions))
    return actions


def _read_line(grammar: Grammar, line: str, context: Context, lenient: bool) -> list[Action]:
    actions: list[Action] = []
    prose = None
    for piece, rest_of_line in _pieces(line):
        if spoken := _text_command(grammar, rest_of_line):
            actions.append(spoken)
            break
        if len(piece) > MAX_COMMAND_LENGTH:
            if not lenient:
                raise Refusal("unreadable", f"A command has at most {MAX_COMMAND_LENGTH:,} characters.")
            continue
        words = words_of(piece)
        if found := grammar.read_all(words, context):
            actions += found
        elif words and (not lenient or is_nearly_a_command(grammar, piece, words, context)):
            raise unreadable(grammar, piece, words, context)
        elif words:
            prose = prose or (piece, words)
    if actions and prose:
        # Between commands on one line, it was probably meant as one too; and if not, neither were they.
        raise unreadable(grammar, *prose, context)
    return actions


def _pieces(line: str) -> Iterator[tuple[str, str]]:
    """Each part between semicolons, and the line from that part on."""
    start = 0
    for separator in _SEPARATOR.finditer(line):
        yield line[start : separator.start()], line[start : start + MAX_COMMAND_LENGTH]
        start = separator.end()
    yield line[start:], line[start : start + MAX_COMMAND_LENGTH]


def _text_command(grammar: Grammar, typed: str) -> Action | None:
    """A command such as `say`, which keeps the rest of its line as typed."""
    if not grammar.text_forms:
        return None
    typed = without_invisibles(typed)
    match = _FIRST_WORD.match(typed)
    form = grammar.text_forms.get(normalised(match["word"])) if match else None
    if match is None or form is None:
        return None
    text = typed[match.end() :].strip()
    if any(mark in match["before"] for mark in _QUOTE_MARKS + "*"):
        text = re.sub(rf"\s?[{_QUOTE_MARKS}*]\.?$", "", text)
    return form(text) if text else None
