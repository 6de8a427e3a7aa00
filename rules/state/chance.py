"""Chance, drawn from HMAC streams over a seed, or taken from a record's `=>`."""

import hashlib
import hmac
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from rules.state.refusal import Refusal

T = TypeVar("T")

# Records name the method that they were drawn by. Any change to what a seed gives needs a new version.
CHANCE_METHOD = 1


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def seed_from(secret: bytes, contributions: Iterable[str] = ()) -> bytes:
    """The seed of a game. Contributions are sorted, since the seed itself decides who sits where."""
    return hmac.digest(secret, json.dumps(sorted(contributions)).encode(), "sha256")


def lot_of(seed: bytes, contribution: str) -> bytes:
    """Players sit in the rising order of their lots."""
    return hmac.digest(seed, json.dumps(["seat", contribution]).encode(), "sha256")


class Chance:
    """The chance of one move. Each stream has its own counter, so buying a card never shifts the dice."""

    def __init__(self, seed: bytes | None, draws: Mapping[str, int], given: Sequence[str] = ()) -> None:
        self.seed = seed
        self.draws = draws
        self.given = given
        self.results: tuple[str, ...] = ()

    def below(self, stream: str, bound: int) -> int:
        if self.seed is None:
            raise Refusal("chance_unknown", "This needs chance, but the record has no `secret` and no `=>` result.")
        count = self.draws.get(stream, 0)
        self.draws = {**self.draws, stream: count + 1}
        # 256 bits against a bound of a few thousand at most: the bias of the remainder is beyond measuring.
        return int.from_bytes(hmac.digest(self.seed, f"{stream}:{count}".encode(), "sha256")) % bound

    def any_of(self, stream: str, options: Sequence[T]) -> T:
        return options[self.below(stream, len(options))]

    def shuffled(self, stream: str, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(stream, len(left))) for _ in range(len(left))]

    def reveal(self, draw: Callable[[], str], is_possible: Callable[[str], bool]) -> str:
        """One result for the record: the next given one if there is any (R45), else what `draw` gives."""
        if len(self.results) >= len(self.given):
            result = draw()
        else:
            result = self.given[len(self.results)]
            if not is_possible(result):
                raise Refusal("impossible_chance", f"Chance could not have given `{result}` here.")
            if self.seed is not None:
                draw()  # keeps the streams in step, so that later results may be left out
        self.results += (result,)
        return result

    def reveal_one(self, stream: str, options: Sequence[str]) -> str:
        return self.reveal(partial(self.any_of, stream, options), options.__contains__)

    def expect_all_used(self) -> None:
        if self.given and (unused := self.given[len(self.results) :]):
            raise Refusal("impossible_chance", f"This move has no chance in it that could give `{unused[0]}`.")
