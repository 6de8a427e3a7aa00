"""What happened, a line for each turn. Each opens with a word of ours, never with a player's name."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.actions.dice import Produced, Rolled
from rules.actions.turns import TurnBegan, TurnEnded
from rules.state.message import capitalised
from rules.state.refusal import listing
from service.base.wording import what_lies_at
from service.games.events import Joined, Said, Started, TalkHidden, TimedOut
from service.games.history.log import LoggedEvent
from service.mail.outgoing.recipient import Recipient

MAX_LINES = 14
TALK = "Talk"


class Clause(NamedTuple):
    who: str | None  # None for a whole sentence
    did: str


def news_lines(reader: Recipient, news: Sequence[LoggedEvent]) -> list[str]:
    """Of a long absence the oldest moves are left out, but no talk."""
    parts = [(label, _sentences(reader, logged)) for label, logged in _by_turn(reader, news)]
    parts = [(label, text) for label, text in parts if text]
    moves = [at for at, (label, _) in enumerate(parts) if label != TALK]
    left_out = moves[:-MAX_LINES]
    lines = [f"{label}: {text}" for at, (label, text) in enumerate(parts) if at not in left_out]
    return ["(Earlier moves are left out.)", *lines] if left_out else lines


def _by_turn(reader: Recipient, news: Sequence[LoggedEvent]) -> Iterator[tuple[str, list[LoggedEvent]]]:
    label = _first_label(reader, news)
    part: list[LoggedEvent] = []
    for logged in news:
        event = logged.event
        if isinstance(event, TurnBegan):
            yield label, part
            label, part = f"Turn {event.turn}", []
        elif isinstance(event, Said):
            yield label, part
            yield TALK, [logged]
            part = []
        elif not isinstance(event, TurnEnded | TalkHidden) and not (
            reader.is_seated and isinstance(event, Joined | Started)
        ):
            if label == "Set-up" and part and _seat_of(part[-1]) != _seat_of(logged):
                yield label, part
                part = []
            part.append(logged)
    yield label, part


def _first_label(reader: Recipient, news: Sequence[LoggedEvent]) -> str:
    if not reader.is_seated:
        return "Before the start"
    following = next((logged.event for logged in news if isinstance(logged.event, TurnBegan)), None)
    if following is None:
        return "Set-up" if reader.view.in_setup else f"Turn {reader.view.turn}"
    if following.paired:
        return "Earlier"
    return "Set-up" if following.turn == 1 else f"Turn {following.turn - 1}"


def _seat_of(logged: LoggedEvent) -> str | None:
    return getattr(logged.event, "seat", None)


def _sentences(reader: Recipient, part: Sequence[LoggedEvent]) -> str:
    """What one player did in a row becomes one sentence."""
    clauses: list[Clause] = []
    for before, logged in zip([None, *part], part, strict=False):
        if before and isinstance(before.event, Rolled) and _is_plain_harvest(logged):
            clauses[-1] = clauses[-1]._replace(did=clauses[-1].did + _your_share(reader, logged))
        else:
            clauses.append(_clause(reader, logged))
    sentences = []
    for who, run in groupby(clauses, key=lambda clause: clause.who):
        deeds = [clause.did for clause in run]
        sentences += [f"{who} {listing(deeds)}."] if who else deeds
    return " ".join(sentences)


def _is_plain_harvest(logged: LoggedEvent) -> bool:
    return isinstance(logged.event, Produced) and not logged.event.short


def _your_share(reader: Recipient, logged: LoggedEvent) -> str:
    assert isinstance(logged.event, Produced)
    gain = logged.event.gains.get(reader.player.seat or "")
    return f" (you got {gain})" if gain else ""


def _clause(reader: Recipient, logged: LoggedEvent) -> Clause:
    seat = _seat_of(logged)
    if isinstance(logged.event, Said) or not reader.is_seated:
        return Clause(None, reader.wording.heading(logged.sentence))
    text = _with_its_place(reader, logged)
    who = capitalised(reader.name(seat)) if seat else None
    if who and text.startswith(f"{who} ") and not isinstance(logged.event, TimedOut):
        return Clause(who, text.removeprefix(f"{who} ").removesuffix("."))
    return Clause(None, text)


def _with_its_place(reader: Recipient, logged: LoggedEvent) -> str:
    """A name alone tells a reader little, so say what lies there."""
    place = getattr(logged.event, "corner", None) or getattr(logged.event, "hex", None)
    if (
        place
        and reader.wording.heading(logged.sentence).endswith(f" {place}.")
        and (there := what_lies_at(reader.view.board, place))
    ):
        return f"{reader.wording.heading(logged.sentence).removesuffix('.')} ({there})."
    return reader.wording.heading(logged.sentence)
