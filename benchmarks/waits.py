"""How often a game stands waiting for a person: `python -m benchmarks.waits [--games N]`.

Four scripted people play `new-shores` through the service. Each acts only when the game waits for them, and then sends
the first ready-made reply until it no longer does. Whoever has to answer an offer out of turn counts as a wait too.
"""

import argparse
import math
import statistics
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import rules
from rules.engine.hosting import seats_to_answer
from rules.engine.legal import open_decision
from service.accounts.users import add_user
from service.app import create_app
from service.base.database import db
from service.base.settings import load_settings
from service.games.history.log import mainline
from service.games.loading import LoadedGame
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel, Pace, Player
from service.games.orders.forms import CANCEL, PLAN, POST
from service.games.play.quick_replies import ReadyMade, moves_to_suggest
from service.games.play.submit import Submission, submit
from service.ops.schema import migrate

ADDRESSES = [f"player{number}@example.org" for number in range(4)]
ROW = "{:26}{:>14}{:>15}{:>16}{:>16}"
STRONG = rules.BOTS["strong"]()


@dataclass(frozen=True)
class Style:
    name: str
    pace: Pace
    first_orders: str = ""
    plans_ahead: bool = False
    asks_first: bool = False  # begins each turn with the ready-made offer, if there is one
    mark: float | None = None


STYLES = (
    Style("direct port (baseline)", Pace.ASK, first_orders="auto roll off"),
    Style("ask", Pace.ASK),
    Style("brisk", Pace.BRISK, mark=1.05),
    Style("brisk, plans, auto pass", Pace.BRISK, first_orders="auto pass on", plans_ahead=True, mark=0.8),
    Style("brisk, an offer a turn", Pace.BRISK, asks_first=True),
)


def send(game_id: str, user_id: int | None, commands: str) -> LoadedGame:
    assert user_id is not None
    submitted = submit(game_id, user_id, Submission(commands, Channel.API))
    assert submitted.result.refusal is None, f"{commands}: {submitted.result.refusal}"
    return submitted.loaded


def with_plans(loaded: LoadedGame, player: Player, reply: ReadyMade) -> str:
    """A reply that ends the turn also replaces the seat's plans, as judged from where that reply leaves it."""
    *commands, last = reply.actions
    if last.type != "end" or player.seat is None:
        return reply.commands
    moves = [command for command in commands if command.form not in (POST, CANCEL)]
    after = rules.run(rules.imagine(loaded.view(player)), player.seat, moves).state
    cancelled = [f"cancel {order.number}" for order in player.book.all_of(PLAN)]
    planned = [f"plan {action}" for action in STRONG.plans(rules.view_for(after, player.seat))]
    return "; ".join([*cancelled, reply.commands, *planned])


def reply_of(style: Style, loaded: LoadedGame, player: Player) -> str:
    replies, state = moves_to_suggest(loaded, player), loaded.state
    if style.asks_first and player.seat == state.active and player.seat not in state.this_turn.offers_by:
        replies.sort(key=lambda reply: reply.actions[0].type != "offer")
    return with_plans(loaded, player, replies[0]) if style.plans_ahead else replies[0].commands


def play_one(style: Style, user_ids: list[int]) -> Counter[str]:
    loaded = create_game(user_ids[0], NewGame("new-shores", ADDRESSES[1:], pace=style.pace))
    for user_id in user_ids:
        loaded = send(loaded.game.id, user_id, f"join; {style.first_orders}")
    counts, acting = Counter[str](), None
    while not loaded.game.is_over:
        state = loaded.state
        seat = next(seat for seat in seats_to_answer(state) if _may_go_next(state, seat))
        player, decision = loaded.player_at(seat), (seat, open_decision(state, seat))
        if not state.in_setup:
            counts.update(replies=1, waits=int(decision != acting))
        acting = decision
        loaded = send(loaded.game.id, player.user_id, reply_of(style, loaded, player))
    trades = sum(event["type"] == "offer_accepted" for entry in mainline(loaded) for event in entry.events)
    return counts + Counter(turns=loaded.state.turn, trades=trades)


def _may_go_next(state: rules.State, seat: str) -> bool:
    """The seat whose turn it is waits for the answers to its offers."""
    return seat != state.active or not any(offer.maker == seat for offer in state.offers)


def with_interval(games: Sequence[Counter[str]], what: str, per: str | None = None) -> str:
    """The ratio of two totals, or with no `per` the mean of a game, and half the width of its 95% interval."""
    sizes = [game[per] if per else 1 for game in games]
    ratio = sum(game[what] for game in games) / sum(sizes)
    errors = [game[what] - ratio * size for game, size in zip(games, sizes, strict=True)]
    spread = statistics.stdev(errors) if len(games) > 1 else math.nan
    margin = 1.96 * spread / math.sqrt(len(games)) / statistics.mean(sizes)
    return f"{ratio:.3f} ± {margin:.3f}" if per else f"{ratio:.1f} ± {margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as home:
        app = create_app(load_settings({"SEAPOST_HOME": home, "SEAPOST_RATE_LIMITS": "off"}))
        with app.app_context():
            migrate()
            user_ids = [add_user(address).id for address in ADDRESSES]
            print(ROW.format("", "turns a game", "trades a game", "waits a turn", "replies a turn"))
            for style in STYLES:
                played = [play_one(style, user_ids) for _ in range(games)]
                figures = [with_interval(played, what) for what in ("turns", "trades")]
                figures += [with_interval(played, what, per="turns") for what in ("waits", "replies")]
                mark = f"   (the mark is {style.mark} waits)" if style.mark else ""
                print(ROW.format(style.name, *figures) + mark, flush=True)
            db.session.close()
            db.engine.dispose()


if __name__ == "__main__":
    main()
