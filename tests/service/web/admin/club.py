"""The things that go wrong in a club, brought about as they would be."""

from sqlalchemy import select

from service.base.database import db
from service.delivery.outbox import OutgoingMail
from service.games.models import LogEntry
from service.games.reachability import note_bounce
from service.moderation.reporting import file_report, find_target

INSULT = "Only an idiot would build there"


def last_letter(user_id):
    db.session.rollback()
    return db.session.scalars(select(OutgoingMail).filter_by(user_id=user_id).order_by(OutgoingMail.id.desc())).first()


def bounce(world, user_id, words="550 5.1.1 No such user"):
    world.work()
    note_bounce(last_letter(user_id), "hard-bounce", words)


def reported_talk(world, game_id, speaker_id, reporter_id, words=INSULT):
    world.play(game_id, speaker_id, f"say {words}")
    said = select(LogEntry.seq).filter_by(game_id=game_id, speaker_id=speaker_id).order_by(LogEntry.seq.desc())
    target = find_target(reporter_id, game_id, db.session.scalars(said).first())
    return file_report(reporter_id, target, "This is not the first time.")


def time_out_red(world, game_id):
    world.work()
    world.now = world.load(game_id).player_at("red").deadline
    world.wait(seconds=1)
