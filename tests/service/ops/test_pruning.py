from datetime import timedelta

from sqlalchemy import func, select, update

from service.accounts.models import ReplyKey, SignIn, SignInLink
from service.accounts.sign_ins import printed_link
from service.base.database import db
from service.base.idempotency import KEPT_FOR, IdempotencyRecord
from service.base.rate_limits import RateLimitUse
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.mailbox import MailboxMail
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.webhooks.models import Webhook, WebhookDelivery
from service.games.models import Outage
from service.mail.incoming.receive import store_mail
from service.ops.pruning import BATCH, prune
from tests.installations import stored_rows
from tests.world import fresh_mail


def prune_after(world, **duration):
    world.now += timedelta(**duration)
    return list(iter(prune, 0))


def count(model, *where):
    return db.session.scalar(select(func.count()).select_from(model).where(*where))


def test_old_mail_and_the_keys_of_a_game_that_is_over_go_and_games_stay(world):
    live, _ = world.game("Ann", "Bob")
    over, seats = world.game("Cat", "Dan")
    world.work()
    world.play(over, seats["red"], "resign")
    world.work()
    before = stored_rows()
    live_keys = count(ReplyKey, ReplyKey.game_id == live)

    prune_after(world, days=89)
    assert (
        count(OutgoingMail, OutgoingMail.text.is_not(None))
        and count(ReplyKey, ReplyKey.game_id == over)
        and count(MailboxMail)
    )

    prune_after(world, days=2)
    assert (count(OutgoingMail, OutgoingMail.text.is_not(None)), count(ReplyKey)) == (0, live_keys)
    changed = {table for table, rows in stored_rows().items() if rows != before[table]}
    assert changed == {"letters", "reply_keys", "mailbox", "rate_uses"}
    assert count(OutgoingMail) == len(before["letters"])


def test_a_pruned_mail_can_still_be_answered(world):
    game_id, seats = world.rolled_game()
    turn = world.new_mail(seats["red"])[-1]
    world.app.extensions["seapost"].clock = lambda: world.now + timedelta(days=91)
    assert prune_after(world)
    world.app.extensions["seapost"].clock = lambda: world.now

    world.reply(turn, "end")

    assert world.load(game_id).state.active == "blue"


def test_a_received_mail_loses_its_body_once_dealt_with_and_is_still_known_as_a_duplicate(world):
    mails = [fresh_mail("ann@example.org", "help").as_bytes() for _ in MailStatus]
    for number, (raw, status) in enumerate(zip(mails, MailStatus, strict=True), 1):
        store_mail(raw, None, None, "smtp")
        db.session.execute(update(IncomingMail).filter_by(id=number).values(fate=status))
        db.session.commit()

    prune_after(world, days=3000)

    assert set(db.session.scalars(select(IncomingMail.fate).where(IncomingMail.raw.is_not(None)))) == {
        MailStatus.UNREAD,
        MailStatus.KEPT,
    }
    assert not any(store_mail(raw, None, None, "imap") for raw in mails)


def test_each_kind_of_row_goes_when_it_is_of_no_more_use(world):
    ann, now = world.user("Ann"), world.now
    world.browser(ann)
    printed_link(ann)
    db.session.add(Webhook(id="w", user_id=ann, url="https://example.org", format="standard", types=[], created_at=now))
    db.session.flush()
    call = {"token": "t", "webhook_id": "w", "type": "ping", "data": {}, "text": "", "created_at": now, "due_at": now}
    db.session.add_all(
        [WebhookDelivery(status=status, **call) for status in (DeliveryStatus.QUEUED, DeliveryStatus.SENT)]
    )
    for key, made_at in (("old", now), ("new", now + timedelta(days=5))):
        db.session.add(
            IdempotencyRecord(user_id=ann, key_digest=key, created_at=made_at, expires_at=made_at + KEPT_FOR)
        )
    db.session.add(Outage(began_at=now, ended_at=now))
    db.session.commit()

    def left_after(days):
        prune_after(world, days=days)
        return [count(model) for model in (SignInLink, IdempotencyRecord, SignIn, WebhookDelivery, Outage)]

    assert left_after(0) == [1, 2, 1, 2, 1]
    assert left_after(8) == [0, 1, 1, 2, 1]
    assert left_after(83) == [0, 0, 0, 1, 1]
    assert left_after(275) == [0, 0, 0, 1, 0]


def test_a_round_goes_in_batches_and_comes_once_an_hour(world):
    assert prune_after(world) == []
    db.session.add_all(RateLimitUse(bucket="spent", expires_at=world.now) for _ in range(BATCH + 5))
    db.session.add(RateLimitUse(bucket="in force", expires_at=world.now + timedelta(days=1)))
    db.session.commit()

    assert prune_after(world, minutes=59) == []
    assert prune_after(world, minutes=1) == [BATCH, 5]
    assert count(RateLimitUse) == 1
