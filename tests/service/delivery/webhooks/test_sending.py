from dataclasses import replace
from datetime import timedelta

import pytest
import standardwebhooks

from service.accounts.bot_accounts import make_bot
from service.accounts.models import User
from service.base.database import db
from service.base.runtime import runtime
from service.delivery.webhooks import attempts, management
from service.delivery.webhooks.models import Topic, Webhook, WebhookDelivery
from service.delivery.webhooks.payloads import secret_of
from service.delivery.webhooks.sending import send_webhooks
from service.games.lobby.creation import NewGame, create_game
from service.profile.deletion import delete_account
from tests.programs import eventually
from tests.service.delivery.webhooks.endpoint import answering
from tests.world import COVE
from worker.queue_threads import queue_threads


def send():
    while afresh(send_webhooks):
        pass


def afresh(read, *args):
    db.session.rollback()
    db.session.expire_all()
    return read(*args)


def calls_of(webhook):
    return afresh(management.recent_deliveries, webhook)


@pytest.fixture
def game(world):
    return world.rolled_game("Ann", "Bob")


@pytest.fixture
def owed(world, game, endpoint):
    """Blue's webhook, which is owed a call since red has ended the turn."""
    game_id, seats = game
    webhook = management.add_webhook(seats["blue"], endpoint.url)
    world.play(game_id, seats["red"], "end")
    return webhook


def test_a_game_that_starts_to_wait_makes_one_call_that_verifies(world, game, owed, endpoint):
    game_id, seats = game
    world.play(game_id, seats["blue"], "say thinking")
    send()
    [call] = endpoint.calls
    verified = standardwebhooks.Webhook(secret_of(owed)).verify(call.body, call.headers)
    assert verified == {"type": "game.waiting", "timestamp": "2027-01-05T12:00:00+00:00", "data": {"game": game_id}}
    another = management.add_webhook(seats["blue"], endpoint.url)
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        standardwebhooks.Webhook(secret_of(another)).verify(call.body, call.headers)


def test_a_move_that_does_not_stand_makes_no_call(world, game, endpoint):
    game_id, seats = game
    webhook = management.add_webhook(seats["blue"], endpoint.url, list(Topic))
    world.play(game_id, seats["red"], "end", preview=True)
    assert world.play(game_id, seats["red"], "city B2.4; end").refusal
    assert not calls_of(webhook)


def test_other_types_come_only_to_a_webhook_that_asks_for_them(world, endpoints):
    plain, keen = endpoints(), endpoints()
    for name in ("Ann", "Bob"):
        management.add_webhook(world.user(name), plain.url)
        management.add_webhook(world.user(name), keen.url, [Topic.INVITED, Topic.OFFERED, Topic.FINISHED])
    game_id, seats = world.rolled_game("Ann", "Bob")
    world.play(game_id, seats["red"], "offer 1 wood for 1 ore")
    world.play(game_id, seats["red"], "resign")
    send()
    assert plain.types == ["game.waiting"]
    assert sorted(keen.types) == ["game.finished", "game.finished", "game.invited", "game.offered"]
    assert {"game": game_id, "offer": 1} in [call.json["data"] for call in keen.calls]


def test_retries_keep_their_id_and_come_ever_more_seldom(world, owed, endpoint):
    endpoint.answer = answering(500)
    tries_so_far = []
    for _ in range(8):
        send()
        tries_so_far.append(len(endpoint.calls))
        world.now += timedelta(seconds=5)
    assert tries_so_far == [1, 2, 2, 3, 3, 3, 3, 4]
    endpoint.answer = answering(200)
    world.now += timedelta(minutes=1)
    send()
    [call] = calls_of(owed)
    assert (call.status, call.attempts, call.answer) == ("sent", 5, 200)
    assert {received.headers["webhook-id"] for received in endpoint.calls} == {call.token}


def test_retry_after_is_heeded(world, owed, endpoint):
    endpoint.answer = answering(429, Retry_After="90")
    send()
    assert calls_of(owed)[0].due_at == world.now + timedelta(seconds=90)


def test_lasting_failure_switches_a_webhook_off_and_tells_its_owner(world, owed, endpoint):
    endpoint.answer = answering(503)
    for _ in range(13):
        assert not afresh(management.find_webhook, owed.user_id, owed.id).switched_off_at
        send()
        world.now += timedelta(hours=6)
    assert afresh(management.find_webhook, owed.user_id, owed.id).switched_off_at
    assert calls_of(owed)[0].status == "failed"
    [mail] = [mail for mail in world.new_mail(owed.user_id) if "webhook" in mail.subject]
    assert "503" in mail.text and "/hook" not in mail.text

    endpoint.answer = answering(200)
    management.switch_on(owed.user_id, owed.id)
    management.ping(owed.user_id, owed.id)
    send()
    assert calls_of(owed)[0].status == "sent"


