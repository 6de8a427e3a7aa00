"""A game, a moderator who does not play in it, and ways to see what an act did."""

import pytest
from sqlalchemy import select, update

from service.accounts.models import Role, User
from service.base.database import db
from service.base.errors import Failure
from service.moderation.models import AuditEntry


class Club:
    def __init__(self, world, *names, **options):
        self.world = world
        self.admin = world.user("Ada", admin=True)
        self.moderator = self.appoint(world.user("Mo"))
        self.game, self.seats = world.game(*(names or ("Alice", "Bob", "Carol")), **options)
        self.red, self.blue = self.seats["red"], self.seats["blue"]

    def appoint(self, user_id):
        db.session.execute(update(User).filter_by(id=user_id).values(role=Role.MODERATOR))
        db.session.commit()
        return user_id

    @property
    def loaded(self):
        return self.world.load(self.game)

    def player(self, seat):
        return self.loaded.player_at(seat)

    def play(self, seat, commands):
        return self.world.play(self.game, self.seats[seat], commands)

    def say(self, seat, words):
        """Returns the message's `seq`."""
        assert self.play(seat, f"say {words}").refusal is None
        return self.loaded.game.last_seq

    def log(self, seat=None):
        return " ".join(logged.text for logged in self.world.log(self.game, seat))

    def mail(self, user_id):
        """The words of their new mails."""
        return " ".join(" ".join(mail.text.split()) for mail in self.world.new_mail(user_id))


def audit_log():
    db.session.rollback()
    return db.session.scalars(select(AuditEntry).order_by(AuditEntry.id)).all()


def refused(code, act, *args):
    with pytest.raises(Failure) as raised:
        act(*args)
    assert raised.value.code == code
