"""A stretch of a reply that may ask for one thing."""

from dataclasses import dataclass, replace
from functools import cached_property

from service.games.reading.sentences.clauses import Clause
from service.games.reading.words.tokens import Token, Words

_PAUSE = Token("", "", 0, 0, {"pause": ""})


@dataclass(frozen=True)
class Request:
    clauses: tuple[Clause, ...]
    addressee: str | None = None  # the seat that was last spoken to

    @cached_property
    def words(self) -> Words:
        return Words(token for clause in self.clauses for token in clause.words)

    @cached_property
    def paused_words(self) -> Words:
        """With a pause after each clause, so that `the 6, wood and ore` holds no `6 wood`."""
        return Words(token for clause in self.clauses for token in (*clause.words, _PAUSE))

    def with_words(self, words: Words) -> "Request":
        return replace(self, clauses=(replace(self.clauses[0], words=words),))
