"""Wonders that are claimed and then built, level by level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.actions.turns import AFTER_ROLL
from rules.board.places import Corner, Place
from rules.frame.editing import (
    EACH_TABLE,
    PlaceKey,
    Start,
)
from rules.frame.forms import Form
from rules.frame.options import cards, did_you_mean, list_of, option, place, record, table_of, whole
from rules.frame.rule import Args, Rule
from rules.frame.twist import Goal, Mark, Twist
from rules.state.cards import RESOURCE_SYNONYMS, Cards
from rules.state.codec import encode
from rules.state.draft import Draft
from rules.state.events import Event, Purchase
from rules.state.message import CommandText, Listing, Message, SeatName, in_context, plural, sentences
from rules.state.refusal import Reason, Refusal, counted
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table
from rules.twists._landmarks import Landmark, landmark_faults

_HAS_WONDER = Reason("has_wonder", Message("A seat claims one wonder, and you have yours."))
_NO_WONDER = Reason("no_wonder", Message("You must claim a wonder before you can build it."))
# Those of the shipped scenarios. An author's own names stay as they are.
_NAMES = {
    "bridge": in_context("wonder", "bridge"),
    "cathedral": in_context("wonder", "cathedral"),
    "library": in_context("wonder", "library"),
    "lighthouse": in_context("wonder", "lighthouse"),
    "monument": in_context("wonder", "monument"),
    "theatre": in_context("wonder", "theatre"),
    "wall": in_context("wonder", "wall"),
}
# None needs a site or a harbour, so they suit any map.
_FIRST_WONDERS = {
    "theatre": {"cost": {"wool": 3, "brick": 1, "wood": 1}, "needs": {"cities": 2}},
    "cathedral": {"cost": {"ore": 3, "brick": 1, "grain": 1}, "needs": {"cities": 1, "points": 6}},
    "monument": {"cost": {"grain": 3, "ore": 2}, "needs": {"cities": 1, "route": 5}},
    "wall": {"cost": {"brick": 3, "wood": 1, "grain": 1}, "needs": {"points": 5}},
    "bridge": {"cost": {"wood": 3, "wool": 1, "grain": 1}, "needs": {"route": 6}},
    "library": {"cost": {"wool": 3, "brick": 1, "wood": 1}, "needs": {"cities": 2}},
    "lighthouse": {"cost": {"wood": 3, "wool": 1, "grain": 1}, "needs": {"route": 6}},
}


def _named(wonder: str) -> Message | str:
    return _NAMES.get(wonder, wonder)


@dataclass
class WonderClaimed(Event):
    """A seat claimed a wonder."""

    type = "wonder_claimed"
    seat: Seat
    wonder: str

    def sentence(self) -> Message:
        return Message("{seat} claimed the {wonder}.", seat=SeatName(self.seat), wonder=_named(self.wonder))


@dataclass
class WonderBuilt(Purchase):
    """A seat added a level to its wonder."""

    type = "wonder_built"
    wonder: str
    level: int

    def sentence(self) -> Message:
        return Message(
            "{seat} built level {level} of the {wonder}.",
            seat=SeatName(self.seat),
            level=self.level,
            wonder=_named(self.wonder),
        )


@dataclass(frozen=True, kw_only=True)
class Needs:
    sites: tuple[Corner, ...] = option(list_of(place("corner")), "A building on one of these.", default=())
    cities: int = option(whole(0, 100), "This many cities.", default=0)
    harbour_cities: int = option(whole(0, 100), "This many cities at a harbour.", default=0)
    route: int = option(whole(0, 100), "A trade route of this length.", default=0)
    points: int = option(whole(0, 100), "This many points, without point cards.", default=0)

    def in_words(self) -> dict[str, Message]:
        words = {
            "sites": Message("a building at {places}", places=Listing(self.sites, "or")),
            "cities": plural("{count} city", "{count} cities", self.cities),
            "harbour_cities": plural("{count} city at a harbour", "{count} cities at a harbour", self.harbour_cities),
            "route": Message("a route of {length}", length=self.route),
            "points": plural("{count} point without point cards", "{count} points without point cards", self.points),
        }
        return {need: text for need, text in words.items() if getattr(self, need)}

    def unmet(self, table: Table, seat: Seat) -> list[str]:
        met = {
            "sites": not table.buildings(seat).isdisjoint(self.sites),
            "cities": len(table.cities[seat]) >= self.cities,
            "harbour_cities": len(table.cities[seat].intersection(table.board.harbours_at)) >= self.harbour_cities,
            "route": table.routes[seat] >= self.route,
            "points": table.open_points(seat) >= self.points,
        }
        return [need for need, is_met in met.items() if getattr(self, need) and not is_met]


@dataclass(frozen=True, kw_only=True)
class Wonder:
    cost: Cards = option(cards, "Give the cost of each level: `cost = { brick = 3, wood = 1 }`.")
    needs: Needs = option(record(Needs), "What a seat must have in order to claim it.", default=Needs())

    def terms(self, name: str) -> Message:
        if needs := self.needs.in_words().values():
            message = Message("The {wonder} needs {needs}; a level costs {cards}.", needs=Listing(needs))
        else:
            message = Message("The {wonder} needs nothing; a level costs {cards}.")
        return message.with_params(wonder=_named(name), cards=self.cost)


@dataclass(frozen=True)
class WondersMemory:
    claims: Mapping[Seat, str]
    levels: Mapping[Seat, int]


class Claim(Rule):
    form = Form(
        "claim",
        "claim {wonder:word}",
        Message("Claim a wonder whose needs you meet."),
        "claim wall",
        also=("claim wonder {wonder:word}",),
        label=in_context("a wonder", "Claim"),
    )
    during = (AFTER_ROLL,)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        if seat in Wonders.of(state).memory(state).claims:
            return _HAS_WONDER
        return None

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        unclaimed = Wonders.of(state).unclaimed(state)
        return [(name,) for name, wonder in unclaimed.items() if not wonder.needs.unmet(state, seat)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        (name,), wonders = args, Wonders.of(state)
        if name not in wonders.wonders:
            cause = Message("Unknown wonder `{wonder}`.", wonder=name[:60])
            raise Refusal("no_such_wonder", sentences(cause, did_you_mean(name, wonders.wonders)))
        if name not in wonders.unclaimed(state):
            raise Refusal("wonder_claimed", Message("Another seat has claimed the {wonder}.", wonder=_named(name)))
        needs = wonders.wonders[name].needs
        if unmet := [needs.in_words()[need] for need in needs.unmet(state, seat)]:
            message = Message(
                "To claim the {wonder} you still need {needs}.", wonder=_named(name), needs=Listing(unmet)
            )
            raise Refusal("needs_unmet", message)
        return args

    def perform(self, draft: Draft, seat: Seat, name: str) -> None:
        wonders = Wonders.of(draft)
        wonders.update(draft, claims={**wonders.memory(draft).claims, seat: name})
        draft.emit(WonderClaimed(seat, name))


class BuildWonder(Rule):
    form = Form(
        "build_wonder",
        "build wonder",
        Message("Add a level to your wonder."),
        "build wonder",
        also=("build wonder level",),
        label=Message("Build wonder"),
    )
    during = (AFTER_ROLL,)

    def price(self, table: Table, seat: Seat) -> Cards | None:
        wonders = Wonders.of(table)
        name = wonders.memory(table).claims.get(seat)
        return wonders.wonders[name].cost if name else None

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        price = self.price(state, seat)
        if price is None:
            return _NO_WONDER
        if (short := state.hands[seat].lacking(price)).total:
            message = Message("A level takes {cards}, and you are short of {short}.", cards=price, short=short)
            return Reason("not_enough_cards", message)
        return None

    def perform(self, draft: Draft, seat: Seat) -> None:
        wonders = Wonders.of(draft)
        memory = wonders.memory(draft)
        level = memory.levels[seat] + 1
        wonders.update(draft, levels={**memory.levels, seat: level})
        draft.emit(WonderBuilt(seat, memory.claims[seat], level))
        if level == wonders.levels:
            draft.win(seat, wonders.name)


@dataclass(frozen=True, kw_only=True)
class Wonders(Twist[WondersMemory]):
    name = "wonders"
    title = Message("Wonders")
    summary = Message("Each seat claims a wonder and builds it level by level. A finished one wins.")
    place_keys = (PlaceKey((EACH_TABLE, "needs", "sites"), "corner", in_context("place on a map", "site")),)
    example = "levels = 4\ntheatre = { cost = { wool = 3, brick = 1, wood = 1 }, needs = { cities = 2 } }"
    memory_type = WondersMemory
    rules = (Claim(), BuildWonder())

    levels: int = option(
        whole(1, 100),
        Message("The levels of a finished wonder."),
        default=4,
        label=in_context("editor field", "Levels"),
    )
    wonders: Mapping[str, Wonder] = option(
        table_of("wonder", None, record(Wonder)), Message("Each wonder, by name."), key="*"
    )

    def explain(self) -> Message:
        rule = Message(
            "Once you meet a wonder's needs, `{claim}` it by name, then `{build}` a level at a time. Level "
            "{level} wins at once. To win on points you must also have more levels than anyone else.",
            claim=CommandText("claim"),
            build=CommandText("build wonder"),
            level=self.levels,
        )
        return sentences(rule, *(wonder.terms(name) for name, wonder in self.wonders.items()))

    def landmarks(self) -> Iterable[Landmark]:
        return (Landmark(site, f"{name} site") for name, wonder in self.wonders.items() for site in wonder.needs.sites)

    def named_places(self) -> Iterable[Place]:
        return [landmark.corner for landmark in self.landmarks()]

    def check(self, scenario: Scenario) -> Iterable[str]:
        if not self.wonders:
            yield "There is no wonder, so nobody could win. Add one, such as `[twists.wonders.theatre]`."
        for name in self.wonders:
            if not (name.isascii() and name.isalpha() and len(name) <= 30):
                yield f"Players type a wonder's name, so make `{name[:40]}` one word of plain letters."
            elif name in (*RESOURCE_SYNONYMS, "cards"):
                yield f"In a command, `{name}` is read as a word for cards. Give the wonder another name."
        yield from landmark_faults(scenario, self)

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if len(self.wonders) < scenario.players[1]:
            yield (
                f"{scenario.players[1]} seats share {counted(len(self.wonders), 'wonder')}, and a seat without "
                "one cannot win. Add wonders, or lower `players`."
            )

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        return Start({"levels": 4, **dict(list(_FIRST_WONDERS.items())[: max(5, scenario.players[1] + 1)])})

    def name_of(self, word: str) -> Message | str:
        return _named(word)

    def own_words(self) -> Iterable[str]:
        return self.wonders

    def most_points(self, scenario: Scenario) -> int:
        return scenario.points  # a finished wonder wins with any number

    def setup(self, draft: Draft) -> None:
        self.remember(draft, WondersMemory({}, dict.fromkeys(draft.seats, 0)))

    def unclaimed(self, table: Table) -> dict[str, Wonder]:
        claimed = self.memory(table).claims.values()
        return {name: wonder for name, wonder in self.wonders.items() if name not in claimed}

    def allows_win(self, table: Table, seat: Seat) -> bool:
        levels = self.memory(table).levels
        return levels[seat] > max((levels[other] for other in table.seats_after(seat)), default=0)

    def show(self, table: Table) -> dict[str, Any]:
        memory = self.memory(table)
        owners = {name: seat for seat, name in memory.claims.items()}
        wonders = {
            name: {
                "cost": dict(wonder.cost.items()),
                "needs": {need: value for need, value in encode(wonder.needs).items() if value},
                "owner": owners.get(name),
                "level": memory.levels[owners[name]] if name in owners else 0,
            }
            for name, wonder in self.wonders.items()
        }
        return {**super().show(table), "levels_to_win": self.levels, "wonders": wonders}

    def marks(self, table: Table) -> Iterable[Mark]:
        for name, wonder in self.unclaimed(table).items():
            for site in wonder.needs.sites:
                if site not in table.all_buildings():
                    yield Mark(site, "pillar", Message("{wonder} site", wonder=_named(name)), text=name[0].upper())

    def status(self, table: Table) -> Iterable[Message]:
        memory = self.memory(table)
        for seat, wonder in memory.claims.items():
            yield Message(
                "The {wonder} ({seat}) is at level {level} of {levels}; a level costs {cards}.",
                wonder=_named(wonder),
                seat=SeatName(seat),
                level=memory.levels[seat],
                levels=self.levels,
                cards=self.wonders[wonder].cost,
            )
        if unclaimed := self.unclaimed(table):
            yield Message("Unclaimed: {wonders}.", wonders=Listing(map(_named, unclaimed)))

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        memory = self.memory(table)
        if name := memory.claims.get(seat):
            why = Message("for the next level of the {wonder}", wonder=_named(name))
            yield Goal("act", 2 + memory.levels[seat] / 2, why, action=BuildWonder.form(), cost=self.wonders[name].cost)
            return
        for name, wonder in self.unclaimed(table).items():
            yield Goal("act", 1.0, Message("to claim the {wonder}", wonder=_named(name)), action=Claim.form(name))
            why = Message("to earn the {wonder}", wonder=_named(name))
            yield from (Goal("settle", 1.0, why, place=site) for site in wonder.needs.sites)
