"""Boards to draw."""

import random
from dataclasses import dataclass, replace
from functools import cache

from rules import Game, legal_actions, read_scenario, shipped_scenarios, waiting
from rules.board.places import kind_of
from rules.frame.twist import Mark, Twist
from service.pictures.scene import Scene, sample_scene

NAMES = {"red": "Alice", "blue": "Bob", "white": "Carol", "orange": "Dave"}
BUILDING = ("city", "settle", "ship", "road")

EVERY_SYMBOL = (
    Mark("G5", "raider", "raiders"),
    Mark("G4", "waypoint", "their course, in steps", "1"),
    Mark("G3", "waypoint", "their course, in steps"),
    Mark("G6.3", "armed", "warship", seat="red"),
    Mark("G7.5", "lane", "a reserved edge", seat="blue"),
    Mark("H7.12", "tower", "fortress and its strength", "3", "blue"),
    Mark("H6.6", "flag", "beachhead", seat="orange"),
    Mark("H3.6", "hut", "village: number, cloth left", "9·5"),
    Mark("B7.1", "star", "a point for the first ship"),
    Mark("C8.3", "card", "a card for the first ship"),
    Mark("D8.3", "anchor", "a harbour for the first ship", "ore"),
    Mark("E8.4", "pillar", "site of a wonder", "wall"),
    Mark("H4.4", "cross", "closed in set-up"),
)


@dataclass(frozen=True, kw_only=True)
class Marker(Twist):
    name = title = "marker"
    shown: tuple = ()

    def marks(self, table):
        return self.shown


def with_view(scene, **changes):
    return replace(scene, view=replace(scene.view, **changes))


def output_name(scene, place):
    return scene.view.board.grid.place(place, kind_of(place))


def lettered(scene, *places):
    return replace(scene, letters={output_name(scene, place): "abcdef"[index] for index, place in enumerate(places)})


def marked(scene, *marks):
    marks = tuple(mark._replace(place=output_name(scene, mark.place)) for mark in marks)
    return with_view(scene, scenario=replace(scene.view.scenario, twists=(Marker(shown=marks),)))


def shipped(slug="new-shores"):
    return read_scenario(shipped_scenarios()[slug])


def empty_board():
    return sample_scene(shipped())


@cache
def all_land(rows, columns):
    """A map with no sea at all, which is the most there can be to draw."""
    chance = random.Random(1)
    terrains, numbers = ["wood", "brick", "wool", "grain", "ore", "gold"], [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]
    lines = [
        " ".join(f"{chance.choice(terrains)}{chance.choice(numbers)}" for _ in range(columns)) for _ in range(rows)
    ]
    harbours = 'harbours = [{ at = "A1.9", trade = "ore" }, { at = "A2.1", trade = "any" }]'
    cells = "\n".join(lines)
    return read_scenario(
        f'name = "Plain"\nabout = "Land."\nplayers = [2, 6]\npoints = 10\nmap = """\n{cells}\n"""\n{harbours}'
    )


@cache
def mid_game(scenario=None, *, players=4, turns=60, seed=1):
    """Random seats that build whenever they can, seen by the one whose turn it is."""
    game, chance = Game(scenario or shipped(), players, bytes([seed])), random.Random(seed)
    while game.state.turn < turns and not game.state.winner:
        seat = waiting(game.state)[0].seat
        legal = list(legal_actions(game.state, seat))
        builds = next(filter(None, ([each for each in legal if each.type == kind] for kind in BUILDING)), None)
        game.submit(seat, chance.choice(builds or legal))
    events = [event for move in game.moves for event in move.events if event.places()]
    return Scene(game.view(game.state.active), NAMES, events[-4:])
