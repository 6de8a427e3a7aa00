"""Moving the robber and stealing (R36)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.board.places import Hex
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, Subject, expect_within, passing
from rules.frame.rule import Args, Decision, Rule
from rules.frame.twist import twists_of, vetoes
from rules.state.cards import Cards, Resource
from rules.state.draft import Draft
from rules.state.events import Event, Namer
from rules.state.refusal import Refusal, listing
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

RAID = "robber"


@dataclass
class RobberMoved(Event):
    """The robber went to another hex."""

    type = "robber_moved"
    roams = True
    seat: Seat
    hex: Hex

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} moved the robber to {self.hex}."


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

    def tell(self, name: Namer) -> str:
        return (
            f"{name(self.seat)} stole {f'1 {self.resource}' if self.resource else 'a card'} from {name(self.victim)}."
        )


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


def robbable_seats(table: Table, thief: Seat) -> list[Seat]:
    return [seat for seat in exposed_seats(table, thief) if table.card_count(seat)]


class Raid(Rule):
    """Moving a figure to a hex and robbing a seat there."""

    during = (RAID,)
    presence: ClassVar[str]  # what a victim must have on the hex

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
            raise Refusal("name_victim", f"Name whom you rob at {hex_}: {listing(victims, 'or')}.")
        if named is not None and named not in victims:
            others = f"There you can rob {listing(victims, 'or')}." if victims else "Name no one there."
            rule = f"a victim is another seat with {self.presence} on the hex and a card in hand"
            raise Refusal("no_victim", f"You cannot rob {named} at {hex_}: {rule}. {others}")
        return hex_, named or next(iter(victims), None)

    def perform(self, draft: Draft, seat: Seat, hex_: Hex, victim: Seat | None) -> None:
        draft.done(seat)
        self.move_figure(draft, seat, hex_)
        if victim:
            steal(draft, seat, victim)


def robber_limits(table: Table) -> Iterator[Limit]:
    yield Only(table.board.land, "not_land", "The robber must go to a land hex, and {place} is not one.")
    yield Never({table.robber or ""}, "same_place", "The robber is on {place} already and must move.")


class MoveRobber(Raid):
    form = Form(
        "robber",
        "robber {hex} [{victim:seat}]",
        "Move the robber, and steal a card from a seat that has a building there.",
        "robber C3 blue",
        also=("[move] robber [to] {hex} [steal] [rob] [card] [from] [{victim:seat}]",),
    )
    presence = "a building"

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield from robber_limits(table)
        yield from vetoes(table, seat, Subject.ROBBER)

    def hexes_held(self, table: Table, seat: Seat) -> set[Hex]:
        return table.board.grid.hexes_beside(table.buildings(seat))

    def move_figure(self, draft: Draft, seat: Seat, hex_: Hex) -> None:
        draft.robber = hex_
        draft.emit(RobberMoved(seat, hex_))


def _raid(draft: Draft, task: Task) -> None:
    draft.owe_first(Task(RAID, task.seat))


def _ask(table: Table, seat: Seat) -> str:
    twists = twists_of(table.scenario)
    forms = [rule.form for twist in twists for rule in twist.rules_among(twists) if RAID in rule.during]
    allowed = [form for form in forms if not any(twist.forbid(table, seat, form.type) for twist in twists)]
    figures = dict.fromkeys(["robber", *(form.pattern.split()[0] for form in allowed)])
    return f"move the {listing(list(figures), 'or')}"


RULES = (MoveRobber(),)
DECISIONS = (Decision(RAID, "robber", _ask),)
STEPS = {"raid": _raid}
