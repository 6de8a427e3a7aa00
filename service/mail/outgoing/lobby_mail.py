"""Letters about a game that has not started."""

from collections.abc import Sequence
from datetime import timedelta

from rules.state.refusal import counted, listing
from service.base.runtime import now
from service.base.wording import ReaderWording
from service.delivery.outbox import OutgoingMail
from service.games.models import Game, Membership, Pace
from service.mail.outgoing.content import Content, QuickReply, Section
from service.mail.outgoing.news import news_lines
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.table_report import special_rules
from service.pictures.png import mail_pictures
from service.pictures.scene import Scene, sample_scene


def invite(letter: OutgoingMail) -> Content | None:
    reader = Recipient(letter)
    if reader.game.is_over or reader.player.standing != Membership.INVITED:
        return None
    game, scenario = reader.game, reader.loaded.scenario
    host = reader.loaded.host or reader.player
    others = [player.name for player in reader.loaded.players if player not in (host, reader.player)]
    company = f", with {listing(others)}" if others else ""
    if host is reader.player or host.user is None:
        subject, saved = "Your seat in a game of Seafarers", f"A seat is saved for you{company}."
    else:
        subject = f"{host.name} invites you to a game of Seafarers"
        saved = f"Come and play: {host.name} ({host.user.email}) has saved you a seat{company}."

    content = lobby_letter(reader, "invite")
    content.subject, content.news = subject, None
    content.opening = [
        saved,
        "It is Catan with ships, played by mail: we send you the board and a few good moves, and you answer with one. "
        "No account, nothing to install.",
        _clock_terms(game),
        f"The map is {scenario.name}, to {scenario.points} points. {scenario.about[:600]}",
    ]
    content.pictures = mail_pictures(sample_scene(scenario))[:1]
    content.caption = "A sample deal of the map."
    if seat := reader.player.replaces:
        content.opening.insert(1, f"The game is under way, and you would take over {seat} from a bot, with a recap.")
        content.pictures = mail_pictures(Scene(reader.view, reader.loaded.names))[:1]
        content.caption = "The board as it stands."
    content.after_replies = [
        "Not for you? Do nothing, or answer with the word stop to hear no more from Seapost, invitations included."
    ]
    commitment = (
        f"The dice are fixed before anyone can know them. Commitment: {game.commitment}. "
        "Keep this mail, and you can check every roll when the game is over."
    )
    content.sections = [
        special_rules(scenario),
        Section("Fair dice", [commitment]),
    ]
    return content


def _clock_terms(game: Game) -> str:
    terms = f"You have {ReaderWording().text(timedelta(seconds=game.turn_seconds))} for each turn"
    terms += (
        f", and a reserve of {ReaderWording().text(timedelta(seconds=game.reserve_seconds))} for a late day."
        if game.reserve_seconds
        else "."
    )
    terms += " Weekends do not count." if game.weekend_pause else ""
    return terms + (" Rolls, discards and gold are automatic unless you say so." if game.pace == Pace.BRISK else "")


def lobby_letter(reader: Recipient, kind: str, opening: Sequence[str] = ()) -> Content:
    game, standing = reader.game, reader.player.standing
    missing = [player.name for player in reader.loaded.players if player.standing == Membership.INVITED]
    missing += [counted(game.open_seats, "more player")] if game.open_seats else []
    replies = []
    if game.is_over:
        subject, state = "Called off", "The game has been called off."
    elif standing == Membership.DECLINED:
        subject, state = "You have declined", "You have no seat in this game."
    elif standing == Membership.JOINED:
        subject, state = "You are in", f"You have your seat. To start, we are waiting for {listing(missing)}."
    else:
        subject, state = "Your seat is still saved", "Your seat is still saved."
        replies = [
            QuickReply(
                "join", "to take your seat" + ("" if reader.loaded.has_started else ". We start when everyone is in")
            ),
            QuickReply("help", "for the rules in two minutes"),
            QuickReply("no", "to decline this game"),
        ]
    return Content(
        kind=kind,
        subject=f"{subject} ({game.title})",
        opening=[*opening, state],
        replies=replies,
        news=None if standing == Membership.DECLINED else Section("What happened", news_lines(reader, reader.untold)),
        last_line=f"Seapost: {game.title}, {reader.user.wording().text(now())}",
        decision=reader.decision,
        told_through=None if reader.loaded.has_started else game.last_seq,
    )
