"""One way to take a request, with the evidence that speaks for it or against it."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import Action
from service.games.reading.outlook import Option

MOST_OPTIONS = 12  # of a meaning, and so of the choices in a question


class Evidence(NamedTuple):
    """Each feature has a learnt weight in each role."""

    role: str
    features: tuple[str, ...]


class Meaning(NamedTuple):
    options: list[Option]  # they fit equally well, so of several none can run
    roles: tuple[str, ...] = ()  # what the request's words must say, beyond its act: `yes`, `city`, `plan`
    notes: tuple[str, ...] = ()  # features of how it was found
    evidence: tuple[Evidence, ...] = ()  # about single words
    is_guess: bool = False  # it may be offered as a choice, but never runs

    def noting(self, *notes: str) -> "Meaning":
        return self._replace(notes=(*self.notes, *notes))


def each_alone(actions: Iterable[Action]) -> list[Option]:
    return [(action,) for action in actions]


def those_true(**notes: object) -> tuple[str, ...]:
    return tuple(note for note, holds in notes.items() if holds)
