"""A whole Seapost in the test's own thread, with a clock that the test moves and mail in the built-in mailbox."""

import itertools
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid

from sqlalchemy import select

from rules.actions.dice import THROWS
from rules.state.chance import Chance
from service.accounts.api_tokens import issue_token
from service.accounts.models import User
from service.accounts.users import add_user
from service.base.database import db
from service.delivery.mailbox import MailboxMail
from service.games.follow_ups import do_follow_ups
from service.games.history.log import events_after
from service.games.loading import LoadedGame, find_game, pack
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel
from service.games.play.submit import Submission, submit
from service.games.timeouts.sweep import sweep_games
from service.mail.incoming.process import read_inbox
from service.mail.incoming.receive import store_mail
from service.mail.outgoing.sending import send_outbox
from service.opponents.leagues.sweep import attend_league_tables, watch_league_lobbies
from service.opponents.seeks.matching import match_seeks
from tests.browser import Browser

START = datetime(2027, 1, 5, 12, tzinfo=UTC)  # a Tuesday
THREE_TWOS = b"62316"  # a seed whose first three rolls are 2s

# No set-up and no 2. Red can afford a road and a ship, and holds a knight, so that its dice wait for a command.
COVE = '''
name = "Cove"
players = [2, 3]
points = 10
setup_rounds = 0
map = """
sea     sea     sea     sea     sea
    wood8   ore5    sea     gold4
wool6   desert  grain9  sea     sea
    brick10 wood3   sea     sea
"""
[seats.red]
settlements = ["B2.4"]
roads = ["B2.5"]
hand = { wood = 2, brick = 1, wool = 1 }
development = { knight = 1 }
[seats.blue]
settlements = ["D1.8"]
hand = { ore = 2, grain = 1 }
[seats.white]
settlements = ["B1.10"]
hand = { brick = 2 }
'''


def fresh_mail(sender, typed, subject="Hello", to="play@seapost.localhost"):
    """A mail that answers none."""
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Message-ID"] = make_msgid(domain="example.org")
    message.set_content(typed)
    return message


class Mail:
    """A mail that Seapost sent."""

    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.kind = self.message["X-Seapost-Kind"]
        self.subject = str(self.message["Subject"])
        self.to = self.message["To"].addresses[0].addr_spec
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.ready_made = re.findall(r'^Reply "([^"]+)"', self.text, re.MULTILINE)

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @property
    def reply_to(self):
        return self.message["Reply-To"].addresses[0].addr_spec

    def answer(self, typed, sender=None):
        """The reply that an ordinary mail program would send."""
        reply = EmailMessage()
        reply["From"], reply["To"], reply["Subject"] = sender or self.to, self.reply_to, f"Re: {self.subject}"
        reply["Message-ID"], reply["In-Reply-To"] = make_msgid(domain="example.org"), self.message["Message-ID"]
        reply.set_content(typed + "\n\n" + "".join(f"> {line}\n" for line in self.text.splitlines()))
        return reply

    def __repr__(self):
        return f"<{self.kind} to {self.to}: {self.subject}>"


