"""Keeping each seat's clock in step with the game, and giving back time that mail took."""

from datetime import timedelta

from sqlalchemy import select

from rules.engine.legal import awaited_seats, open_decision
from service.base.database import db, transactional
from service.base.runtime import now
from service.delivery.mail_types import Prompt, Receipt, Resend
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.suppressions import SuppressionReason, suppression_of
from service.games.clocks.calendar import Calendar
from service.games.clocks.clock import Terms
from service.games.loading import LoadedGame, find_game
from service.games.models import Game, Outage, Player, Status
from service.games.strikes import is_waited_for

SHORTEST_LIMIT_WITH_QUIET_HOURS = 8 * 3600  # a faster game is played by people who are awake
SOON = timedelta(minutes=10)


def terms_of(game: Game) -> Terms:
    return Terms(game.turn_seconds, game.reserve_seconds)


def set_clocks(loaded: LoadedGame) -> list[Player]:
    """Returns the people whose clocks began to run, and who must therefore be told."""
    if not loaded.has_started:
        return []
    game, terms = loaded.game, terms_of(loaded.game)
    awaited = awaited_seats(loaded.state) if game.status == Status.PLAYING else ()
    asked = []
    for player in loaded.players:
        assert player.seat is not None
        decision = open_decision(loaded.state, player.seat) if player.is_person and not game.is_over else None
        if decision != player.clock.decision and player.clock.since and now() - player.clock.since > SOON:
            excuse_outages(player)  # or they would count as the player's slowness
        clock = player.clock
        if decision != clock.decision:
            clock = clock.opened(decision, terms, _calendar_of(player) if decision else Calendar(), now())
        runs = player.seat in awaited and not is_waited_for(loaded, player)
        if decision and runs and clock.due is None:
            clock = clock.running(terms, now())
            asked.append(player)
        elif not runs:
            clock = clock.held(now())
        if clock is not player.clock:  # a row that is assigned to is looked over at the next flush
            player.clock = clock
    return asked


def _calendar_of(player: Player) -> Calendar:
    game, user = player.game, player.user
    if user is None:
        return Calendar()
    quiet = user.quiet_hours if game.turn_seconds >= SHORTEST_LIMIT_WITH_QUIET_HOURS else ()
    return with_days_away(Calendar(user.timezone or "UTC", quiet, game.weekend_pause), player)


def with_days_away(calendar: Calendar, player: Player) -> Calendar:
    """They end at midnight, so the person's present quiet hours then count, however fast the game is."""
    if player.user is None or not player.is_away(now()):
        return Calendar(calendar.zone, calendar.quiet, calendar.skips_weekends)
    zone, quiet = player.user.timezone or "UTC", player.user.quiet_hours
    return Calendar(calendar.zone, calendar.quiet, calendar.skips_weekends, player.away_until, zone, quiet)


def holds_a_clock(mail: OutgoingMail) -> bool:
    """Whether it is of a type that may be the one mail to ask for a decision."""
    return mail.game_id is not None and mail.type in (Prompt.type, Receipt.type, Resend.type)


def excuse_outages(player: Player) -> None:
    clock = player.clock
    if clock.since:
        for outage in db.session.scalars(select(Outage).where(Outage.ended_at > clock.since).order_by(Outage.ended_at)):
            clock = clock.excusing(outage.began_at, outage.ended_at)
        player.clock = clock


def excuse_unsent_mail(player: Player) -> None:
    """A clock holds while its turn mail cannot be handed over."""
    for mail in _unsent_prompts(player):
        if mail.status == DeliveryStatus.QUEUED and not mail.setbacks:
            player.clock = player.clock.excusing(mail.created_at, now())


def excuse_own_mail_trouble(player: Player) -> None:
    """Trouble at the player's end holds it too, but for one turn limit at most."""
    if player.user is None or player.clock.has_acted or player.clock.has_run_out:
        return
    stop = suppression_of(player.user.email)
    is_turned_away = any(mail.setbacks or mail.status == DeliveryStatus.FAILED for mail in _unsent_prompts(player))
    if is_turned_away or (stop and stop.why in (SuppressionReason.HARD_BOUNCE, SuppressionReason.SOFT_BOUNCE)):
        player.clock = player.clock.excusing(player.game.created_at, now(), most=player.game.turn_seconds)


@transactional
def excuse_late_mail(game_id: str, user_id: int) -> None:
    """Just before a delayed turn mail goes, so that it names the new deadline."""
    player = next(player for player in find_game(game_id, lock=True).players if player.user_id == user_id)
    excuse_unsent_mail(player)
    excuse_own_mail_trouble(player)


def _unsent_prompts(player: Player) -> list[OutgoingMail]:
    clock, user = player.clock, player.user
    if clock.due is None or clock.has_acted or clock.has_run_out or not (user and user.wants("turn")):
        return []
    latest = (
        select(OutgoingMail).filter_by(game_id=player.game_id, user_id=player.user_id).order_by(OutgoingMail.id.desc())
    )
    return [mail for mail in db.session.scalars(latest.limit(10)) if _would_have_asked(mail, player)]


def _would_have_asked(mail: OutgoingMail, player: Player) -> bool:
    body = mail.body if mail.status in (DeliveryStatus.QUEUED, DeliveryStatus.FAILED) else None
    if body and not isinstance(body, Prompt):
        # It asks in a prompt's place, if the player has heard nothing since they last acted.
        return holds_a_clock(mail) and mail.attempts > 0 and player.told_through <= player.acted_after
    return isinstance(body, Prompt) and body.decision == player.clock.decision and body.seq > player.told_through
