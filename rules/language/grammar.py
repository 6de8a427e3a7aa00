"""Matching words against the patterns of command forms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rules.frame.forms import Action, Form, Pattern, Slot
from rules.language.slots import SLOT_READERS, Context, SlotReader, reader_of
from rules.language.words import FILLERS, PROSE_FILLERS
from rules.state.refusal import Refusal

TEXT = "text"

_Match = tuple[dict[str, Any], int]


class Grammar:
    """A set of forms. `readers` adds kinds of slot. A form whose last slot is `text` takes the rest of its line."""

    def __init__(self, forms: Iterable[Form], readers: Mapping[str, SlotReader] | None = None) -> None:
        self.forms = {form.type: form for form in forms}
        self.readers = {**SLOT_READERS, **(readers or {})}
        self.by_verb: dict[str, list[tuple[Form, Pattern]]] = {}
        self.text_forms: dict[str, Form] = {}
        self.vocabulary: set[str] = set()
        for form in self.forms.values():
            for pattern in form.patterns:
                self._add(form, pattern)

    def _add(self, form: Form, pattern: Pattern) -> None:
        parts = [part for group in pattern for part in group.parts]
        if isinstance(parts[-1], Slot) and parts[-1].kind == TEXT:
            self.text_forms[str(parts[0])] = form
            return
        for part in parts:
            self.vocabulary.update(part.choices if isinstance(part, Slot) else [part])
        for group in pattern:
            self.by_verb.setdefault(str(group.parts[0]), []).append((form, pattern))
            if not group.optional:
                break

    def verb_at(self, words: Sequence[str], at: int) -> int:
        """The position of the first word from `at` on that is more than a filler."""
        while at < len(words) and words[at] in FILLERS and not self._opens_a_command(words, at):
            at += 1
        return at

    def _opens_a_command(self, words: Sequence[str], at: int) -> bool:
        """A filler such as `build` is a verb only before the second word of a command that it begins."""
        if words[at] not in self.by_verb:
            return False
        following = next((word for word in words[at + 1 : at + 5] if word not in FILLERS), None)
        return any(len(pattern) == 1 or pattern[1].parts[0] == following for _, pattern in self.by_verb[words[at]])

    def read_one(self, words: Sequence[str], at: int, context: Context) -> tuple[Action, int] | None:
        """The longest command that starts at `at`. Raises `Refusal` if only a wrong value is in the way."""
        best: tuple[Action, int] | None = None
        refusal = None
        for form, pattern in self.by_verb.get(words[at], ()):
            try:
                for values, end in self._groups(pattern, words, at, context):
                    if best is None or end > best[1]:
                        best = Action(form, tuple(values.get(slot.name) for slot in form.slots)), end
            except Refusal as error:
                refusal = error
        if best is None and refusal:
            raise refusal
        return best

    def read_all(self, words: Sequence[str], context: Context) -> list[Action] | None:
        """The commands that use up all the words, as in `roll, then end`; None if there are no such commands."""
        actions = []
        end, at = 0, self.verb_at(words, 0)
        while at < len(words):
            found = self.read_one(words, at, context)
            if found is None:
                return None
            is_one_word, before = found[1] == at + 1, words[end:at]
            action, end = found
            at = self.verb_at(words, end)
            after = words[end:] if at == len(words) else ()
            if is_one_word and not PROSE_FILLERS.isdisjoint([*before, *after]):
                return None
            actions.append(action)
        return actions or None

    def _groups(self, pattern: Pattern, words: Sequence[str], at: int, context: Context) -> Iterator[_Match]:
        if not pattern:
            yield {}, at
            return
        for values, middle in self._parts(pattern[0].parts, words, at, context):
            for more, end in self._groups(pattern[1:], words, middle, context):
                yield values | more, end
        if pattern[0].optional:
            yield from self._groups(pattern[1:], words, at, context)

    def _parts(self, parts: Sequence[str | Slot], words: Sequence[str], at: int, context: Context) -> Iterator[_Match]:
        if not parts:
            yield {}, at
            return
        for values, middle in self._part(parts[0], words, at, context):
            for more, end in self._parts(parts[1:], words, middle, context):
                yield values | more, end

    def _part(self, part: str | Slot, words: Sequence[str], at: int, context: Context) -> Iterator[_Match]:
        for start in range(at, min(at + 4, len(words))):
            if isinstance(part, Slot):
                for value, end in reader_of(part, self.readers)(words, start, context):
                    yield {part.name: value}, end
            elif words[start] == part:
                yield {}, start + 1
            if words[start] not in FILLERS:
                return
