"""The course of a turn, paired turns and resigning (R10, R43, R44)."""

from dataclasses import dataclass, field

from rules.frame.forms import Form
from rules.frame.rule import Ask, Decision, Rule
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Message, SeatName
from rules.state.seats import Seat
from rules.state.table import Task, ThisTurn

BEFORE_ROLL = "roll"
AFTER_ROLL = "turn"
SEATS_FOR_PAIRED_TURNS = 5

_FRESH_TURN = ThisTurn()
_NEXT_TURN = Task("next_turn")

_ASK_TO_ROLL = Ask(
    Message("Please roll the dice."),
    Message("The game is waiting for {seat} to roll the dice."),
    Message("Roll the dice"),
)
_ASK_TO_PLAY = Ask(
    Message("Please build, trade or end the turn."),
    Message("The game is waiting for {seat} to build, trade or end the turn."),
    Message("Build, trade or end the turn"),
)


@dataclass
class TurnBegan(Event):
    """A turn began. A paired turn has no roll."""

    type = "turn_began"
    seat: Seat
    turn: int
    paired: bool

    def sentence(self) -> Message:
        if self.paired:
            return Message("{seat} began turn {turn}, a paired turn.", seat=SeatName(self.seat), turn=self.turn)
        return Message("{seat} began turn {turn}.", seat=SeatName(self.seat), turn=self.turn)


@dataclass
class TurnEnded(Event):
    """A turn ended, and its open offers lapsed."""

    type = "turn_ended"
    final = True
    seat: Seat

    def sentence(self) -> Message:
        return Message("{seat} ended the turn.", seat=SeatName(self.seat))


@dataclass
class Resigned(Event):
    """A seat went out of the game, and `returned` its cards to the bank."""

    type = "resigned"
    final = True
    seat: Seat
    returned: Cards | None = field(default=None, compare=False)  # None in games from before it was kept

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.seat, BANK, self.returned)]

    def sentence(self) -> Message:
        return Message("{seat} resigned.", seat=SeatName(self.seat))


def end_turn(draft: Draft) -> None:
    """End the turn once the debts are settled, unless the game is won first."""
    draft.course = (_NEXT_TURN,)


def _first_turn(draft: Draft, task: Task) -> None:
    draft.roller = draft.in_game[0]
    _begin_turn(draft, draft.roller)


def _next_turn(draft: Draft, task: Task) -> None:
    draft.offers = ()
    draft.emit(TurnEnded(draft.active))
    if draft.winner:
        return
    following = draft.seats_after(draft.roller)
    if len(draft.in_game) >= SEATS_FOR_PAIRED_TURNS and not draft.is_paired_turn:
        _begin_turn(draft, following[2])
    else:
        draft.roller = following[0]
        _begin_turn(draft, draft.roller)


def _begin_turn(draft: Draft, seat: Seat) -> None:
    draft.turn += 1
    draft.stage += 1
    draft.active = seat
    draft.this_turn = _FRESH_TURN
    draft.bought = ()
    paired = draft.is_paired_turn
    draft.course = (Task(AFTER_ROLL if paired else BEFORE_ROLL, seat),)
    draft.emit(TurnBegan(seat, draft.turn, paired))


class End(Rule):
    form = Form("end", "end", Message("End your turn."), "end", also=("end turn", "end of turn", "finish turn"))
    during = (AFTER_ROLL,)

    def perform(self, draft: Draft, seat: Seat) -> None:
        end_turn(draft)


class Resign(Rule):
    form = Form("resign", "resign", Message("Go out of the game for good. Your pieces stay on the board."), "resign")
    during = ()
    anyone = True
    listed = False

    def perform(self, draft: Draft, seat: Seat) -> None:
        draft.in_game = tuple(other for other in draft.in_game if other != seat)
        hand = draft.hands[seat]
        draft.pay(seat, hand)
        draft.development = {**draft.development, seat: ()}
        draft.debts = tuple(task for task in draft.debts if task.seat != seat)
        draft.course = tuple(task for task in draft.course if task.seat != seat)
        offers = (offer.declined_by(seat) for offer in draft.offers if offer.maker != seat)
        draft.offers = tuple(offer for offer in offers if offer.open_to)
        if seat == draft.active and not draft.in_setup:
            end_turn(draft)
        draft.emit(Resigned(seat, hand))


RULES = (End(), Resign())
DECISIONS = (
    Decision(BEFORE_ROLL, "roll", lambda table, seat: _ASK_TO_ROLL, lapses=False),
    Decision(AFTER_ROLL, "turn", lambda table, seat: _ASK_TO_PLAY, lapses=False),
)
STEPS = {"first_turn": _first_turn, "next_turn": _next_turn}
