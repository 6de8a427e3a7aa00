"""What every bot offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from rules.board.places import Place
from rules.engine.views import View
from rules.frame.forms import Action
from rules.state.message import EnglishText, Message, verbatim

TO_PLAY_ON = Message("to play on")


class Suggestion(NamedTuple):
    """Commands that can be sent as they stand."""

    actions: tuple[Action, ...]
    why: str  # in English, to follow the commands in a sentence: `for wood 8, ore 5 and grain 9`
    places: tuple[Place, ...] = ()  # those to letter on the picture

    @property
    def sentence(self) -> Message:
        """`why` for any reader. A plain `str` is shown as the bot wrote it."""
        return self.why.message if isinstance(self.why, EnglishText) else verbatim(self.why)

    @property
    def commands(self) -> str:
        return "; ".join(action.command for action in self.actions)


class Advisor(ABC):
    """It sees only a seat's view, and gives the same advice for the same view and seed."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @abstractmethod
    def choose(self, view: View) -> Action:
        """The next move. `view.legal` is never empty; it may hold only answers to another seat's offers."""

    def suggest(self, view: View) -> list[Suggestion]:
        """A few ways to go on, best first. Each ends the turn where it can."""
        return [Suggestion((self.choose(view),), EnglishText.of(TO_PLAY_ON))] if view.legal else []

    def least_harm(self, view: View) -> Action:
        """The move for a seat that has run out of time: it spends nothing and gives nothing away."""
        return next((action for action in view.legal if action.type in ("roll", "end")), None) or self.choose(view)

    def plans(self, view: View) -> list[Action]:
        """The builds that the seat would like to make as soon as it can pay, best first, for standing orders."""
        return []
