import tomllib
from pathlib import Path

import pytest

from rules import SEATS
from tests.rules.table import MAPS, Table

CASES = [
    case
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(file.read_text("utf-8")).get("case", [])
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_case_plays_as_written(case):
    prepared = {seat: case[seat] for seat in SEATS if seat in case}
    table = Table(MAPS[case["map"]] | case.get("scenario", {}), seats=case.get("seats", 3), **prepared)
    for line in map(str.strip, case["play"].strip().splitlines()):
        verb, _, rest = line.partition(" ")
        if verb == "expect":
            table.expect(rest)
        elif verb == "refuse":
            table.refuses(rest)
        elif verb == "legal":
            check_legal(table, rest)
        else:
            table.play(line)


def check_legal(table, claim):
    seat, _, rest = claim.partition(": ")
    pattern, _, wanted = rest.partition(" = ")
    listed = table.legal(seat, pattern)
    if wanted:
        assert (listed or ["none"]) == sorted(table.named(wanted).split(", ")), claim
    else:
        assert len(listed) == 1, claim
