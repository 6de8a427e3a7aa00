"""Letters that a game in play sends by itself. Each is dropped if it has become stale or has nothing new to say."""

import json
from collections.abc import Sequence

from sqlalchemy import select

from rules.state.draft import Won
from rules.state.message import capitalised
from rules.state.refusal import listing
from service.base.database import db
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.games.events import Closed, Declined, ModeratorActed, News, Paused, Said, TimedOut, Unreachable
from service.games.history.log import LoggedEvent
from service.games.history.records import record_of
from service.mail.outgoing.content import Content, Section
from service.mail.outgoing.lobby_mail import invite, lobby_letter
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.turn_mail import headline, the_ask, turn_mail, whom_we_wait_for


def turn(letter: OutgoingMail) -> Content | None:
    reader = Recipient(letter)
    if not _is_still_asked(reader) or reader.player.told_through >= letter.data["seq"]:
        return None
    if _answer_follows(reader):
        return None  # the answer to their reply will put the same question
    return turn_mail(reader, "turn", headline(reader), the_ask(reader), reader.news)


def reminder(letter: OutgoingMail) -> Content | None:
    reader = Recipient(letter)
    told_at = reader.player.told_at
    if not _is_still_asked(reader) or (told_at and told_at >= letter.created_at) or _prompt_follows(reader):
        return None
    ask = the_ask(reader)
    ask[:1] = [f"A reminder. {ask[0]}", "After that we make the least harmful moves for you."]
    return turn_mail(reader, "reminder", f"Reminder: {headline(reader)}", ask, reader.news)


def resend(letter: OutgoingMail) -> Content | None:
    """The current prompt, board or invitation, whether or not there is news."""
    reader = Recipient(letter)
    if not reader.is_seated:
        return invite(letter) or lobby_letter(reader, "resend")
    if reader.game.is_over:
        return result(letter)
    if reader.wait:
        return turn_mail(reader, "turn", headline(reader), the_ask(reader), reader.news)
    return turn_mail(reader, "resend", "The board as it stands", [whom_we_wait_for(reader)], reader.news)


def _is_still_asked(reader: Recipient) -> bool:
    return reader.wait is not None and reader.decision == reader.letter.data["decision"]


def update(letter: OutgoingMail) -> Content | None:
    """News for a reader who need not act on it: the start, an offer, a time-out, a pause."""
    reader = Recipient(letter)
    if not reader.has_news or reader.game.is_over or not reader.player.is_person or _prompt_follows(reader):
        return None
    if not reader.is_seated:
        content = lobby_letter(reader, letter.kind)
        content.subject = f"{_news_headline(reader)} ({reader.game.title})"
        return content
    if letter.kind == "offer" and not (reader.view.legal or reader.view.offers or _has_traded(reader)):
        return None
    if letter.kind == "talk" and not _talk_of_others(reader):
        return None  # it has been told, hidden or blocked since
    subject = _news_headline(reader)
    state = the_ask(reader) if reader.wait else [whom_we_wait_for(reader)]
    if letter.kind == "talk" and (talk := _talk_of_others(reader)):
        opening = [f"At the table, {reader.wording.heading(logged.sentence)}" for logged in talk]
        return turn_mail(
            reader, "talk", subject, [*opening, *state], [logged for logged in reader.news if logged not in talk]
        )
    lead = "News: " if subject.startswith(tuple(capitalised(player.name) for player in reader.loaded.players)) else ""
    return turn_mail(reader, letter.kind, subject, [f"{lead}{subject}.", *state], reader.news)


def _talk_of_others(reader: Recipient) -> list[LoggedEvent]:
    return [logged for logged in reader.untold if isinstance(logged.event, Said) and not _is_own(reader, logged.event)]


def _is_own(reader: Recipient, said: Said) -> bool:
    return said.seat == reader.player.seat if said.seat else said.name == reader.player.name


def _others_queued(reader: Recipient) -> Sequence[OutgoingMail]:
    queued = select(OutgoingMail).filter_by(
        game_id=reader.game.id, user_id=reader.user.id, status=DeliveryStatus.QUEUED
    )
    return db.session.scalars(queued.where(OutgoingMail.id != reader.letter.id)).all()


def _answer_follows(reader: Recipient) -> bool:
    return any(other.type == "receipt" for other in _others_queued(reader))


def _prompt_follows(reader: Recipient) -> bool:
    """Letters that were put off come due in any order, and the one that puts the question must be the one to go."""
    turns = [other.data for other in _others_queued(reader) if other.kind == "turn"]
    fresh = [turn for turn in turns if turn["seq"] > reader.player.told_through]
    return reader.wait is not None and (
        _answer_follows(reader) or any(turn["decision"] == reader.decision for turn in fresh)
    )


def _has_traded(reader: Recipient) -> bool:
    return any(getattr(logged.event, "maker", None) == reader.player.seat for logged in reader.untold)


def _news_headline(reader: Recipient) -> str:
    if reader.letter.kind == "start":
        return f"Everyone is in, and you play {reader.player.seat}"
    if reader.letter.kind == "offer":
        makers = dict.fromkeys(offer.maker for offer in reader.view.offers if reader.player.seat in offer.open_to)
        return (
            f"An offer from {listing([reader.name(seat) for seat in makers])}" if makers else "Your offer is answered"
        )
    speakers = dict.fromkeys(logged.event.name for logged in _talk_of_others(reader) if isinstance(logged.event, Said))
    if reader.letter.kind == "talk" and speakers:
        return f"A word from {listing(list(speakers))}"
    for logged in reversed(reader.untold):
        if isinstance(logged.event, ModeratorActed):
            return f"A moderator {logged.event.deed}"
        if isinstance(logged.event, Unreachable):
            return f"{capitalised(logged.event.name)} cannot be reached by mail"
        if isinstance(logged.event, Declined):
            return f"{capitalised(logged.event.name)} has declined"
        if isinstance(logged.event, TimedOut):
            return f"{capitalised(reader.name(logged.event.seat))} ran out of time"
        if isinstance(logged.event, Paused):
            return "The game is paused"
        if isinstance(logged.event, News):
            return reader.wording.heading(logged.sentence).removesuffix(".")
    return "News from the table"


def result(letter: OutgoingMail) -> Content | None:
    reader = Recipient(letter)
    ending = next(
        (reader.wording.heading(logged.sentence) for logged in reader.news if isinstance(logged.event, Won | Closed)),
        "",
    )
    if not reader.is_seated:
        return lobby_letter(reader, "result")
    winner = reader.view.winner
    subject = (
        f"{'You have' if winner == reader.player.seat else f'{reader.name(winner)} has'} won" if winner else "Closed"
    )
    content = turn_mail(
        reader, "result", subject, [f"The game is over. {ending}", "Thank you for playing."], reader.news
    )
    content.hand, content.hand_remarks = None, []
    file_name = f"seapost-{reader.game.id}.json"
    record = record_of(reader.loaded)
    content.attachments[file_name] = json.dumps(record.to_json(), indent=1).encode()
    proof = [
        f"The secret was {reader.game.secret}.",
        f"The record is attached. To check every roll and card against your invitation: seapost verify {file_name} "
        f"--commitment {reader.game.commitment}",
    ]
    proof += [
        f"After a rewind, chance came from the secret {rewind.secret.hex()}. You were mailed its commitment then: "
        f"{rewind.commitment}"
        for rewind in record.rewinds
    ]
    content.sections = [Section("Fair dice", proof)]
    return content
