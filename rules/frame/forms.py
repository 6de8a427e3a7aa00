"""The shape of a command. One pattern gives its spelling, its parser, its JSON and its help."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rules.state.cards import Cards
from rules.state.message import Message

_PART = re.compile(r"\[([^\]]*)\]|(\S+)")
_SLOT = re.compile(r"\{(\w+)(?::([\w|]+))?\}")


class Slot(NamedTuple):
    """An argument. `kind` is hex, corner, edge, seat, cards, resource, number, word, text, or choices: `a|b|c`."""

    name: str
    kind: str
    optional: bool = False

    @property
    def choices(self) -> list[str]:
        return self.kind.split("|") if "|" in self.kind else []


class Group(NamedTuple):
    """Words and slots that are left out together, if they may be."""

    parts: tuple[str | Slot, ...]
    optional: bool


Pattern = tuple[Group, ...]


def compile_pattern(pattern: str) -> Pattern:
    """Read `offer {give:cards} for {get:cards} [to {to:seat}]`. `{corner}` is short for `{corner:corner}`."""
    groups = []
    for bracketed, plain in _PART.findall(pattern):
        parts: list[str | Slot] = []
        for word in (bracketed or plain).split():
            slot = _SLOT.fullmatch(word)
            parts.append(Slot(slot[1], slot[2] or slot[1], optional=bool(bracketed)) if slot else word)
        groups.append(Group(tuple(parts), optional=bool(bracketed)))
    return tuple(groups)


def slots_of(pattern: Pattern) -> Iterator[Slot]:
    return (part for group in pattern for part in group.parts if isinstance(part, Slot))


@dataclass(frozen=True)
class Form:
    type: str
    pattern: str  # as Seapost writes it
    about: Message = field(compare=False)
    example: str = field(compare=False)
    also: tuple[str, ...] = field(default=(), compare=False)  # other patterns that are read
    label: Message | None = field(default=None, compare=False)  # of its button, if it is a twist's move

    patterns: tuple[Pattern, ...] = field(init=False, compare=False, repr=False)
    slots: tuple[Slot, ...] = field(init=False, compare=False, repr=False)
    # The same actions are listed move after move, and finding one again is cheaper than making it.
    action_with: Callable[[tuple[Any, ...]], "Action"] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        patterns = tuple(map(compile_pattern, (self.pattern, *self.also)))
        object.__setattr__(self, "patterns", patterns)
        object.__setattr__(self, "slots", tuple(slots_of(patterns[0])))
        object.__setattr__(self, "action_with", lru_cache(maxsize=1024)(partial(Action, self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Form, (self.type, self.pattern, self.about, self.example, self.also, self.label)

    def __call__(self, *args: Any) -> "Action":
        return Action(self, args + (None,) * (len(self.slots) - len(args)))


class Action(NamedTuple):
    """A command once it is read: a form, and a value for each of its slots, None where one is left out."""

    form: Form
    args: tuple[Any, ...] = ()

    @property
    def type(self) -> str:
        return self.form.type

    @property
    def values(self) -> dict[str, Any]:
        return {slot.name: value for slot, value in zip(self.form.slots, self.args, strict=True)}

    @property
    def places(self) -> list[str]:
        slots = zip(self.form.slots, self.args, strict=True)
        return [value for slot, value in slots if value and slot.kind in ("hex", "corner", "edge")]

    @property
    def command(self) -> str:
        values = self.values
        words = []
        for group in self.form.patterns[0]:
            parts = [values[part.name] if isinstance(part, Slot) else part for part in group.parts]
            if None not in parts:
                words += [part.spelled() if isinstance(part, Cards) else str(part) for part in parts]
        return " ".join(words)

    def to_json(self) -> dict[str, Any]:
        present = {name: value for name, value in self.values.items() if value is not None}
        values = {name: dict(value.items()) if isinstance(value, Cards) else value for name, value in present.items()}
        return {"type": self.type, **values, "command": self.command}

    def __str__(self) -> str:
        return self.command

    def __repr__(self) -> str:
        return f"<{self.command}>"
