"""What a picture shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules import Event, Scenario, View, new_game, view_for
from rules.board.places import Place
from rules.frame.twist import Mark, twists_of
from rules.state.message import Wording
from rules.state.seats import Seat

_SAMPLE_SEED = b"a sample deal"


@dataclass(frozen=True)
class Scene:
    view: View
    names: Mapping[Seat, str] = field(default_factory=dict)
    recent: Sequence[Event] = ()  # to mark as the last moves
    letters: Mapping[Place, str] = field(
        default_factory=dict
    )  # offered hexes, corners and edges: the letters of their replies
    wording: Wording = field(default_factory=Wording, compare=False)

    @property
    def marks(self) -> list[Mark]:
        return [mark for twist in twists_of(self.view.scenario) for mark in twist.marks(self.view)]

    @property
    def changed(self) -> list[Place]:
        """Where the last moves happened."""
        latest = {event.type: event for event in self.recent}
        lasting = [event for event in self.recent if not event.roams or event is latest[event.type]]
        places = {place for event in lasting for place in event.places()}
        return self.view.board.grid.in_order(places)

    @property
    def vacated(self) -> list[Place]:
        """The edges that ships left in the last moves, and that are still empty."""
        origins = {origin for event in self.recent if (origin := getattr(event, "origin", None))}
        grid = self.view.board.grid
        return grid.in_order((origins & grid.edges) - self.view.taken_edges())


def sample_scene(scenario: Scenario, wording: Wording | None = None) -> Scene:
    """A full table before its first move, dealt the same way every time."""
    _, most_players = scenario.players
    return Scene(view_for(new_game(scenario, most_players, _SAMPLE_SEED), None), wording=wording or Wording())
