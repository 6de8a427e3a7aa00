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
from service.delivery.suppressions import Suppression, SuppressionReason, find_suppression, suppression_of
from service.games.access import member_of
from service.games.follow_ups import follow_up, queue_follow_ups
from service.games.listing import running_game_ids, running_seats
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
    if why == SuppressionReason.SOFT_BOUNCE:
        doubt_invitation(mail, may_be_mistyped=True)
    row = _row_for(address, why)
    if row.stopped_at or (why == SuppressionReason.SOFT_BOUNCE and _count_bad_day(row, reason) < BAD_DAYS_TO_STOP):
        return
    _stop(row, why, reason)
    if user := user_at(address):
        queue_follow_ups(
            _tell_of_bounce, user.id, running_game_ids(user.id), never_came=why != SuppressionReason.COMPLAINT
        )


@follow_up("mail bounced")
def _tell_of_bounce(user: User, game_id: str, never_came: bool) -> None:
    for loaded, player in _changing_seat(user, game_id):
        if never_came:
            player.told_through = min(player.told_through, player.acted_after)
        if suppression_of(user.email):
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
    queue_follow_ups(_tell_of_stop, user.id, running_game_ids(user.id), tables_know=tables_know)


@follow_up("mail stopped")
def _tell_of_stop(user: User, game_id: str, tables_know: bool) -> None:
    for loaded, player in _changing_seat(user, game_id) if suppression_of(user.email) else ():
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
    if row.stopped_at:
        queue_follow_ups(_write_again, user.id, running_game_ids(user.id))


@follow_up("mail resumed")
def _write_again(user: User, game_id: str) -> None:
    for loaded, player in () if suppression_of(user.email) else _changing_seat(user, game_id):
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


def _changing_seat(user: User, game_id: str) -> Iterator[tuple[LoadedGame, Player]]:
    """Once, unless the game has ended or they have left it meanwhile."""
    with changing_game(game_id) as loaded:
        player = loaded.player_for(user.id)
        if player.is_person and not loaded.game.is_over:
            yield loaded, player
