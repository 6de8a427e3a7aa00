"""Moving the robber and stealing (R36)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.board.places import Hex
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, Subject, expect_within, passing
from rules.frame.rule import Args, Ask, Decision, Rule
from rules.frame.twist import twists_of, vetoes
from rules.state.cards import Cards, Resource
from rules.state.draft import Draft
from rules.state.events import Event, Transfer
from rules.state.message import Listing, Message, PlaceName, SeatName, colour, sentences
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

MOVE_ROBBER = "robber"
ROBBERY = "raid"  # the step after a 7 or a knight. Snapshots store this name.

_NOT_LAND = Message("The robber must go to a land hex, and {place} is not one.")
_SAME_PLACE = Message("The robber is on {place} already and must move.")


@dataclass
class RobberMoved(Event):
    """The robber went to another hex."""

    type = "robber_moved"
    roams = True
    seat: Seat
    hex: Hex

    def sentence(self) -> Message:
        return Message("{seat} moved the robber to {place}.", seat=SeatName(self.seat), place=PlaceName(self.hex))


@dataclass
class Stole(Event):
    """A card was stolen. Only the two seats see which."""

    type = "stole"
    reveals = True
    secrets = ("resource",)
    seat: Seat
    victim: Seat
    resource: Resource | None

    def witnesses(self) -> tuple[Seat, ...]:
        return self.seat, self.victim

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.victim, self.seat, Cards.of(self.resource) if self.resource else None)]

    def sentence(self) -> Message:
        seat, victim = SeatName(self.seat), SeatName(self.victim)
        if self.resource:
            return Message(
                "{seat} stole {cards} from {victim}.", seat=seat, cards=Cards.of(self.resource), victim=victim
            )
        return Message("{seat} stole a card from {victim}.", seat=seat, victim=victim)


def steal(draft: Draft, thief: Seat, victim: Seat) -> None:
    resource = draft.chance.reveal_one("steal", draft.hands[victim].singles())
    draft.hand_over(victim, thief, Cards.of(resource))
    draft.emit(Stole(thief, victim, resource))


def exposed_seats(table: Table, thief: Seat) -> list[Seat]:
    """The other seats that no twist protects."""
    seats = [seat for seat in table.in_game if seat != thief]
    for twist in twists_of(table.scenario):
        seats = [seat for seat in seats if not twist.spares(table, seat)]
    return seats


def victim_name(victim: Seat, thief: Seat) -> SeatName | Message:
    """A thief who names their own seat reads its colour, not "You cannot rob you"."""
    return colour(victim) if victim == thief else SeatName(victim)


def robbable_seats(table: Table, thief: Seat) -> list[Seat]:
    return [seat for seat in exposed_seats(table, thief) if table.card_count(seat)]


class MoveFigure(Rule):
    """Moving a figure to a hex and robbing a seat there."""

    during = (MOVE_ROBBER,)
    ask: ClassVar[Ask]  # when this figure may be moved; a twist's names the robber too
    no_victim: ClassVar[Message]  # why {victim} cannot be robbed at {place}

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        raise NotImplementedError

    def hexes_held(self, table: Table, seat: Seat) -> set[Hex]:
        """The hexes on which the seat can be robbed."""
        raise NotImplementedError

    def move_figure(self, draft: Draft, seat: Seat, hex_: Hex) -> None:
        raise NotImplementedError

    def targets(self, table: Table, seat: Seat) -> list[Seat]:
        """The seats that have something to lose."""
        return robbable_seats(table, seat)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        victims: dict[Hex, list[Seat | None]] = {}
        for target in self.targets(state, seat):
            for hex_ in self.hexes_held(state, target):
                victims.setdefault(hex_, []).append(target)
        hexes = state.board.grid.in_order(passing(self.limits(state, seat)))
        return ((hex_, victim) for hex_ in hexes for victim in victims.get(hex_, [None]))

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        hex_, named = args
        expect_within(self.limits(state, seat), hex_)
        victims = [target for target in self.targets(state, seat) if hex_ in self.hexes_held(state, target)]
        if named is None and len(victims) > 1:
            seats = Listing(map(SeatName, victims), "or")
            raise Refusal("name_victim", Message("Name whom you rob at {place}: {seats}.", place=hex_, seats=seats))
        if named is not None and named not in victims:
            cause = self.no_victim.with_params(victim=victim_name(named, seat), place=hex_)
            seats = Listing(map(SeatName, victims), "or")
            others = Message("There you can rob {seats}.", seats=seats) if victims else Message("Name no one there.")
            raise Refusal("no_victim", sentences(cause, others))
        return hex_, named or next(iter(victims), None)

    def perform(self, draft: Draft, seat: Seat, hex_: Hex, victim: Seat | None) -> None:
        draft.done(seat)
        self.move_figure(draft, seat, hex_)
        if victim:
            steal(draft, seat, victim)


def robber_limits(table: Table) -> Iterator[Limit]:
    yield Only(table.board.land, "not_land", _NOT_LAND)
    yield Never({table.robber or ""}, "same_place", _SAME_PLACE)


class MoveRobber(MoveFigure):
    form = Form(
        "robber",
        "robber {hex} [{victim:seat}]",
        Message("Move the robber, and steal a card from a seat that has a building there."),
        "robber C3 blue",
        also=("[move] robber [to] {hex} [steal] [rob] [card] [from] [{victim:seat}]",),
    )
    ask = Ask(
        Message("Please move the robber."),
        Message("The game is waiting for {seat} to move the robber."),
        Message("Move the robber"),
    )
    no_victim = Message(
        "You cannot rob {victim} at {place}: a victim is another seat with a building on the hex and a card in hand."
    )

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield from robber_limits(table)
        yield from vetoes(table, seat, Subject.ROBBER)

    def hexes_held(self, table: Table, seat: Seat) -> set[Hex]:
        return table.board.grid.hexes_beside(table.buildings(seat))

    def move_figure(self, draft: Draft, seat: Seat, hex_: Hex) -> None:
        draft.robber = hex_
        draft.emit(RobberMoved(seat, hex_))


def _owe_robber_move(draft: Draft, task: Task) -> None:
    draft.owe_first(Task(MOVE_ROBBER, task.seat))


def _ask(table: Table, seat: Seat) -> Ask:
    twists = twists_of(table.scenario)
    for rule in (rule for twist in twists for rule in twist.rules_among(twists)):
        if isinstance(rule, MoveFigure) and not any(twist.forbid(table, seat, rule.form.type) for twist in twists):
            return rule.ask
    return MoveRobber.ask


RULES = (MoveRobber(),)
DECISIONS = (Decision(MOVE_ROBBER, "robber", _ask),)
STEPS = {ROBBERY: _owe_robber_move}
