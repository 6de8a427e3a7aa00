"""The lines of a reply that its writer typed, and which of them are strict commands."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from rules import Action, Refusal
from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from rules.engine.rulebook import all_forms, rulebook_of
from rules.language.near_misses import LABEL
from rules.language.reading import WRAPPED_LINE_LENGTH, is_quoted, read_commands, unquoted_lines
from rules.language.words import without_invisibles, words_of
from service.games.reading.lookalikes import without_lookalikes
from service.games.reading.names import spellings_of
from service.games.reading.reading import Situation
from service.games.reading.spelling import as_english
from service.games.reading.words.vocabulary import language_file, languages

_BULLET = re.compile(r"\s*(?:[-*•–]+\s*|[0-9]{1,2}[.)]\s+(?=\S)|[0-9]\)(?=\S))")
_LETTER_BULLET = re.compile(r"\s*\(?[a-h][.)]\s+(?=\S)", re.IGNORECASE)
_INLINE_LETTER = re.compile(r"\b[a-h]\) ", re.IGNORECASE)
_QUOTE_MARK = re.compile('["„“”«»‚‘]')


class Line(NamedTuple):
    text: str
    commands: tuple[Action, ...] = ()  # if it is strict
    is_translated: bool = False  # its commands are spelt as another language writes them
    is_listed: bool = False  # it had a bullet


def lines_of(text: str, situation: Situation) -> list[Line]:
    """A sentence that a mail program wrapped is one line again."""
    typed = [(without_invisibles(line), above) for line, above in unquoted_lines(unicodedata.normalize("NFC", text))]
    typed = [(line, above) for line, above in typed if line.strip() and not is_quoted(line) and not _is_our_line(line)]
    is_lettered = sum(bool(_LETTER_BULLET.match(line)) for line, _ in typed) > 1
    parts: list[tuple[Line, list[str]]] = []
    for at, (text, above) in enumerate(typed):
        line = _strict(text, situation, is_first=at == 0)
        if parts and not parts[-1][0].commands and _continues(line, above):
            parts[-1][1].append(text.strip())
        elif not (parts and _is_header(text, above, parts[-1][0])):
            bullet = _BULLET.match(text) or (_LETTER_BULLET.match(text) if is_lettered else None)
            parts.append((line._replace(is_listed=bool(bullet)), [text[bullet.end() if bullet else 0 :].strip()]))
    return [line._replace(text=_without_letters_between(" ".join(texts))) for line, texts in parts]


def _without_letters_between(text: str) -> str:
    """In `a) a road b) end` the letters only count the items."""
    return _INLINE_LETTER.sub(", ", text) if text.lower().startswith("a) ") and " b) " in text.lower() else text


def _is_our_line(line: str) -> bool:
    """A ready-made reply of ours, in any language, that came back without a quotation mark before it."""
    opening = _QUOTE_MARK.split(line[:40], maxsplit=1)
    words = words_of(opening[0])
    return len(opening) > 1 and any(word in language_file(each)["reply"] for each in languages() for word in words[-2:])


def _continues(line: Line, above: str) -> bool:
    is_cut_off = len(above) >= WRAPPED_LINE_LENGTH and (above.rstrip()[-1].isalnum() or above.rstrip()[-1] == ",")
    if not is_cut_off or _BULLET.match(line.text):
        return False
    if line.commands:
        return line.text[0].islower() and line.text.rstrip().endswith(".") and not any(map(str.isdigit, line.text))
    return line.text[0].islower() or len(above) >= WRAPPED_LINE_LENGTH + 15


def _is_header(text: str, above: str, last: Line) -> bool:
    """`Subject: roll` under `From: Bob`."""
    label = LABEL.match(text.lstrip())
    names = [name for each in languages() for name in language_file(each)["headers"]]
    return bool(label and LABEL.match(above.lstrip()) and not last.commands and words_of(label[0])[0] in names)


def _strict(text: str, situation: Situation, *, is_first: bool) -> Line:
    names = [spelling for seat, name in situation.names.items() for spelling in spellings_of(name, seat)]
    names += [spelling for name in situation.other_names for spelling in spellings_of(name)]
    for spelling in dict.fromkeys([text, as_english(text)]):
        meant = without_lookalikes(spelling if is_first else "\n" + spelling, names)
        with suppress(Refusal):
            commands = tuple(read_commands(meant, situation.context, grammar=situation.grammar))
            if commands and not any(_may_mean_more(action, spelling, situation) for action in commands):
                return Line(text, commands, is_translated=spelling != text)
    return Line(text)


def _lacks_a_seat(action: Action) -> bool:
    return any(slot.kind == "seat" and action.values[slot.name] is None for slot in action.form.slots)


def _may_mean_more(action: Action, typed: str, situation: Situation) -> bool:
    """Whether the strict reading is one that the game would only refuse, while plain words make sense of it."""
    view = situation.view
    if action.type == "join":
        return "join" not in words_of(typed)
    if action.type == "no":
        return situation.yes is not None or (view is not None and not situation.is_invited)
    if view is None or view.you is None:
        return False
    if sum(each.type == action.type and each.places == action.places for each in view.legal) > 1 and _lacks_a_seat(
        action
    ):
        return True  # the next line may name the victim
    if action.command.lower() in typed.lower():
        return False
    if action.form in all_forms() and action.type not in rulebook_of(view.scenario).forms:
        return True
    if action.type == "gold":
        return not view.owed(GOLD_CHOICE, view.you) and "gold" not in typed.lower() and "roll" not in typed.lower()
    if action.type == "discard":
        return bool(action.args[0].total != view.owed(DISCARD, view.you) > 0)
    if action.type == "trade":
        give, get = action.args
        return bool(sum(count / view.rates(view.you).amount(each) for each, count in give.items()) != get.total)
    if action.type == "play_plenty":
        return bool(action.args[0].total == 1)
    return False
