"""What happened, a line for each turn. Each opens with a word of ours, never with a player's name."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.actions.dice import Produced, Rolled
from rules.actions.turns import TurnBegan, TurnEnded
from rules.state.refusal import listing
from service.games.announcements import Joined, Said, Started, TalkHidden, TimedOut
from service.games.history import Told
from service.letters.reader import Reader
from service.letters.wording import capitalised, what_lies_at

MAX_LINES = 14
TALK = "Talk"


class Clause(NamedTuple):
    who: str | None  # None for a whole sentence
    did: str


def news_lines(reader: Reader, news: Sequence[Told]) -> list[str]:
    """Of a long absence the oldest moves are left out, but no talk."""
    parts = [(label, _sentences(reader, told)) for label, told in _by_turn(reader, news)]
    parts = [(label, text) for label, text in parts if text]
    moves = [at for at, (label, _) in enumerate(parts) if label != TALK]
    left_out = moves[:-MAX_LINES]
    lines = [f"{label}: {text}" for at, (label, text) in enumerate(parts) if at not in left_out]
    return ["(Earlier moves are left out.)", *lines] if left_out else lines


def _by_turn(reader: Reader, news: Sequence[Told]) -> Iterator[tuple[str, list[Told]]]:
    label = _first_label(reader, news)
    part: list[Told] = []
    for told in news:
        event = told.event
        if isinstance(event, TurnBegan):
            yield label, part
            label, part = f"Turn {event.turn}", []
        elif isinstance(event, Said):
            yield label, part
            yield TALK, [told]
            part = []
        elif not isinstance(event, TurnEnded | TalkHidden) and not (
            reader.is_seated and isinstance(event, Joined | Started)
        ):
            if label == "Set-up" and part and _seat_of(part[-1]) != _seat_of(told):
                yield label, part
                part = []
            part.append(told)
    yield label, part


def _first_label(reader: Reader, news: Sequence[Told]) -> str:
    if not reader.is_seated:
        return "Before the start"
    following = next((told.event for told in news if isinstance(told.event, TurnBegan)), None)
    if following is None:
        return "Set-up" if reader.view.in_setup else f"Turn {reader.view.turn}"
    if following.paired:
        return "Earlier"
    return "Set-up" if following.turn == 1 else f"Turn {following.turn - 1}"


def _seat_of(told: Told) -> str | None:
    return getattr(told.event, "seat", None)


def _sentences(reader: Reader, part: Sequence[Told]) -> str:
    """What one player did in a row becomes one sentence."""
    clauses: list[Clause] = []
    for before, told in zip([None, *part], part, strict=False):
        if before and isinstance(before.event, Rolled) and _is_plain_harvest(told):
            clauses[-1] = clauses[-1]._replace(did=clauses[-1].did + _your_share(reader, told))
        else:
            clauses.append(_clause(reader, told))
    sentences = []
    for who, run in groupby(clauses, key=lambda clause: clause.who):
        deeds = [clause.did for clause in run]
        sentences += [f"{who} {listing(deeds)}."] if who else deeds
    return " ".join(sentences)


def _is_plain_harvest(told: Told) -> bool:
    return isinstance(told.event, Produced) and not told.event.short


def _your_share(reader: Reader, told: Told) -> str:
    assert isinstance(told.event, Produced)
    gain = told.event.gains.get(reader.player.seat or "")
    return f" (you got {gain})" if gain else ""


def _clause(reader: Reader, told: Told) -> Clause:
    seat = _seat_of(told)
    if isinstance(told.event, Said) or not reader.is_seated:
        return Clause(None, told.text)
    text = _with_its_place(reader, told)
    who = capitalised(reader.name(seat)) if seat else None
    if who and text.startswith(f"{who} ") and not isinstance(told.event, TimedOut):
        return Clause(who, text.removeprefix(f"{who} ").removesuffix("."))
    return Clause(None, text)


def _with_its_place(reader: Reader, told: Told) -> str:
    """A name alone tells a reader little, so say what lies there."""
    place = getattr(told.event, "corner", None) or getattr(told.event, "hex", None)
    if place and told.text.endswith(f" {place}.") and (there := what_lies_at(reader.view.board, place)):
        return f"{told.text.removesuffix('.')} ({there})."
    return told.text
