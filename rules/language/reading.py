"""Reading a submission's text into actions."""

import re
from collections.abc import Iterator
from functools import cache

from rules.engine.rulebook import all_forms
from rules.engine.submissions import expect_few_enough
from rules.frame.forms import Action
from rules.language.grammar import Grammar
from rules.language.near_misses import LABEL, is_nearly_a_command, unreadable
from rules.language.slots import Context
from rules.language.words import FILLERS, normalised, without_invisibles, words_of
from rules.state.message import Message
from rules.state.refusal import Refusal
from rules.state.table import Table

MAX_COMMAND_LENGTH = 4000
MAX_LINE_LENGTH = 20_000
MAX_LINES = 2000  # a semicolon counts as a line break
MAX_TEXT_LENGTH = 100_000
WRAPPED_LINE_LENGTH = 50

_LINE_BREAKS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_UNQUOTED_LINE = re.compile(r"^[^\S\n]*+[^>\s].*", re.MULTILINE)
_SEPARATOR = re.compile("[;；\u037e]")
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

    When `lenient`, as for mail, a line that is unlike any command is passed over, and so is whatever follows the
    commands beyond the limits on lines and length.
    """
    grammar = grammar or move_grammar()
    actions: list[Action] = []
    lines = length = 0
    for line, line_above in unquoted_lines(text):
        if lines >= MAX_LINES or length >= MAX_TEXT_LENGTH:
            if lenient and actions:
                break
            raise too_long()
        lines += 1 + len(_SEPARATOR.findall(line))
        length += len(line)
        if is_quoted(line) or (lenient and _continues_prose(grammar, line, line_above)):
            continue
        found = _read_line(grammar, without_invisibles(line), context, lenient)
        actions += found
        expect_few_enough(len(actions))
        if len(line) > MAX_LINE_LENGTH and (found or not lenient):
            raise Refusal("unreadable", Message("A line has at most {length:,} characters.", length=MAX_LINE_LENGTH))
    return actions


def too_long() -> Refusal:
    message = Message(
        "The text has more than {lines:,} lines or {length:,} characters. Send only the commands.",
        lines=MAX_LINES,
        length=MAX_TEXT_LENGTH,
    )
    return Refusal("too_many_commands", message)


def is_quoted(line: str) -> bool:
    """A quoted line, or one of our ready-made replies that came back."""
    return bool(_NEVER_A_COMMAND.match(normalised(line[:40])))


def unquoted_lines(text: str) -> Iterator[tuple[str, str]]:
    """Each line that holds something, cut just past the limit, and the one right above it."""
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, "\n")
    above, end = "", 0
    for match in _UNQUOTED_LINE.finditer(text):
        line = text[match.start() : min(match.end(), match.start() + MAX_LINE_LENGTH + 1)]
        yield line, above if match.start() == end + 1 else ""
        above, end = line, match.end()


def _continues_prose(grammar: Grammar, line: str, above: str) -> bool:
    """Whether it is a line of a mail's header block, or the last words of a wrapped sentence."""
    labels = [LABEL.match(each.lstrip()) for each in (line, above)]
    if all(label and not _opens_with_verb(grammar, label[0]) for label in labels):
        return True
    is_cut_off = len(above) >= WRAPPED_LINE_LENGTH and above.rstrip()[-1].isalpha()
    is_tail = line[0].islower() and line.rstrip().endswith(".") and not any(map(str.isdigit, line))
    return is_cut_off and is_tail and not _opens_with_verb(grammar, above[:WRAPPED_LINE_LENGTH])


def _opens_with_verb(grammar: Grammar, typed: str) -> bool:
    words = words_of(typed)
    start = grammar.verb_at(words, 0)
    return any(word in grammar.by_verb or word in grammar.text_forms for word in words[start : start + 1])


def _read_line(grammar: Grammar, line: str, context: Context, lenient: bool) -> list[Action]:
    actions: list[Action] = []
    prose = None
    for piece, start in _pieces(line):
        opens_with_prose = prose is not None and not actions
        if spoken := _text_command(grammar, line, start):
            actions += [] if opens_with_prose else [spoken]
            break
        if len(piece) > MAX_COMMAND_LENGTH and not lenient:
            raise Refusal(
                "unreadable", Message("A command has at most {length:,} characters.", length=MAX_COMMAND_LENGTH)
            )
        words = words_of(piece[:MAX_COMMAND_LENGTH])
        if not words or (opens_with_prose and sum(word not in FILLERS for word in words) <= 1):
            continue  # "It was a long week; back now."
        found = _read_piece(grammar, piece[:MAX_COMMAND_LENGTH], words, context, lenient)
        if found and len(piece) <= MAX_COMMAND_LENGTH:
            actions += found
        elif not FILLERS.issuperset(words):
            expect_few_enough(len(found))
            prose = prose or (piece, words)
    if actions and prose:
        # Between commands on one line, it was probably meant as one too; and if not, neither were they.
        raise unreadable(grammar, *prose, context)
    return actions


def _read_piece(grammar: Grammar, piece: str, words: list[str], context: Context, lenient: bool) -> list[Action]:
    """The commands between two semicolons; none if it is prose that may be passed over."""
    try:
        if found := grammar.read_all(words, context):
            return found
    except Refusal:
        if not lenient or is_nearly_a_command(grammar, piece, words, context):
            raise
        return []
    if not lenient or is_nearly_a_command(grammar, piece, words, context):
        raise unreadable(grammar, piece, words, context)
    return []


def _pieces(line: str) -> Iterator[tuple[str, int]]:
    """Each part between semicolons, and where it starts."""
    start = 0
    for separator in _SEPARATOR.finditer(line):
        yield line[start : separator.start()], start
        start = separator.end()
    yield line[start:], start


def _text_command(grammar: Grammar, line: str, start: int) -> Action | None:
    """A command such as `say`, which keeps the rest of its line as typed."""
    match = _FIRST_WORD.match(line, start)
    form = grammar.text_forms.get(normalised(match["word"][:40])) if match else None
    if match is None or form is None:
        return None
    text = line[match.end() :].strip()
    if any(mark in match["before"] for mark in _QUOTE_MARKS + "*"):
        text = re.sub(rf"\s?[{_QUOTE_MARKS}*]\.?$", "", text)
    return form(text) if text else None
