"""The games that the evaluation learns from."""

import random
from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

import rules
from rules.actions.building import Settle
from rules.actions.setup import PLACE_SETTLEMENT
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.bots.simulation import play_game
from rules.bots.strong import StrongBot
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.opening import ranked_sites
from rules.engine.moves import Move
from rules.engine.views import View
from rules.frame.forms import Action
from rules.state.events import Event
from rules.state.seats import Seat
from rules.state.state import State

FIRST_SEED = 1_000_000  # the benchmarks stay below it
TURN_LIMIT = 400
SHARE_WITH_TRADE = 0.2
SHARE_OF_ODD_SITES = 0.6
ODD_SITES = 12
SHARE_OF_ODD_MOVES = 0.08


class Game(NamedTuple):
    positions: list[State]  # of each turn, the first and the one after the roll is settled
    winner: Seat | None


class Explorer(StrongBot):
    """It strays now and then, since a search also asks about positions that `strong` would never reach."""

    def choose(self, view: View) -> Action:
        if len(view.legal) == 1 and not self.bots:
            return view.legal[0]  # only saves time
        luck = random.Random(f"{self.seed} {view.you} {view.stage} {view.hand} {len(view.legal)}")
        if view.task.kind == PLACE_SETTLEMENT and luck.random() < SHARE_OF_ODD_SITES:
            return Settle.form(luck.choice(ranked_sites(Analysis(view, self.seed))[:ODD_SITES]))
        is_spending = view.task.kind == AFTER_ROLL and view.you == view.active and not view.offers
        if is_spending and luck.random() < SHARE_OF_ODD_MOVES:
            kind = luck.choice(sorted({action.type for action in view.legal}))
            return luck.choice([action for action in view.legal if action.type == kind])
        return super().choose(view)


class QuietExplorer(Explorer):
    """It is never told who answers offers, so it makes none. Its games take a third of the time."""

    def informed(
        self, events: Sequence[Event] = (), *, seconds: float | None = None, bots: Collection[Seat] = ()
    ) -> Self:
        return self


def self_play(seed: int) -> Game:
    """Every other game is `new-shores` for four. The rest are any shipped scenario, with any number of seats."""
    luck = random.Random(seed)
    texts = rules.shipped_scenarios()
    slug = luck.choice(list(texts)) if seed % 2 else "new-shores"
    scenario = rules.read_scenario(texts[slug], {"turn_limit": TURN_LIMIT})
    seats = luck.randint(*scenario.players) if seed % 2 else 4
    positions: dict[tuple[int, str], State] = {}

    def watch(move: Move) -> None:
        state = move.state
        if not state.winner and state.task.kind in (BEFORE_ROLL, AFTER_ROLL):
            positions.setdefault((state.turn, state.task.kind), state)

    bot = Explorer(seed) if luck.random() < SHARE_WITH_TRADE else QuietExplorer(seed)
    played = play_game(scenario, [bot] * seats, FIRST_SEED + seed, watch)
    return Game(list(positions.values()), played.winner)
