"""Mail to someone who has no seat in play yet."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from rules import Scenario
from rules.state.message import Listing, Message, colour, plural, sentences, verbatim
from service.base.language_offers import offers_of_other_languages
from service.base.runtime import now
from service.base.scenario_texts import scenario_about, scenario_name
from service.delivery.mail_types import Invitation, Section
from service.games.explaining.rule_texts import special_rules
from service.games.lobby.joining import missing_from
from service.games.models import Game, Membership, Pace
from service.games.reachability import HOW_TO_READDRESS
from service.mail.outgoing.content import Content
from service.mail.outgoing.news import news_section
from service.mail.outgoing.quick_replies import current_replies
from service.mail.outgoing.recipient import Recipient
from service.pictures.png import mail_pictures
from service.pictures.scene import Scene, sample_scene

MAX_ABOUT_LENGTH = 600

_INTRODUCTION = Message(
    "It is Catan with ships, played by mail: we send you the board and a few good moves, and you answer with one, "
    "or in your own words. "
    "No account, nothing to install."
)
# Translators: keep the word stop, which works in every language.
_HOW_TO_STOP = Message(
    "Not for you? Do nothing, or answer with the word stop to hear no more from Seapost, invitations included."
)


def titled(recipient: Recipient, subject: Message) -> Message:
    return Message("{subject} ({game})", subject=subject, game=recipient.title)


def special_rules_section(scenario: Scenario) -> Section:
    return Section(Message("Special rules"), tuple(special_rules(scenario)))


def lobby_mail(recipient: Recipient, kind: str, opening: Sequence[Message] = ()) -> Content:
    loaded, game, standing = recipient.loaded, recipient.game, recipient.player.standing
    if game.is_over:
        subject, state = Message("Called off"), Message("The game has been called off.")
    elif standing == Membership.DECLINED:
        subject, state = Message("You have declined"), Message("You have no seat in this game.")
    elif standing == Membership.JOINED:
        subject = Message("You are in")
        state = Message("You have your seat. To start, we are waiting for {missing}.", missing=missing_from(loaded))
        if recipient.player is loaded.host and any(guest.lapses_at for guest in loaded.players):
            state = sentences(state, HOW_TO_READDRESS)
    else:
        subject, state = Message("Your seat is still saved"), Message("Your seat is still saved.")
    return Content(
        kind,
        titled(recipient, subject),
        [*opening, state],
        Message("Seapost: {game}, {time}", game=recipient.title, time=now()),
        replies=current_replies(recipient),
        news=None if standing == Membership.DECLINED else news_section(recipient, recipient.untold),
        names=loaded.names,
        decision=recipient.decision,
        told_through=None if loaded.has_started else game.last_seq,
    )


def invitation(recipient: Recipient) -> Content:
    game, scenario = recipient.game, recipient.loaded.scenario
    content = lobby_mail(recipient, Invitation.kind)
    content.subject, greeting = _subject_and_greeting(recipient)
    if any(host_id == game.host_id for _, host_id in recipient.earlier_games):
        content.subject = titled(recipient, content.subject)
    the_map = plural(
        "The map is {map}, to {count} point.",
        "The map is {map}, to {count} points.",
        scenario.points,
        map=scenario_name(scenario),
    )
    is_too_long = len(scenario.about) > MAX_ABOUT_LENGTH
    about = verbatim(scenario.about[:MAX_ABOUT_LENGTH]) if is_too_long else scenario_about(scenario)
    content.opening = [
        greeting,
        _INTRODUCTION,
        sentences(*_clock_terms(game), Message("The game is rated.") if game.rated else None),
        sentences(the_map, about),
    ]
    if seat := recipient.player.replaces:
        under_way = Message(
            "The game is under way, and you would take over {colour} from a bot, with a recap.", colour=colour(seat)
        )
        content.opening.insert(1, under_way)
        scene, content.caption = (
            Scene(recipient.view, recipient.loaded.names, wording=recipient.user.wording()),
            Message("The board as it stands."),
        )
    else:
        scene, content.caption = sample_scene(scenario, recipient.user.wording()), Message("A sample deal of the map.")
    commitment = Message(
        "The dice are fixed before anyone can know them. Commitment: {commitment}. "
        "Keep this mail, and you can check every roll when the game is over.",
        commitment=game.commitment,
    )
    content.pictures, content.after_replies, content.news = mail_pictures(scene)[:1], [_HOW_TO_STOP], None
    if not recipient.user.has_chosen_language:
        content.opening += map(verbatim, offers_of_other_languages(recipient.user.reads))
    content.tells_how_to_stop = False  # it has said so already
    content.sections = [special_rules_section(scenario), Section(Message("Fair dice"), (commitment,))]
    return content


def _subject_and_greeting(recipient: Recipient) -> tuple[Message, Message]:
    if recipient.player.invited_by_moderator:
        table = Listing(each.name for each in recipient.loaded.players if each.seat != recipient.player.replaces)
        subject = Message("A moderator invites you to a game of Seafarers")
        return subject, Message("Come and play: a moderator has saved you a seat, with {others}.", others=table)
    host = recipient.loaded.host or recipient.player
    others = Listing(player.name for player in recipient.loaded.players if player not in (host, recipient.player))
    if host is recipient.player or host.user is None:
        subject = Message("Your seat in a game of Seafarers")
        if others.items:
            return subject, Message("A seat is saved for you, with {others}.", others=others)
        return subject, Message("A seat is saved for you.")
    subject = Message("{host} invites you to a game of Seafarers", host=host.name)
    if recipient.game.hides_addresses:
        return subject, Message("Come and play: {host} has saved you a seat.", host=host.name)
    if others.items:
        greeting = Message("Come and play: {host} ({address}) has saved you a seat, with {others}.", others=others)
    else:
        greeting = Message("Come and play: {host} ({address}) has saved you a seat.")
    return subject, greeting.with_params(host=host.name, address=host.user.email)


def _clock_terms(game: Game) -> Iterator[Message]:
    turn, reserve = timedelta(seconds=game.turn_seconds), timedelta(seconds=game.reserve_seconds)
    if reserve:
        yield Message(
            "You have {turn} for each turn, and a reserve of {reserve} for a late day.", turn=turn, reserve=reserve
        )
    else:
        yield Message("You have {turn} for each turn.", turn=turn)
    if game.weekend_pause:
        yield Message("Weekends do not count.")
    if game.pace == Pace.BRISK:
        yield Message("Rolls, discards and gold are automatic unless you say so.")
