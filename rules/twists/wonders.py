"""Wonders that are claimed and then built, level by level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.actions.turns import AFTER_ROLL
from rules.board.places import Corner, Place
from rules.frame.forms import Form
from rules.frame.options import cards, list_of, option, place, record, table_of, unknown, whole
from rules.frame.rule import Args, Rule
from rules.frame.twist import Goal, Mark, Twist
from rules.state.cards import RESOURCE_SYNONYMS, Cards
from rules.state.codec import encode
from rules.state.draft import Draft
from rules.state.events import Event, Namer
from rules.state.refusal import Reason, Refusal, counted, listing
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table
from rules.twists._landmarks import Landmark, landmark_faults


@dataclass
class WonderClaimed(Event):
    """A seat claimed a wonder."""

    type = "wonder_claimed"
    seat: Seat
    wonder: str

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} claimed the {self.wonder}."


@dataclass
class WonderBuilt(Event):
    """A seat added a level to its wonder."""

    type = "wonder_built"
    seat: Seat
    wonder: str
    level: int

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} built level {self.level} of the {self.wonder}."


@dataclass(frozen=True, kw_only=True)
class Needs:
    sites: tuple[Corner, ...] = option(list_of(place("corner")), "A building on one of these.", default=())
    cities: int = option(whole(0, 100), "This many cities.", default=0)
    harbour_cities: int = option(whole(0, 100), "This many cities at a harbour.", default=0)
    route: int = option(whole(0, 100), "A trade route of this length.", default=0)
    points: int = option(whole(0, 100), "This many points, without point cards.", default=0)

    def in_words(self) -> dict[str, str]:
        words = {
            "sites": f"a building at {listing(self.sites, 'or')}",
            "cities": counted(self.cities, "city", "cities"),
            "harbour_cities": f"{counted(self.harbour_cities, 'city', 'cities')} at a harbour",
            "route": f"a route of {self.route}",
            "points": f"{counted(self.points, 'point')} without point cards",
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
        return [text for need, text in self.in_words().items() if not met[need]]


@dataclass(frozen=True, kw_only=True)
class Wonder:
    cost: Cards = option(cards, "Give the cost of each level: `cost = { brick = 3, wood = 1 }`.")
    needs: Needs = option(record(Needs), "What a seat must have in order to claim it.", default=Needs())

    def terms(self) -> str:
        return f"needs {listing(list(self.needs.in_words().values())) or 'nothing'}; a level costs {self.cost}"


@dataclass(frozen=True)
class Works:
    claims: Mapping[Seat, str]
    levels: Mapping[Seat, int]


class Claim(Rule):
    form = Form(
        "claim",
        "claim {wonder:word}",
        "Claim a wonder whose needs you meet.",
        "claim wall",
        also=("claim wonder {wonder:word}",),
    )
    during = (AFTER_ROLL,)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        if seat in Wonders.of(state).memory(state).claims:
            return Reason("has_wonder", "A seat claims one wonder, and you have yours.")
        return None

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        unclaimed = Wonders.of(state).unclaimed(state)
        return [(name,) for name, wonder in unclaimed.items() if not wonder.needs.unmet(state, seat)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        (name,), wonders = args, Wonders.of(state)
        if name not in wonders.wonders:
            raise Refusal("no_such_wonder", unknown("wonder", name, wonders.wonders))
        if name not in wonders.unclaimed(state):
            raise Refusal("wonder_claimed", f"Another seat has claimed the {name}.")
        if unmet := wonders.wonders[name].needs.unmet(state, seat):
            raise Refusal("needs_unmet", f"To claim the {name} you still need {listing(unmet)}.")
        return args

    def perform(self, draft: Draft, seat: Seat, name: str) -> None:
        wonders = Wonders.of(draft)
        wonders.update(draft, claims={**wonders.memory(draft).claims, seat: name})
        draft.emit(WonderClaimed(seat, name))


class BuildWonder(Rule):
    form = Form(
        "build_wonder", "build wonder", "Add a level to your wonder.", "build wonder", also=("build wonder level",)
    )
    during = (AFTER_ROLL,)

    def price(self, table: Table, seat: Seat) -> Cards | None:
        wonders = Wonders.of(table)
        name = wonders.memory(table).claims.get(seat)
        return wonders.wonders[name].cost if name else None

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        price = self.price(state, seat)
        if price is None:
            return Reason("no_wonder", "You must claim a wonder before you can build it.")
        if (short := state.hands[seat].lacking(price)).total:
            return Reason("not_enough_cards", f"A level takes {price}, and you are short of {short}.")
        return None

    def perform(self, draft: Draft, seat: Seat) -> None:
        wonders = Wonders.of(draft)
        works = wonders.memory(draft)
        level = works.levels[seat] + 1
        wonders.update(draft, levels={**works.levels, seat: level})
        draft.emit(WonderBuilt(seat, works.claims[seat], level))
        if level == wonders.levels:
            draft.win(seat, wonders.name)


@dataclass(frozen=True, kw_only=True)
class Wonders(Twist[Works]):
    name = "wonders"
    title = "Wonders"
    example = "levels = 4\ntheatre = { cost = { wool = 3, brick = 1, wood = 1 }, needs = { cities = 2 } }"
    memory_type = Works
    rules = (Claim(), BuildWonder())

    levels: int = option(whole(1, 100), "The levels of a finished wonder.", default=4)
    wonders: Mapping[str, Wonder] = option(table_of("wonder", None, record(Wonder)), "Each wonder, by name.", key="*")

    def explain(self) -> str:
        terms = " ".join(f"The {name} {wonder.terms()}." for name, wonder in self.wonders.items())
        return (
            "Once you meet a wonder's needs, `claim` it by name, then `build wonder` a level at a time. Level "
            f"{self.levels} wins at once. To win on points you must also have more levels than anyone else. {terms}"
        )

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

    def own_words(self) -> Iterable[str]:
        return self.wonders

    def most_points(self, scenario: Scenario) -> int:
        return scenario.points  # a finished wonder wins with any number

    def setup(self, draft: Draft) -> None:
        self.remember(draft, Works({}, dict.fromkeys(draft.seats, 0)))

    def unclaimed(self, table: Table) -> dict[str, Wonder]:
        claimed = self.memory(table).claims.values()
        return {name: wonder for name, wonder in self.wonders.items() if name not in claimed}

    def allows_win(self, table: Table, seat: Seat) -> bool:
        levels = self.memory(table).levels
        return levels[seat] > max((levels[other] for other in table.seats_after(seat)), default=0)

    def show(self, table: Table) -> dict[str, Any]:
        works = self.memory(table)
        owners = {name: seat for seat, name in works.claims.items()}
        wonders = {
            name: {
                "cost": dict(wonder.cost.items()),
                "needs": {need: value for need, value in encode(wonder.needs).items() if value},
                "owner": owners.get(name),
                "level": works.levels[owners[name]] if name in owners else 0,
            }
            for name, wonder in self.wonders.items()
        }
        return {**super().show(table), "levels_to_win": self.levels, "wonders": wonders}

    def marks(self, table: Table) -> Iterable[Mark]:
        for name, wonder in self.unclaimed(table).items():
            for site in wonder.needs.sites:
                if site not in table.all_buildings():
                    yield Mark(site, "pillar", f"{name} site", text=name[0].upper())

    def status(self, table: Table, name: Namer) -> Iterable[str]:
        works = self.memory(table)
        for seat, wonder in works.claims.items():
            progress = f"level {works.levels[seat]} of {self.levels}"
            yield f"The {wonder} ({name(seat)}) is at {progress}; a level costs {self.wonders[wonder].cost}."
        if unclaimed := self.unclaimed(table):
            yield f"Unclaimed: {listing(list(unclaimed))}."

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        works = self.memory(table)
        if name := works.claims.get(seat):
            why = f"for the next level of the {name}"
            yield Goal("act", 2 + works.levels[seat] / 2, why, action=BuildWonder.form(), cost=self.wonders[name].cost)
            return
        for name, wonder in self.unclaimed(table).items():
            yield Goal("act", 1.0, f"to claim the {name}", action=Claim.form(name))
            yield from (Goal("settle", 1.0, f"to earn the {name}", place=site) for site in wonder.needs.sites)
