"""Each seat's score and what makes it up, and the twists' status, from one view."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rules import View
from rules.actions.development import CARD_TITLES
from rules.state.seats import Seat
from service.base.wording import capitalised


@dataclass(frozen=True)
class Scoreboard:
    view: View
    names: Mapping[Seat, str]

    def sources(self, seat: Seat) -> dict[str, int]:
        point_cards = self.view.points(seat) - self.view.open_points(seat)
        return self.view.point_sources(seat) | ({"point cards": point_cards} if point_cards else {})

    def development(self, seat: Seat) -> dict[str, int]:
        held = Counter(self.view.development.get(seat, ()))
        return {capitalised(CARD_TITLES[card].removeprefix("a ")): count for card, count in held.items()}

    @property
    def twist_status(self) -> list[str]:
        twists = self.view.scenario.twists
        return [capitalised(line) for twist in twists for line in twist.status(self.view, self.names.__getitem__)]
