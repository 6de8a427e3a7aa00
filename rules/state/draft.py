"""A state while one move is changing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.state.cards import NO_CARDS, Cards, without_one
from rules.state.chance import Chance
from rules.state.events import Event, Purchase
from rules.state.message import Message, SeatName, plural
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Task


@dataclass
class Won(Event):
    """The game is over. `by` is `points`, `last_seat`, `turn_limit` or a twist's name."""

    type = "won"
    reveals = True
    seat: Seat
    points: int
    by: str

    def sentence(self) -> Message:
        seat = SeatName(self.seat)
        if self.by == "last_seat":
            return plural(
                "{seat} won as the last seat in the game, with {count} point.",
                "{seat} won as the last seat in the game, with {count} points.",
                self.points,
                seat=seat,
            )
        if self.by == "turn_limit":
            return plural(
                "{seat} won at the turn limit, with {count} point.",
                "{seat} won at the turn limit, with {count} points.",
                self.points,
                seat=seat,
            )
        return plural("{seat} won, with {count} point.", "{seat} won, with {count} points.", self.points, seat=seat)


class Draft(State):
    """A shallow copy of a state. Assign new values to its fields; never change a value in place."""

    __slots__ = ("chance", "events", "price")  # kept out of the fields, which `finish` hands over as they are

    def __init__(self, state: State, given: Sequence[str] = ()) -> None:
        self.__dict__ = state.__dict__.copy()
        self.chance = Chance(state.seed, state.draws, given)
        self.events: list[Event] = []
        self.price = NO_CARDS  # of the move, until an event has told it

    def finish(self) -> State:
        """The new state. The draft must not be changed after this."""
        self.draws = self.chance.draws
        state = State.__new__(State)
        state.__dict__ = self.__dict__
        return state

    def emit(self, event: Event) -> None:
        """Note what happened, and let each twist react to it at once, in their order."""
        if isinstance(event, Purchase):
            event.paid, self.price = self.price, NO_CARDS
        self.events.append(event)
        for twist in self.scenario.twists:
            twist.react(self, event)

    def win(self, seat: Seat, by: str) -> None:
        if self.winner is None:
            self.winner, self.won_by = seat, by
            self.emit(Won(seat, self.points(seat), by))

    def pay(self, seat: Seat, cards: Cards) -> None:
        self.hands = {**self.hands, seat: self.hands[seat].minus(cards)}
        self.bank = self.bank.plus(cards)

    def take(self, seat: Seat, cards: Cards) -> None:
        self.hands = {**self.hands, seat: self.hands[seat].plus(cards)}
        self.bank = self.bank.minus(cards)

    def hand_over(self, giver: Seat, taker: Seat, cards: Cards) -> None:
        self.hands = {**self.hands, giver: self.hands[giver].minus(cards), taker: self.hands[taker].plus(cards)}

    def draw_development_card(self, seat: Seat) -> str:
        card = self.chance.reveal_one("deck", self.deck)
        self.deck = without_one(self.deck, card)
        self.development = {**self.development, seat: tuple(sorted((*self.development[seat], card)))}
        self.bought += (card,)
        return card

    def owe(self, task: Task) -> None:
        """Add a debt after those that arose earlier."""
        self.debts += (task,)

    def owe_first(self, *tasks: Task) -> None:
        self.debts = tasks + self.debts

    def done(self, seat: Seat | None) -> None:
        """Remove the seat's current task from the agenda."""
        if not self.debts:
            self.course = self.course[1:]
            return
        kind = self.task.kind
        at = next(at for at, task in enumerate(self.debts) if task.kind == kind and task.seat == seat)
        self.debts = self.debts[:at] + self.debts[at + 1 :]