def test_the_mail_about_a_bots_webhook_goes_to_its_owner(world, endpoint):
    ann = world.user("Ann")
    webhook = management.add_webhook(make_bot(ann, "Robo").id, endpoint.url)
    endpoint.answer = answering(410)
    management.ping(webhook.user_id, webhook.id)
    send()
    assert [mail.subject for mail in world.new_mail(ann)] == ["Your webhook is switched off"]


def test_gone_switches_it_off_at_once(owed, endpoint):
    endpoint.answer = answering(410)
    send()
    assert afresh(management.find_webhook, owed.user_id, owed.id).switched_off_at


def test_an_endpoint_that_hangs_holds_up_no_other(app, owed, endpoint, endpoints):
    endpoint.answer = lambda handler: endpoint.closing.wait()
    with queue_threads(app):
        afresh(send_webhooks)
        eventually(lambda: endpoint.calls)
        sound = endpoints()
        management.ping(owed.user_id, management.add_webhook(owed.user_id, sound.url).id)
        afresh(send_webhooks)
        eventually(lambda: sound.calls)
        assert calls_of(owed)[0].attempts == 0
        endpoint.closing.set()


def test_a_webhook_that_makes_our_code_fail_is_set_back_and_holds_up_no_other(world, owed, endpoints):
    sound = endpoints()
    management.ping(owed.user_id, management.add_webhook(owed.user_id, sound.url).id)
    db.session.get_one(Webhook, owed.id).format = "no format"
    db.session.commit()
    send()
    [call] = calls_of(owed)
    assert sound.types == ["ping"]
    assert (call.status, call.attempts, call.remark) == ("queued", 1, "Seapost ran into a fault: ValueError")


def test_a_call_that_another_worker_has_claimed_waits_until_that_claim_lapses(world, owed, endpoint):
    assert attempts.claim_next(owed.id) and not attempts.claim_next(owed.id)
    send()
    assert not endpoint.calls
    world.now += attempts.CLAIM
    send()
    assert len(endpoint.calls) == 1


def test_a_host_that_is_no_longer_allowed_is_not_called(owed, endpoint):
    runtime().settings = replace(runtime().settings, webhook_allow=frozenset())
    send()
    assert "not public" in calls_of(owed)[0].remark and not endpoint.calls


def test_a_banned_account_is_not_called(world, owed, endpoint):
    db.session.get_one(User, owed.user_id).banned_at = world.now
    db.session.commit()
    send()
    assert calls_of(owed)[0].status == "dropped" and not endpoint.calls


@pytest.mark.parametrize("how", ["removed", "account deleted"])
def test_webhooks_go_with_their_calls(world, owed, endpoint, how):
    user_id = owed.user_id
    if how == "removed":
        management.remove_webhook(user_id, owed.id)
    else:
        delete_account(user_id, world.address(user_id))
    send()
    assert not management.webhooks_of(user_id) and not endpoint.calls


def test_only_recent_calls_are_kept(world, endpoint):
    runtime().settings = replace(runtime().settings, rate_limits=False)
    webhook = management.add_webhook(world.user("Ann"), endpoint.url)
    for _ in range(management.DELIVERIES_SHOWN + 3):
        management.ping(webhook.user_id, webhook.id)
    send()
    assert (len(endpoint.calls), db.session.query(WebhookDelivery).count()) == (
        management.DELIVERIES_SHOWN + 3,
        management.DELIVERIES_SHOWN,
    )


def chat_message(world, endpoint, form):
    management.add_webhook(world.user("Bob"), endpoint.url, [Topic.INVITED], form)
    title = "@everyone <!here> <@1> [a](b) &"
    loaded = create_game(world.user("Ann"), NewGame("cove", ["bob@example.org"], source=COVE, title=title))
    link = f"\nhttp://127.0.0.1:8000/games/{loaded.game.id}"
    send()
    return endpoint.calls[0].json, link


def test_in_discord_a_players_text_mentions_no_one(world, endpoint):
    message, link = chat_message(world, endpoint, "discord")
    assert message["allowed_mentions"] == {"parse": []}
    assert message["content"] == "@\u200beveryone \\<!here\\> \\<@\u200b1\\> \\[a\\](b) &\\: Bob is invited." + link


def test_in_slack_a_players_text_mentions_no_one(world, endpoint):
    message, link = chat_message(world, endpoint, "slack")
    assert message["mrkdwn"] is False
    assert message["text"] == "@\u200beveryone &lt;!here&gt; &lt;@\u200b1&gt; [a](b) &amp;: Bob is invited." + link
