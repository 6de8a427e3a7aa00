"""How `format-1/eventful` was made. It runs under the first release, commit 1cb7abe, and not under this code.

In a checkout of that commit: `PYTHONPATH=. python THIS_FILE FOLDER`.
"""

import gzip
import json
import sys
import tempfile
from datetime import timedelta
from email import policy
from pathlib import Path
from types import SimpleNamespace

from seat_changes import SeatChanges
from service.base.outbox import Letter
from service.inbox.process import read_inbox
from service.inbox.receive import store_mail
from service.keeping.backup import back_up
from service.letters.models import MailboxMail
from service.operations.pruning import prune
from service.people import deletion
from service.schema import migrate
from service.timeouts import sweep
from sqlalchemy import delete, select

from service.accounts.sign_ins import mail_link
from service.base.database import db
from service.games import creation
from service.moderation import course, sanctions, seats
from tests.installations import opened
from tests.world import Mail, World, fresh_mail

MODULES = (creation, course, sanctions, seats, deletion)
ACTS = {name: value for module in MODULES for name, value in vars(module).items()}
KEY = "the key of a sample, which guards nothing"
SLOW = {"turn_seconds": 14 * 24 * 3600}


def as_text(mail):
    for part in mail.message.walk():
        if part.get_content_maintype() == "image" or part.get_content_subtype() == "html":
            part.set_payload("")
    return mail.message.as_string(policy=policy.SMTP.clone(max_line_length=998))


def receive(message):
    """Read it, but send nothing."""
    store_mail(message.as_bytes(), str(message["From"]), str(message["To"]), way_in="smtp")
    read_inbox()


def prompt_of(world, user_id):
    return [mail for mail in world.new_mail(user_id) if mail.ready_made][-1]


def leave_pruned_mail(world):
    game, seats = world.rolled_game("Olga", "Otto", **SLOW)
    world.reply(prompt_of(world, seats["red"]), "city A1.2")
    world.new_mail("olga@example.org")
    [question] = world.write("olga@example.org", "address add olga@example.net")
    world.reply(question, "yes")
    world.write("otto@example.org", "help")
    world.wait(days=13)
    world.play(game, seats["red"], "resign")
    world.wait(days=91)
    while prune():
        pass


def leave_answered_mail(world):
    game, seats = world.rolled_game("Alice", "Bob", **SLOW)
    prompt = prompt_of(world, seats["red"])
    world.reply(prompt, "say Once\nsay Only once")
    world.user("Wanda")
    [question] = world.write("wanda@example.org", "name Wendy\ntimezone Prague")
    [done] = world.reply(question, "yes")
    world.reply(done, "name Willa\nquiet off")
    world.reply(done, "name Winnie")
    token = world.token(seats["blue"])
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "once"}
    request = {"path": f"/api/v1/games/{game}/actions", "headers": headers, "json": {"commands": "say By REST"}}
    answer = world.app.test_client().post(**request)
    assert answer.status_code == 200, answer.json
    mails = {"prompt": prompt, "question": question, "done": done}
    return {"playing": game, "request": request, **{name: as_text(mail) for name, mail in mails.items()}}


def leave_queued_mail(world):
    _, by_mail = world.rolled_game("Quinn", "Quincy", **SLOW)
    prompt = prompt_of(world, by_mail["red"])
    world.game("Uma", "Udo", turn_seconds=3600)
    world.game("Vera", "Vic", turn_seconds=2 * 3600)
    trading, traders = world.rolled_game("Ida", "Ian", "Iris", **SLOW)
    ending, enders = world.game("Zoe", "Zack", **SLOW)
    world.work()
    world.now += timedelta(minutes=110)
    sweep.sweep_games()  # a time-out and a reminder

    for typed in ("say Hello\nhelp", "road B2.3\ncity A1.2\nend", "resign", "resend", "bulid a raod"):
        receive(prompt.answer(typed))
    receive(prompt.answer("end", sender="stranger@example.net"))
    receive(prompt.answer("address add quinn@example.net"))
    receive(fresh_mail("ida@example.org", "help"))
    receive(fresh_mail("ian@example.org", "name Ion"))
    world.play(trading, traders["red"], "offer 1 wool for 1 grain to blue\nsay White, hello!")
    world.play(ending, enders["red"], "resign")
    paused, _ = world.game("Jan", "Jo", **SLOW)
    world.play(paused, world.user("Jo"), "pause")
    creation.create_game(world.user("Kim"), creation.NewGame("classic", ["kai@example.org"], bots=["strong"]))
    mail_link("kim@example.org", "a client", None)

    sanctions.warn(world.user("Mod"), world.user("Kim"), "It is a sample.")
    failed = db.session.scalars(select(Letter).order_by(Letter.id.desc())).first()
    failed.status, failed.finished_at, failed.remark = "failed", world.now, "550 No such user"
    db.session.commit()
    return failed.id


def what_the_release_sends(world):
    world.work()
    mails = [Mail(raw) for raw in db.session.scalars(select(MailboxMail.raw).order_by(MailboxMail.id))]
    headers = ("Message-ID", "To", "X-Seapost-Kind", "Auto-Submitted", "In-Reply-To", "Subject")
    return [{name: mail.message[name] and str(mail.message[name]) for name in headers} for mail in mails]


def main(folder):
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, opened({"SEAPOST_HOME": home, "SEAPOST_SECRET_KEY": KEY}) as app:
        migrate()
        world = World(app)
        leave_pruned_mail(world)
        acts = SimpleNamespace(**ACTS, load=world.match)
        notes = {"began": world.now.isoformat(), "games": SeatChanges(world, acts).play_all()}
        notes |= leave_answered_mail(world)
        notes |= {"failed": leave_queued_mail(world), "now": world.now.isoformat()}
        db.session.execute(delete(MailboxMail))  # the pictures would make the sample ten times as large
        db.session.commit()
        back_up(folder / "backup.gz")
        notes["sent"] = what_the_release_sends(world)
    (folder / "notes.json.gz").write_bytes(gzip.compress(json.dumps(notes).encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
