"""A whole reply as a row of clauses, less its signature."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules import Action
from service.games.reading.sentences.clauses import Clause, Sentence
from service.games.reading.sentences.cues import GAME, SMALL
from service.games.reading.sentences.moods import set_moods

MOST_CLAUSES = 60
MOST_WORDS = 60  # of a clause


@dataclass
class Reply:
    language: str
    is_language_clear: bool
    clauses: list[Clause] = field(default_factory=list)
    sentence_of: dict[Clause, Sentence] = field(default_factory=dict)
    addressee_at: dict[Clause, str | None] = field(default_factory=dict)
    strict: dict[Clause, tuple[Action, ...]] = field(default_factory=dict)  # each is a line of commands
    sentences: list[Sentence] = field(default_factory=list)  # those in plain words
    unread: Sentence | None = None  # the first about the game that was too long, or came too late

    def add_strict(self, line: Sentence, commands: tuple[Action, ...]) -> None:
        self.strict[line.clauses[0]] = commands
        self._add_clauses(line)

    def add(self, sentence: Sentence) -> None:
        self.sentences.append(sentence)
        is_too_long = any(len(clause.words) > MOST_WORDS for clause in sentence.clauses)
        if not is_too_long and len(self.clauses) - len(self.strict) + len(sentence.clauses) <= MOST_CLAUSES:
            set_moods(sentence)
            self._add_clauses(sentence)
        elif self.unread is None and sentence.words.has(*GAME):
            self.unread = sentence

    def _add_clauses(self, sentence: Sentence) -> None:
        addressee = self.addressee_at[self.clauses[-1]] if self.clauses else None
        for clause in sentence.clauses:
            addressee = _addressee(clause, addressee)
            self.clauses.append(clause)
            self.sentence_of[clause], self.addressee_at[clause] = sentence, addressee

    def span_of(self, clauses: Sequence[Clause]) -> tuple[int, int]:
        """Where in the text their sentences start and end."""
        return self.sentence_of[clauses[0]].start, self.sentence_of[clauses[-1]].end


def _addressee(clause: Clause, so_far: str | None) -> str | None:
    """A name that stands by itself, or in a greeting, says who is spoken to from there on."""
    seats, rest = clause.words.values("seat"), clause.words.without(*SMALL, "seat", "good")
    if not seats or clause.words.has("owner") or len(rest) > rest.unknown or rest.unknown > 1:
        return so_far
    return seats[0] if len(seats) == 1 and not (clause.joint == "and" and so_far) else None
