"""What happened, a line for each turn. Each opens with a label of ours, never with a player's name."""

from collections.abc import Iterator, Sequence

from rules.actions.dice import Produced, Rolled
from rules.actions.turns import TurnBegan, TurnEnded
from rules.state.message import Message, Param, PlaceName, SeatName, sentences
from rules.state.names import what_lies_at
from service.base.wording import with_params_replaced
from service.delivery.mail_types import Section
from service.games.events import Joined, Said, Started, TalkHidden
from service.games.explaining.trade_news import bots_remark, idle_offers
from service.games.history.log import LoggedEvent
from service.mail.outgoing.recipient import Recipient

MAX_LINES = 14

_TALK = Message("Talk: {events}")
_SETUP = Message("Set-up: {events}")
_TURN = Message("Turn {turn}: {events}")


def news_section(recipient: Recipient, news: Sequence[LoggedEvent]) -> Section:
    """Of a long absence the oldest moves are left out, but no talk."""
    idle = idle_offers(news, recipient.loaded, recipient.player)
    news = [logged for logged in news if logged.seq not in idle]
    groups = [(line, events) for line, events in _by_turn(recipient, news) if events]
    left_out = [at for at, (line, _) in enumerate(groups) if line is not _TALK][:-MAX_LINES]
    lines = [Message("(Earlier moves are left out.)")] if left_out else []
    lines += [
        line.with_params(events=sentences(*_sentences(recipient, events)))
        for at, (line, events) in enumerate(groups)
        if at not in left_out
    ]
    return Section(Message("What happened"), tuple(lines))


def holder_of(seat: str, logged: LoggedEvent) -> Param:
    """Who had the seat at that event."""
    return logged.former.get(seat) or SeatName(seat)


def _by_turn(recipient: Recipient, news: Sequence[LoggedEvent]) -> Iterator[tuple[Message, list[LoggedEvent]]]:
    """Each line's message, and the events that fill it."""
    line = _first_line(recipient, news)
    group: list[LoggedEvent] = []
    for logged in news:
        event = logged.event
        if isinstance(event, TurnEnded | TalkHidden) or (recipient.is_seated and isinstance(event, Joined | Started)):
            continue
        if isinstance(event, TurnBegan):
            yield line, group
            line, group = _TURN.with_params(turn=event.turn), []
        elif isinstance(event, Said):
            yield line, group
            yield _TALK, [logged]
            group = []
        elif line is _SETUP and group and _seat_of(group[-1]) != _seat_of(logged):
            yield line, group
            group = [logged]
        else:
            group.append(logged)
    yield line, group


def _first_line(recipient: Recipient, news: Sequence[LoggedEvent]) -> Message:
    if not recipient.is_seated:
        return Message("Before the start: {events}")
    following = next((logged.event for logged in news if isinstance(logged.event, TurnBegan)), None)
    if following is None:
        return _SETUP if recipient.view.in_setup else _TURN.with_params(turn=recipient.view.turn)
    if following.paired:
        return Message("Earlier: {events}")
    return _SETUP if following.turn == 1 else _TURN.with_params(turn=following.turn - 1)


def _seat_of(logged: LoggedEvent) -> str | None:
    return getattr(logged.event, "seat", None)


def _sentences(recipient: Recipient, group: Sequence[LoggedEvent]) -> list[Message]:
    """One for each event, but of what a roll paid only the recipient's share is told, in the roll's own sentence."""
    told: list[Message] = []
    for before, logged in zip([None, *group], group, strict=False):
        event, seat = logged.event, recipient.player.seat
        if not (before and isinstance(before.event, Rolled) and isinstance(event, Produced) and not event.short):
            remark = bots_remark(logged, recipient.loaded, recipient.player)
            told.append(sentences(_with_places_described(recipient, logged.sentence), remark))
        elif seat and seat in event.gains and recipient.held(seat, logged):
            told[-1] = Message(
                "{seat} rolled {number} (you got {cards}).",
                seat=holder_of(before.event.seat, before),
                number=event.number,
                cards=event.gains[seat],
            )
    return told


def _with_places_described(recipient: Recipient, sentence: Message) -> Message:
    """A place's name alone tells little, so say what lies there."""

    def described(value: Param) -> Param:
        if isinstance(value, PlaceName) and (hexes := what_lies_at(recipient.view.board, value.place)):
            return Message("{place} ({hexes})", place=value, hexes=hexes)
        return value

    return with_params_replaced(sentence, described) if recipient.is_seated else sentence
