"""`rematch`: the same table and the same map again."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from rules.bots.roster import BEST_BOT
from service.accounts.models import User
from service.accounts.restrictions import is_muted, may_invite
from service.base.database import Model, db
from service.base.errors import Conflict
from service.games.loading import load_for_player
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel, Membership, Status
from service.games.play.submit import Submission, submit


class Rematch(Model):
    """A game has at most one."""

    __tablename__ = "rematches"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    next_game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))


def ask_for_rematch(game_id: str, user_id: int) -> str:
    """The first to ask invites the others, and whoever asks later joins. Returns what happened, in words."""
    loaded, asker = load_for_player(game_id, user_id, lock=True)
    game = loaded.game
    if not game.is_over:
        raise Conflict("game_not_over", "This game is not over yet. Ask for a rematch when it is.")
    if asker not in loaded.people:
        raise Conflict("no_seat", "Only those who kept their seats to the end can ask for a rematch.")
    if rematch := db.session.get(Rematch, game_id):
        return _join(rematch.next_game_id, user_id)
    host = db.session.get_one(User, user_id)
    others = [player for player in loaded.players if player is not asker]
    guests = [player for player in others if player.is_person and player.user and may_invite(host, player.user)]
    wanted = NewGame(
        game.scenario_slug,
        invite=[player.user.email for player in guests if player.user],
        bots=[player.bot or BEST_BOT for player in others if player not in guests],
        pace=game.pace,
        turn_seconds=game.turn_seconds,
        reserve_seconds=game.reserve_seconds,
        trade_seconds=game.trade_seconds,
        weekend_pause=game.weekend_pause,
        away_days=game.away_days,
        allows_spectators=game.allows_spectators,
        options={name: value for name, value in game.options.items() if name != "turn_limit"},
        title=None if is_muted(host) else f"{asker.name}'s rematch",
        source=game.scenario_source,
    )
    db.session.add(Rematch(game_id=game_id, next_game_id=create_game(user_id, wanted).game.id))
    return "The others are invited to a rematch." if wanted.invite else "The rematch has begun."


def _join(game_id: str, user_id: int) -> str:
    loaded, player = load_for_player(game_id, user_id, lock=True)
    if loaded.game.is_over:
        return "This game has had its rematch."
    if loaded.game.status != Status.LOBBY and player.standing == Membership.DECLINED:
        return "The rematch began without you, as you had declined."
    if player.standing != Membership.JOINED:
        submit(game_id, user_id, Submission("join", Channel.MAIL))
    return f"There is a rematch already, {loaded.game.title}, and you have your seat in it."
