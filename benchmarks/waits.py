"""How often a game stands waiting for a person: `python -m benchmarks.waits [--games N]`.

Four scripted people play `new-shores` through the service. Each acts only when the game waits for them, and then sends
the first suggestion of `strong` until it no longer does.
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import dataclass

import rules
from rules.engine.legal import awaited_seats, open_decision
from service.accounts.users import add_user
from service.app import create_app
from service.base.database import db
from service.base.settings import load_settings
from service.games.loading import LoadedGame
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel, Pace, Player
from service.games.orders.forms import PLAN
from service.games.play.submit import Submission, submit
from service.ops.schema import migrate

ADDRESSES = [f"player{number}@example.org" for number in range(4)]
STRONG = rules.BOTS["strong"]()


@dataclass(frozen=True)
class Style:
    name: str
    pace: Pace
    first_orders: str = ""
    plans_ahead: bool = False
    mark: float | None = None


STYLES = (
    Style("direct port (baseline)", Pace.ASK, first_orders="auto roll off"),
    Style("ask", Pace.ASK),
    Style("brisk", Pace.BRISK, mark=1.05),
    Style("brisk, plans, auto pass", Pace.BRISK, first_orders="auto pass on", plans_ahead=True, mark=0.8),
)


def send(game_id: str, user_id: int | None, commands: str) -> LoadedGame:
    assert user_id is not None
    submitted = submit(game_id, user_id, Submission(commands, Channel.API))
    assert submitted.result.refusal is None, f"{commands}: {submitted.result.refusal}"
    return submitted.loaded


def with_plans(loaded: LoadedGame, player: Player, commands: str) -> str:
    """A reply that ends the turn also replaces the seat's plans, as judged from where that reply leaves it."""
    view = loaded.view(player)
    *moves, last = rules.parse(commands, view)
    if last.type != "end" or player.seat is None:
        return commands
    after = rules.run(rules.imagine(view), player.seat, moves).state
    cancelled = [f"cancel {order.number}" for order in player.book.all_of(PLAN)]
    planned = [f"plan {action}" for action in STRONG.plans(rules.view_for(after, player.seat))]
    return "; ".join([*cancelled, commands, *planned])


def play_one(style: Style, user_ids: list[int]) -> Counter[str]:
    loaded = create_game(user_ids[0], NewGame("new-shores", ADDRESSES[1:], pace=style.pace))
    for user_id in user_ids:
        loaded = send(loaded.game.id, user_id, f"join; {style.first_orders}")
    counts = Counter[str]()
    while not loaded.game.is_over:
        seat, is_counted = awaited_seats(loaded.state)[0], not loaded.state.in_setup
        decision = open_decision(loaded.state, seat)
        counts["waits"] += is_counted
        while seat in awaited_seats(loaded.state) and open_decision(loaded.state, seat) == decision:
            player = loaded.player_at(seat)
            commands = STRONG.suggest(loaded.view(player))[0].commands
            loaded = send(
                loaded.game.id, player.user_id, with_plans(loaded, player, commands) if style.plans_ahead else commands
            )
            counts["replies"] += is_counted
    return counts + Counter(turns=loaded.state.turn)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as home:
        app = create_app(load_settings({"SEAPOST_HOME": home, "SEAPOST_RATE_LIMITS": "off"}))
        with app.app_context():
            migrate()
            user_ids = [add_user(address).id for address in ADDRESSES]
            print(f"{'':26}{'turns a game':>13}{'waits a turn':>14}{'replies a turn':>16}")
            for style in STYLES:
                total = sum((play_one(style, user_ids) for _ in range(games)), Counter[str]())
                mark = f"   (the mark is {style.mark} waits)" if style.mark else ""
                waits, replies = total["waits"] / total["turns"], total["replies"] / total["turns"]
                print(f"{style.name:26}{total['turns'] / games:13.0f}{waits:14.3f}{replies:16.2f}{mark}", flush=True)
            db.session.close()
            db.engine.dispose()


if __name__ == "__main__":
    main()
