"""A scenario's name and description. Those that come with Seapost are translated, and an author's own never are."""

import tomllib
from functools import cache
from typing import Protocol

from rules import shipped_scenarios
from rules.state.message import Message, in_context, verbatim

SCENARIO_NAME, SCENARIO_ABOUT = "scenario name", "scenario description"


class Described(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def about(self) -> str: ...


@cache
def shipped_texts() -> frozenset[tuple[str, str]]:
    """Each name, with its description."""
    files = map(tomllib.loads, shipped_scenarios().values())
    return frozenset((file["name"], _on_one_line(file["about"])) for file in files)


def scenario_name(scenario: Described) -> Message:
    return in_context(SCENARIO_NAME, scenario.name) if _is_shipped(scenario) else verbatim(scenario.name)


def scenario_about(scenario: Described) -> Message:
    return (
        in_context(SCENARIO_ABOUT, _on_one_line(scenario.about)) if _is_shipped(scenario) else verbatim(scenario.about)
    )


def _is_shipped(scenario: Described) -> bool:
    """A game keeps only the text of its scenario, so that is what tells."""
    return (scenario.name, _on_one_line(scenario.about)) in shipped_texts()


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
