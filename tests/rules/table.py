"""A game that tests play and question in the players' language."""

import json
import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

import rules
from rules.board.places import kind_of
from rules.engine.views import open_view
from rules.language.replay import play_line

MAPS = tomllib.loads((Path(__file__).parent / "cases" / "maps.toml").read_text("utf-8"))
STRAIT, PLAIN, MINE = MAPS["strait"], MAPS["plain"], MAPS["mine"]

_SPELLED_OTHERWISE = ("offer", "resign", "discard", "gold", "trade")


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value)


def scenario_text(keys, **more):
    """A scenario file for 2 to 6 seats, with 10 points and no set-up unless the keys say otherwise."""
    keys = {"name": "Test", "players": [2, 6], "points": 10, "setup_rounds": 0} | keys | more
    return "".join(f"{key} = {as_toml(value)}\n" for key, value in keys.items())


def has(**things):
    """What a seat starts with: `has(settlements="B2.6 C3.2", hand="2 wool 1 ore", knights=2)`."""
    prepared = {}
    for key, value in things.items():
        if key in ("hand", "development"):
            prepared[key] = {kind: int(count) for count, kind in re.findall(r"(\d+) (\w+)", value)}
        else:
            prepared[key] = value.split() if isinstance(value, str) else value
    return prepared


class Table:
    """`Table(STRAIT, red=has(...), points=5)`: a colour prepares that seat, and any other keyword is a scenario key."""

    def __init__(self, keys, *, seats=3, seed=b"test", **more):
        prepared = {seat: more.pop(seat) for seat in rules.SEATS if seat in more}
        scenario = rules.read_scenario(scenario_text(keys, players=[seats, seats], seats=prepared, **more))
        self.state = rules.new_game(scenario, seats, seed)
        self.events = []

    def play(self, *lines):
        """Play lines of a record. Returns the last move."""
        for line in lines:
            move = play_line(self.state, line)
            if move.action.type not in _SPELLED_OTHERWISE:
                assert move.action in rules.legal_actions(self.state, move.seat), f"{line} was not listed"
            self.state = move.state
            self.events += move.events
        return move

    def refuses(self, line, code=None):
        """The move is refused, and is not in the legal list. Returns the refusal."""
        with pytest.raises(rules.Refusal) as raised:
            play_line(self.state, line)
        seat, _, command = line.partition(": ")
        assert self.named(command) not in self.legal(seat)
        assert raised.value.code == (code or raised.value.code) and raised.value.message
        return raised.value

    def submit(self, seat, commands, *, preview=False):
        outcome = rules.run(self.state, seat, rules.parse(commands, self.state), preview=preview)
        if not preview:
            self.state = outcome.state
        return outcome

    def expect(self, claims):
        """Check parts of the position: `red.hand = 1 wood 2 ore, winner = none`."""
        for claim in self.named(claims).split(", "):
            path, wanted = claim.split(" = ")
            assert _as_words(self._look_up(path)) == sorted(re.findall(r"\d+ [a-z]+|\S+", wanted)), claim

    def legal(self, seat, pattern="*"):
        commands = [action.command for action in rules.legal_actions(self.state, seat)]
        return sorted(command for command in commands if fnmatchcase(command, self.named(pattern)))

    def points(self, seat):
        return self.state.points(seat)

    @property
    def position(self):
        return rules.position(open_view(self.state))

    def named(self, text):
        """The text with each place under its output name."""
        grid = self.state.board.grid

        def output_name(match):
            try:
                return grid.place(match[0], kind_of(match[0]))
            except ValueError:
                return match[0]

        return re.sub(r"[A-Z]\d+\.\d+", output_name, text)

    def _look_up(self, path):
        keys = path.split(".")
        if keys == ["acting"]:
            return [seat for seat in self.state.seats if self.legal(seat)]
        if keys[-1] == "movable":
            return list({command.split()[1] for command in self.legal(keys[0], "move *")})
        value = self.position["seats"] if keys[0] in rules.SEATS else self.position
        for key in keys:
            value = value[key]
        return value


def _as_words(value):
    if isinstance(value, dict):
        value = [f"{count} {kind}" for kind, count in value.items() if count]
    if isinstance(value, list):
        return sorted(map(str, value)) or ["none"]
    return ["none" if value is None else str(value)]
