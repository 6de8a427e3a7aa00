"""Which scenarios and table sizes a seek or a league may ask for."""

from rules.state.message import Message
from service.base.errors import Invalid
from service.games.lobby.creation import expect_seat_count
from service.scenarios.catalogue import Listed, shipped_list, unknown_scenario


def shipped_scenario(slug: str) -> Listed:
    """An upload may be private, or change, so it is no common ground for strangers."""
    listed = next((listed for listed in shipped_list() if listed.slug == slug), None)
    if listed is None:
        raise unknown_scenario(slug)
    return listed


def first_scenario_for(players: int) -> Listed | None:
    return next((listed for listed in shipped_list() if listed.players[0] <= players <= listed.players[1]), None)


def usual_table_size(scenario: Listed | None, liked: int) -> int:
    return min(max(liked, scenario.players[0]), scenario.players[1]) if scenario else liked


def expect_table_size(scenario: Listed | None, players: int) -> None:
    if scenario is None and first_scenario_for(players) is None:
        raise Invalid("wrong_seat_count", Message("No scenario is for a table of {players}.", players=players))
    if scenario:
        expect_seat_count(scenario, players)
