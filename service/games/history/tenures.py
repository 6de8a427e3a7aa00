"""Who played each seat, from when to when."""

from collections.abc import Sequence

from sqlalchemy import select, update

from rules.state.seats import Seat
from service.base.database import db
from service.base.runtime import now
from service.games.loading import LoadedGame
from service.games.models import Player, Tenure


def begin_tenure(loaded: LoadedGame, player: Player) -> None:
    """Just after the event that says who now plays the seat."""
    db.session.flush()  # a new player gets an id
    end_tenures(loaded, player.seat)
    db.session.add(
        Tenure(
            game_id=loaded.game.id,
            seat=player.seat,
            first_seq=loaded.last_seq,
            player_id=player.id,
            bot=player.bot,
            left_by=player.left_by,
            began_at=now(),
        )
    )


def end_tenures(loaded: LoadedGame, seat: Seat | None = None) -> None:
    """That of one seat, or all."""
    running = update(Tenure).filter_by(game_id=loaded.game.id, ended_at=None)
    db.session.execute((running.filter_by(seat=seat) if seat else running).values(ended_at=now()))


def tenures_of(game_id: str) -> Sequence[Tenure]:
    return db.session.scalars(select(Tenure).filter_by(game_id=game_id).order_by(Tenure.first_seq, Tenure.seat)).all()


def tenure_at(tenures: Sequence[Tenure], seat: str | None, seq: int) -> Tenure | None:
    """`tenures` are as `tenures_of` gives them."""
    return next((tenure for tenure in reversed(tenures) if tenure.seat == seat and tenure.first_seq <= seq), None)


class FormerHolders:
    """Who held a seat before a substitute took it, so that the log credits each with their own moves."""

    def __init__(self, loaded: LoadedGame) -> None:
        self._players = {player.id: player for player in loaded.game.players}
        has_substitute = any(player.replaces and player.seat for player in loaded.game.players)
        self._tenures = tenures_of(loaded.game.id) if has_substitute else ()

    def at(self, seq: int) -> dict[Seat, str]:
        """By seat, the name of each holder at that event who has since been replaced."""
        holders = {each.seat: self._players[each.player_id] for each in self._tenures if each.first_seq <= seq}
        return {seat: player.name for seat, player in holders.items() if player.seat != seat}
