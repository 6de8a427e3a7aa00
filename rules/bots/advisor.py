"""What every bot offers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import NamedTuple, Self

from rules.board.places import Place
from rules.engine.views import View
from rules.frame.forms import Action
from rules.state.events import Event
from rules.state.message import EnglishText, Message, verbatim
from rules.state.seats import Seat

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


class Market(NamedTuple):
    """What trade could do for a seat, in whole sentences."""

    wishes: Sequence[Message] = ()  # what one more card would pay for
    verdicts: Mapping[int, Message] = {}  # whether an offer is fair, by its number


NO_MARKET = Market()


class Advisor(ABC):
    """It sees only what a seat may see, and gives the same advice for the same view, seed and information."""

    events: Sequence[Event] = ()
    seconds: float | None = None
    bots: Collection[Seat] = ()

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def informed(
        self, events: Sequence[Event] = (), *, seconds: float | None = None, bots: Collection[Seat] = ()
    ) -> Self:
        """A copy that knows more.

        `events` are as for `count_cards`. `seconds` is about how long it may think about a move; the rules have no
        clock, so it becomes an amount of work. `bots` are the seats that answer an offer at once.
        """
        advisor = copy(self)
        advisor.events, advisor.seconds, advisor.bots = events, seconds, bots
        return advisor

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

    def posts(self, view: View, standing: Sequence[Action] = ()) -> list[Action]:
        """The offers that the seat would leave for others to take in their turns. `standing` are those that it has."""
        return list(standing)

    def market(self, view: View) -> Market:
        return NO_MARKET
