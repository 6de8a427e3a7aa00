"""Each seat's score and what makes it up, and the twists' status, from one view."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rules import View
from rules.frame.twist import twists_of
from rules.state.message import Wording, capitalised
from rules.state.names import card_name
from rules.state.seats import Seat


@dataclass(frozen=True)
class Scoreboard:
    view: View
    names: Mapping[Seat, str]

    def sources(self, seat: Seat) -> dict[str, int]:
        point_cards = self.view.points(seat) - self.view.open_points(seat)
        return self.view.point_sources(seat) | ({"point cards": point_cards} if point_cards else {})

    def development(self, seat: Seat) -> dict[str, int]:
        held = Counter(self.view.development.get(seat, ()))
        return {capitalised(str(card_name(card))): count for card, count in held.items()}

    @property
    def twist_status(self) -> list[str]:
        twists = twists_of(self.view.scenario)
        return [Wording(self.names).heading(line) for twist in twists for line in twist.status(self.view)]