class World:
    def __init__(self, app):
        self.app = app
        self.now = START
        runtime = app.extensions["seapost"]
        runtime.clock = lambda: self.now
        runtime.settings = replace(runtime.settings, delay_prompts=False)  # since this clock stands still
        self._read_through = {}

    def user(self, name, **options):
        return add_user(f"{name.lower()}@example.org", name, **options).id

    def browser(self, user_id=None):
        """A test client that is signed in, and whose `submit` sends the CSRF token."""
        return Browser(self.app, user_id)

    def token(self, user_id):
        return issue_token(user_id, "tests")

    def game(self, *names, source=COVE, scenario=None, **options):
        """A started game with no reserve. Returns its id and each seat's user id; no mail is sent yet."""
        host, *guests = map(self.user, names)
        invite = [f"{name.lower()}@example.org" for name in names[1:]]
        options.setdefault("reserve_seconds", 0)
        wanted = NewGame(scenario or "cove", invite, source=None if scenario else source, **options)
        game_id = create_game(host, wanted).game.id
        for guest in guests:
            self.play(game_id, guest, "join")
        return game_id, {player.seat: player.user_id for player in self.load(game_id).players}

    def rolled_game(self, *names, **options):
        """A game on the cove in which red has rolled a 2, and the next two rolls are 2s as well."""
        game_id, seats = self.game(*(names or ("Alice", "Bob", "Carol")), **options)
        self.arrange(game_id, seed=THREE_TWOS)
        self.play(game_id, seats["red"], "roll")
        return game_id, seats

    def load(self, game_id):
        db.session.rollback()
        db.session.expire_all()
        return LoadedGame(find_game(game_id))

    def log(self, game_id, seat=None):
        """The events as a seat reads them, or with none a moderator."""
        loaded = self.load(game_id)
        return events_after(loaded, seat and loaded.player_at(seat), 0, 10_000, as_moderator=seat is None).items

    def arrange(self, game_id, **fields):
        """Overwrite parts of a game's state, to reach a position that play would reach only by luck."""
        loaded = self.load(game_id)
        snapshot = pack(replace(loaded.state, **fields))
        loaded.game.snapshot = loaded.entry(loaded.game.head).snapshot = snapshot
        db.session.commit()

    def give(self, game_id, **hands):
        """Set the hands of some seats, as in `red=Cards(wood=2)`, out of the bank."""
        state = self.load(game_id).state
        bank = state.bank
        for seat, hand in hands.items():
            bank = bank.plus(state.hands[seat]).minus(hand)
        self.arrange(game_id, bank=bank, hands={**state.hands, **hands})

    def load_dice(self, game_id, *totals):
        """Make the next rolls give these totals."""
        draws = self.load(game_id).state.draws

        def gives_totals(seed):
            chance = Chance(seed, draws)
            return all(sum(map(int, chance.any_of("dice", THROWS).split())) == total for total in totals)

        self.arrange(game_id, seed=next(filter(gives_totals, (b"%d" % number for number in itertools.count()))))

    def play(self, game_id, user_id, commands, **options):
        return submit(game_id, user_id, Submission(commands, Channel.API, **options)).result

    def work(self):
        """Do all that the worker would do now."""
        while read_inbox() + do_follow_ups() + sweep_games() + self._bring_together() + send_outbox():
            pass

    def _bring_together(self):
        return match_seeks() + attend_league_tables() + watch_league_lobbies()

    def wait(self, **duration):
        self.work()
        self.now += timedelta(**duration)
        self.work()

    def deliver(self, message, envelope_sender=None):
        sender = envelope_sender if envelope_sender is not None else message["From"].addresses[0].addr_spec
        store_mail(message.as_bytes(), sender, message["To"].addresses[0].addr_spec, way_in="smtp")
        self.work()

    def write(self, sender, typed, subject="Hello"):
        """Write to Seapost's own address, with no key. Returns the sender's new mails."""
        self.deliver(fresh_mail(sender, typed, subject))
        return self.new_mail(sender)

    def reply(self, mail, typed, sender=None):
        """Answer a mail. Returns the new mails of its reader."""
        self.deliver(mail.answer(typed, sender))
        return self.new_mail(mail.to)

    def new_mail(self, who):
        """The mails that an address or a user id has got since the last look."""
        self.work()
        address = who if isinstance(who, str) else self.address(who)
        unread = (
            select(MailboxMail).filter_by(recipient=address).where(MailboxMail.id > self._read_through.get(address, 0))
        )
        rows = db.session.scalars(unread.order_by(MailboxMail.id)).all()
        if rows:
            self._read_through[address] = rows[-1].id
        return [Mail(row.raw) for row in rows]

    def address(self, user_id):
        return db.session.get_one(User, user_id).email
