"""The options that a scenario leaves to whoever makes a game, described for forms and clients."""

from typing import Any, Literal, NamedTuple

from rules.frame.options import options_of
from rules.frame.twist import Twist
from rules.scenarios.game_options import BOARDS, number_key
from rules.scenarios.reader import examine
from rules.state.message import Message
from rules.state.scenario import Scenario
from rules.twists import all_twists


class GameOption(NamedTuple):
    key: str
    title: Message
    kind: Literal["number", "choice", "switch"]
    default: int | str | bool  # False for a number whose twist is off
    about: Message
    choices: tuple[str, ...] = ()


def options_for(scenario: Scenario) -> list[GameOption]:
    """A twist that the scenario cannot take, or cannot do without, is not offered."""
    boards = Message("`fixed` is the map as its file has it; `shuffled` mixes terrain and numbers within each island.")
    points = Message("Fewer points make a shorter game.")
    switched = (_switch(scenario, kind) for kind in all_twists().values() if kind.optional)
    return [
        GameOption("points", Message("Points to win"), "number", scenario.points, points),
        GameOption("board", Message("Board"), "choice", scenario.options.get("board", BOARDS[0]), boards, BOARDS),
        *filter(None, switched),
    ]


def _switch(scenario: Scenario, kind: type[Twist[Any]]) -> GameOption | None:
    now = scenario.twist(kind)
    other, problems = examine(scenario.source, {**scenario.options, kind.name: now is None})
    twist = now or (other.twist(kind) if other else None)
    if problems or twist is None:
        return None
    if key := number_key(kind):
        default = getattr(now, options_of(kind)[key].name) if now else False
        return GameOption(kind.name, kind.title, "number", default, options_of(kind)[key].metadata["description"])
    return GameOption(kind.name, kind.title, "switch", now is not None, twist.explain())
