"""What a game by mail costs in CPU and on disk, beside a move over REST: `python -m benchmarks.costs`."""

import re
import statistics
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid

from flask import Flask
from sqlalchemy import delete, func, select, text

from benchmarks._stage import ADDRESSES, STRONG, FourPlayerGame, Stopwatch, seapost
from service.base.database import db, transactional
from service.delivery.inbox import IncomingMail
from service.delivery.mailbox import MailboxMail
from service.games.lobby.creation import NewGame, create_game
from service.games.models import LogEntry
from service.mail.incoming.process import read_inbox
from service.mail.incoming.receive import store_mail
from service.mail.outgoing.sending import send_outbox

GAMES = 3
REST_MOVES = 200


@transactional
def take_mail() -> list[bytes]:
    return list(db.session.scalars(delete(MailboxMail).returning(MailboxMail.raw)))


def reply_to(raw: bytes) -> EmailMessage | None:
    """The first ready-made command, above the quoted text."""
    mail = message_from_bytes(raw, policy=policy.default)
    body = mail.get_body(("plain",))
    words = body.get_content() if body else ""
    if not (ready := re.search(r'^Reply "([^"]+)"', words, re.MULTILINE)):
        return None
    reply = EmailMessage()
    reply["From"], reply["To"], reply["Message-ID"] = mail["To"], mail["Reply-To"], make_msgid(domain="example.org")
    reply.set_content("\n> ".join([ready[1], *words.splitlines()]))
    return reply


def receive(raw: bytes) -> None:
    store_mail(raw, None, None, way_in="smtp")
    read_inbox()


def play_by_mail(sending: Stopwatch, reading: Stopwatch) -> list[int]:
    """Returns the size of each mail that went out."""
    create_game(None, NewGame("new-shores", ADDRESSES))
    sizes: list[int] = []
    while True:
        sending.time(send_outbox)
        if not (mails := take_mail()):
            return sizes
        sizes += map(len, mails)
        for reply in filter(None, map(reply_to, mails)):
            reading.time(lambda raw=bytes(reply): receive(raw))


def database_bytes() -> int:
    pages, free, size = (
        db.session.scalar(text(f"PRAGMA {name}")) for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def seconds_for_a_move(app: Flask) -> float:
    table, watch = FourPlayerGame(app), Stopwatch()
    while len(watch.cpu) < REST_MOVES and (next_move := table.next_request(STRONG.choose)):
        watch.time(next_move)
    return statistics.mean(watch.cpu)


def main() -> None:
    sending, reading = Stopwatch(), Stopwatch()
    with seapost() as app:
        with app.app_context():
            empty = database_bytes()
            sizes = [size for _ in range(GAMES) for size in play_by_mail(sending, reading)]
            stored = database_bytes() - empty
            moves = db.session.scalar(select(func.count(LogEntry.line))) or 0
            replies = db.session.scalar(select(func.count(IncomingMail.id))) or 0
            snapshots = db.session.scalar(select(func.sum(func.length(LogEntry.snapshot)))) or 0
        move = seconds_for_a_move(app)
    print(f"A move over REST: {1000 * move:.0f} ms of CPU on average")
    for what, seconds in (("A reply", statistics.mean(reading.cpu)), ("A mail", sum(sending.cpu) / len(sizes))):
        print(f"{what}: {1000 * seconds:.0f} ms, or {seconds / move:.1f} times that")
    print(
        f"A game of four: {moves / GAMES:.0f} moves, {replies / GAMES:.0f} replies and {len(sizes) / GAMES:.0f} mails"
    )
    print(f"  of {statistics.mean(sizes) / 1000:.0f} KB each; {stored / GAMES / 1e6:.2f} MB in the database,")
    print(f"  of which the log's snapshots take {snapshots / GAMES / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
