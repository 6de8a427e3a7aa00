"""Who sits where in a league. Everyone plays equally often, meets as many others as can be, and gets even seats."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from math import ceil

SWAPS_TRIED = 60_000
FIRST_SLACK = 8
COST_OF_A_BLOCK = 1000  # against 1 for two people who meet a second time

Table = list[int]


def schedule(
    people: Sequence[int], table_size: int, games_each: int, apart: Collection[frozenset[int]] = (), seed: int = 0
) -> list[Table]:
    """Each table's people, in the order of their seats. Tables differ in size by one at most.

    The games run at once, so they need not come in rounds. The pairs in `apart` meet only if they must.
    """
    chance = random.Random(seed)
    seats = chance.sample(list(people), len(people)) * games_each
    count = ceil(len(seats) / min(table_size, len(people)))
    tables = [seats[len(seats) * at // count : len(seats) * (at + 1) // count] for at in range(count)]
    _Meetings(tables, apart).spread(chance)
    _even_out_seats(tables, chance)
    return tables


class _Meetings:
    """Swaps two people between tables whenever that makes meetings repeat no more than before."""

    def __init__(self, tables: list[Table], apart: Collection[frozenset[int]]) -> None:
        self.tables = tables
        self.met: Counter[frozenset[int]] = Counter(dict.fromkeys(apart, COST_OF_A_BLOCK))
        self.met.update(frozenset(pair) for table in tables for pair in combinations(table, 2))

    def spread(self, chance: random.Random) -> None:
        tried = 0
        while tried < SWAPS_TRIED and (repeats := self._repeats()):
            for table, person in repeats:
                other_table = chance.choice(self.tables)
                self._swap_if_no_worse(table, person, other_table, chance.choice(other_table))
            tried += len(repeats) + len(self.tables)

    def _repeats(self) -> list[tuple[Table, int]]:
        return [
            (table, person)
            for table in self.tables
            for pair in combinations(table, 2)
            if self.met[frozenset(pair)] > 1
            for person in pair
        ]

    def _swap_if_no_worse(self, one: Table, person: int, other: Table, partner: int) -> None:
        if person not in one or person in other or partner in one:
            return
        if self._replace(one, person, partner) + self._replace(other, partner, person) > 0:
            self._replace(other, person, partner)
            self._replace(one, partner, person)

    def _replace(self, table: Table, leaving: int, coming: int) -> int:
        """Returns by how much that adds to the repeats."""
        change = 0
        for third in table:
            if third != leaving:
                self.met[frozenset((leaving, third))] -= 1
                change += self.met[frozenset((coming, third))] - self.met[frozenset((leaving, third))]
                self.met[frozenset((coming, third))] += 1
        table[table.index(leaving)] = coming
        return change


def _even_out_seats(tables: list[Table], chance: random.Random) -> None:
    """Swaps two people at one table. At first a swap may make things a little worse, to get out of dead ends."""
    seats_of: dict[int, list[int]] = {}
    for table in tables:
        for seat, person in enumerate(table):
            seats_of.setdefault(person, []).append(seat)
    middle = sum(map(sum, seats_of.values())) / sum(map(len, seats_of.values()))

    def unevenness(seats: list[int]) -> float:
        """It grows with each seat that repeats, and as the seats lean early or late."""
        return sum(map(seats.count, seats)) + (sum(seats) - middle * len(seats)) ** 2 / 2

    def moved(person: int, old: int, new: int) -> list[int]:
        seats = list(seats_of[person])
        seats[seats.index(old)] = new
        return seats

    shared = [table for table in tables if len(table) > 1]
    tries = min(SWAPS_TRIED, 400 * len(shared))
    for tried in range(tries):
        slack = FIRST_SLACK * chance.random() * max(0, 1 - 1.5 * tried / tries)
        table = chance.choice(shared)
        early, late = chance.sample(range(len(table)), 2)
        after = {table[early]: moved(table[early], early, late), table[late]: moved(table[late], late, early)}
        if sum(map(unevenness, after.values())) <= slack + sum(unevenness(seats_of[person]) for person in after):
            seats_of |= after
            table[early], table[late] = table[late], table[early]
