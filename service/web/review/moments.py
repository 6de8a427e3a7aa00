"""A costly decision as the page shows it: with the hand and the board of that time."""

from collections.abc import Sequence
from dataclasses import dataclass

import rules
from rules import View
from rules.board.places import Place
from service.games.history.log import mainline
from service.games.history.steps import view_after
from service.games.loading import LoadedGame
from service.games.review.findings import Moment
from service.pictures.scene import Scene

PLAYED, BETTER = "A", "B"


@dataclass(frozen=True)
class ShownMoment:
    moment: Moment
    view: View

    @property
    def letters(self) -> dict[Place, str]:
        letters: dict[Place, str] = {}
        for letter, commands in ((PLAYED, self.moment.played), (BETTER, self.moment.better)):
            for place in {place for action in rules.parse(commands, self.view) for place in action.places}:
                letters[place] = letters.get(place, "") + letter
        return letters

    @property
    def scene(self) -> Scene:
        return Scene(self.view, letters=self.letters)


def shown_moments(loaded: LoadedGame, moments: Sequence[Moment]) -> list[ShownMoment]:
    entries = mainline(loaded) if moments else []
    return [ShownMoment(moment, view_after(loaded, entries[moment.move - 1], moment.seat)) for moment in moments]
