"""Stopping mail to an address, telling its tables, and starting again."""

from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import select

from service.accounts.models import User
from service.accounts.users import user_at
from service.base.database import db, transactional
from service.base.runtime import now
from service.base.wording import one_line
from service.delivery.outbox import OutgoingMail
from service.delivery.suppressions import Suppression, SuppressionReason
from service.games.loading import LoadedGame, load_for_player
from service.games.lobby.joining import note_unreachable, withdraw
from service.games.models import Game, Membership, Player, Status
from service.games.play.commit import commit_game
from service.games.play.notifications import write_to

BAD_DAYS_TO_STOP = 4
FORGET_AFTER = timedelta(days=7)  # a soft bounce after so long a calm starts the count afresh


def recipient_of(letter: OutgoingMail) -> str:
    return str(letter.data.get("to_address") or db.session.get_one(User, letter.user_id).email).lower()


@transactional
def note_bounce(letter: OutgoingMail, kind: str, reason: str) -> None:
    """`kind` is hard-bounce, soft-bounce or complaint."""
    address, why = recipient_of(letter), SuppressionReason(kind)
    letter.remark = one_line(f"{why}: {reason}")[:500]
    row = _row_for(address, why)
    if why == SuppressionReason.SOFT_BOUNCE:
        doubt_invitation(letter)
    if row.stopped_at or (why == SuppressionReason.SOFT_BOUNCE and _count_bad_day(row, reason) < BAD_DAYS_TO_STOP):
        return
    _stop(row, why, reason)
    if user := user_at(address):
        for loaded, player in _open_seats(user):
            if why != SuppressionReason.COMPLAINT:
                player.told_through = min(player.told_through, player.acted_after)  # those mails never came
            note_unreachable(loaded, player)
            commit_game(loaded)


def doubt_invitation(letter: OutgoingMail) -> None:
    """No later mail will show whether an invitation that met trouble came after all, so the wait for it is bounded."""
    if letter.kind == "invite" and letter.game_id:
        loaded, player = load_for_player(letter.game_id, letter.user_id, lock=True)
        patience = max(timedelta(days=BAD_DAYS_TO_STOP), timedelta(seconds=loaded.game.turn_seconds))
        player.lapses_at = player.lapses_at or now() + patience


@transactional
def stop_mail(user: User) -> None:
    """No more mail or invitations. Open invitations count as declined; seats are kept."""
    row = _row_for(user.email, SuppressionReason.ASKED)
    tables_know = row.stopped_at is not None
    _stop(row, SuppressionReason.ASKED, "They asked for it.")
    for loaded, player in _open_seats(user):
        if player.standing == Membership.INVITED:
            withdraw(loaded, player)
        elif not tables_know:
            note_unreachable(loaded, player)
        commit_game(loaded)


@transactional
def resume_mail(user: User) -> None:
    """Forget all bounces, and send whatever their games are waiting for."""
    row = db.session.get(Suppression, user.email)
    if row is None:
        return
    db.session.delete(row)
    db.session.flush()
    for loaded, player in _open_seats(user) if row.stopped_at else ():
        player.lapses_at = None
        if player.standing == Membership.INVITED:
            write_to(player, "invite")
        elif player.clock.deadline:
            write_to(player, "turn", decision=player.clock.decision, seq=loaded.last_seq)


def _row_for(address: str, why: SuppressionReason) -> Suppression:
    row = db.session.get(Suppression, address, with_for_update=True)
    if row is None:
        row = Suppression(address=address, why=why, remark="", noted_at=now(), bad_days=0)
        db.session.add(row)
    return row


def _count_bad_day(row: Suppression, reason: str) -> int:
    if now() - row.noted_at > FORGET_AFTER:
        row.bad_days = 0
    if row.bad_days == 0 or now() - row.noted_at >= timedelta(days=1):
        row.bad_days, row.noted_at, row.remark = row.bad_days + 1, now(), one_line(reason)[:500]
    return row.bad_days


def _stop(row: Suppression, why: SuppressionReason, reason: str) -> None:
    row.why, row.remark, row.noted_at, row.stopped_at = why, one_line(reason)[:500], now(), now()


def _open_seats(user: User) -> Iterator[tuple[LoadedGame, Player]]:
    """Each is locked in turn, in an order that every caller shares."""
    running = Game.status.in_((Status.LOBBY, Status.PLAYING, Status.PAUSED))
    games = select(Game.id).join(Player).where(Player.user_id == user.id, running).order_by(Game.id)
    for game_id in db.session.scalars(games).all():
        loaded, player = load_for_player(game_id, user.id, lock=True)
        if player.is_person and not loaded.game.is_over:
            yield loaded, player
