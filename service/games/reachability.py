"""What it does to a person's games when their mail stops, starts again, or gets into the wrong hands."""

from collections.abc import Iterator
from datetime import timedelta

from rules.state.message import Message
from service.accounts.models import User
from service.accounts.users import user_at
from service.base.database import db, transactional
from service.base.runtime import now
from service.base.wording import one_line
from service.delivery.mail_types import Invitation, Note, Resend
from service.delivery.outbox import OutgoingMail
from service.delivery.reply_keys import invalidate_keys
from service.delivery.suppressions import Suppression, SuppressionReason, find_suppression
from service.games.access import member_of
from service.games.listing import running_seats
from service.games.loading import LoadedGame, find_game
from service.games.lobby.joining import note_unreachable, withdraw
from service.games.models import Game, Membership, Player, Status
from service.games.play.commit import changing_game
from service.games.play.notifications import prompt, write_to

BAD_DAYS_TO_STOP = 4
FORGET_AFTER = timedelta(days=7)  # a soft bounce after so long a calm starts the count afresh

HOW_TO_READDRESS = Message("If an address was wrong, write `readdress old@example.org to new@example.org`.")


@transactional
def note_bounce(mail: OutgoingMail, kind: str, reason: str) -> None:
    """`kind` is hard-bounce, soft-bounce or complaint."""
    address, why = mail.address, SuppressionReason(kind)
    mail.remark = one_line(f"{why}: {reason}")[:500]
    row = _row_for(address, why)
    if why == SuppressionReason.SOFT_BOUNCE:
        doubt_invitation(mail, may_be_mistyped=True)
    if row.stopped_at or (why == SuppressionReason.SOFT_BOUNCE and _count_bad_day(row, reason) < BAD_DAYS_TO_STOP):
        return
    _stop(row, why, reason)
    if user := user_at(address):
        for loaded, player in _changing_games_of(user):
            if why != SuppressionReason.COMPLAINT:
                player.told_through = min(player.told_through, player.acted_after)  # those mails never came
            note_unreachable(loaded, player)


def doubt_invitation(mail: OutgoingMail, *, may_be_mistyped: bool = False) -> None:
    """No later mail will show whether an invitation that met trouble came after all, so the wait for it is bounded."""
    if mail.type == Invitation.type and mail.game_id:
        game = find_game(mail.game_id, lock=True)
        patience = max(timedelta(days=BAD_DAYS_TO_STOP), timedelta(seconds=game.turn_seconds))
        guest = member_of(game, mail.user_id)
        if guest and guest.lapses_at is None:
            guest.lapses_at = now() + patience
            if may_be_mistyped and guest.standing == Membership.INVITED and game.status == Status.LOBBY:
                _warn_host(game, guest)


def _warn_host(game: Game, guest: Player) -> None:
    """A mistyped domain often gives no final answer for days on end."""
    host = LoadedGame(game).host
    if host and host is not guest and host.standing == Membership.JOINED:
        subject = Message("The invitation to {name} has not arrived ({game})", name=guest.name, game=game.title)
        news = Message("The invitation to {name} has not arrived so far.", name=guest.name)
        write_to(host, Note("notice", subject, (news, HOW_TO_READDRESS)))


@transactional
def stop_mail(user: User) -> None:
    """No more mail or invitations. Open invitations count as declined; seats are kept."""
    row = _row_for(user.email, SuppressionReason.ASKED)
    tables_know = row.stopped_at is not None
    _stop(row, SuppressionReason.ASKED, "They asked for it.")
    for loaded, player in _changing_games_of(user):
        if player.standing == Membership.INVITED:
            withdraw(loaded, player)
        elif not tables_know:
            note_unreachable(loaded, player)


@transactional
def resume_mail(user: User) -> None:
    """Forget all bounces, and send whatever their games are waiting for."""
    row = find_suppression(user.email)
    if row is None:
        return
    db.session.delete(row)
    db.session.flush()
    for loaded, player in _changing_games_of(user) if row.stopped_at else ():
        player.lapses_at = None
        if player.standing == Membership.INVITED:
            write_to(player, Invitation())
        elif player.clock.deadline:
            prompt(loaded, player)


@transactional
def revoke_keys(user_id: int, game_id: str | None = None) -> int:
    """Revoke the keys of one seat, or all of a user's, and send fresh mails. Returns how many keys that was."""
    revoked = invalidate_keys(user_id, game_id)
    for seat in running_seats(user_id):
        if game_id in (None, seat.game_id):
            write_to(seat, Resend())
    return revoked


def _row_for(address: str, why: SuppressionReason) -> Suppression:
    row = find_suppression(address, lock=True)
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


def _changing_games_of(user: User) -> Iterator[tuple[LoadedGame, Player]]:
    for seat in running_seats(user.id):
        with changing_game(seat.game_id) as loaded:
            if seat.is_person and not loaded.game.is_over:  # as it stands under the lock
                yield loaded, seat
