"""A group at home: one ordinary mailbox, and nothing but mail."""

import pytest

from tests.dovecot import running_dovecot
from tests.programs import eventually
from tests.world import fresh_mail

FRIENDS = ["ann@example.org", "bob@example.org"]
MOST_MAILS = 3000


@pytest.mark.slow
@pytest.mark.parametrize("plus_addressing", ["on", "off"])
def test_a_game_is_started_and_played_to_its_end_through_an_imap_mailbox(site, sink, plus_addressing):
    with running_dovecot() as dovecot:
        site.set(imap_url=dovecot.url("imaps"), plus_addressing=plus_addressing, sweep_seconds=0.1)
        site.environ["SSL_CERT_FILE"] = str(dovecot.certificate)
        dovecot.put(fresh_mail("dentist@example.org", "help\nend", "Your appointment"))
        ann = site.client(FRIENDS[0])
        site.start("up")
        dovecot.put(fresh_mail(FRIENDS[0], "", f"new classic with {FRIENDS[1]} and 1 bot"))

        told_the_result = set()
        for _ in range(MOST_MAILS):
            mail = sink.next_mail()
            assert mail.to in FRIENDS and ("+" in mail.reply_to) == (plus_addressing == "on")
            if mail.kind == "result":
                told_the_result.add(mail.to)
            elif mail.ready_made:
                dovecot.put(mail.answer(mail.ready_made[0]))
            if len(told_the_result) == 2:
                break

        game = ann.get(f"/games/{mail.message['X-Seapost-Game']}")
        assert game["status"] == "finished" and game["position"]["winner"]
        eventually(lambda: dovecot.count("UNSEEN") == 1, what="the last reply to be marked")
        assert dovecot.count("UNSEEN FROM dentist") == 1
