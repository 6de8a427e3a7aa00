"""Replaying a record, and checking its chance."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.moves import Move, play
from rules.engine.start import dealt_board
from rules.frame.forms import Action
from rules.language.reading import MAX_COMMAND_LENGTH, parse
from rules.language.records import NewChance, Record
from rules.language.words import normalised, words_of
from rules.state.chance import commitment_to, lot_of
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.refusal import Refusal, listing
from rules.state.seats import SEATS, Seat
from rules.state.state import State

STOPPED = "stopped"

_NEGATIVE = re.compile(r"(?<!\S)[-−][0-9]")


class Replayed(NamedTuple):
    line: str
    state: State  # after the move; unchanged if it was refused
    move: Move | None
    refusal: Refusal | None


def replay(record: Record) -> Iterator[Replayed]:
    """Apply each move in turn. A refused one changes nothing, and replay goes on."""
    state = record.start()
    for number, (line, rewinds) in enumerate(_with_rewinds(record), 1):
        state = _rewound(state, rewinds, record)
        try:
            move = play_line(state, line)
        except Refusal as refusal:
            yield Replayed(line, state, None, refusal)
        else:
            is_the_end = record.was_stopped and number == len(record.moves)
            state = stop_on_points(move.state)[0] if is_the_end else move.state
            yield Replayed(line, state, move, None)


def stop_on_points(state: State) -> tuple[State, list[Event]]:
    """End a game early. The most points win, and a tie is settled as at the turn limit."""
    draft = Draft(state)
    draft.win(max(draft.seats_from(draft.active), key=draft.points), by=STOPPED)
    return draft.finish(), draft.events


def _with_rewinds(record: Record) -> Iterator[tuple[str, list[NewChance]]]:
    """Each move, with the rewinds that came just before it."""
    by_place = defaultdict(list)
    for rewind in record.rewinds:
        by_place[rewind.after].append(rewind)
    return ((line, by_place[at]) for at, line in enumerate(record.moves))


def _rewound(state: State, rewinds: list[NewChance], record: Record) -> State:
    for rewind in rewinds:
        state = rewind.applied_to(state, record.contributions.values())
    return state


def play_line(state: State, line: str) -> Move:
    """Play one line of a record, such as `red: roll => 3 4`."""
    return play(state, *read_line(state, line))


def read_line(state: State, line: str) -> tuple[Seat, Action, list[str]]:
    if len(line) > MAX_COMMAND_LENGTH:
        raise Refusal("unreadable", f"A move has at most {MAX_COMMAND_LENGTH:,} characters.")
    head, _, chance = normalised(line).partition("=>")
    seat, colon, command = head.partition(":")
    if not colon or seat.strip() not in SEATS:
        raise Refusal("unreadable", "A move is a seat, a colon and a command, as in `red: roll`.")
    actions = parse(command, state)
    if len(actions) != 1:
        raise Refusal("unreadable", "A move of a record holds exactly one command.")
    return seat.strip(), actions[0], [_result(result) for result in chance.split(",") if result.strip()]


def _result(typed: str) -> str:
    """A result of chance in its plain spelling, in which a terrain and its number are one word."""
    words = typed.split() if _NEGATIVE.search(typed) else words_of(typed) or [typed.strip()]
    return "".join(words) if len(words) == 2 and words[0].isalpha() and words[1].isdigit() else " ".join(words)


def verify(record: Record, commitment: str | None = None) -> list[str]:
    """What is wrong with a game's chance; empty if board, seats and every result came from the committed secret.

    `commitment` is the copy that a player kept: the invitation's, or the one that was mailed after a rewind.
    """
    if not commitment or _plain(commitment) in [commitment_to(rewind.secret) for rewind in record.rewinds]:
        commitment = record.commitment
    if record.secret is None or record.seed is None:
        return ["The record has no `secret`, so nothing can be checked."]
    if commitment is None:
        return ["The record has no `commitment`. Give the one from your invitation."]
    if commitment_to(record.secret) != _plain(commitment):
        return ["The secret is not the one that was committed to."]
    problems = [
        f"The secret of rewind {number} is not the one that was committed to."
        for number, rewind in enumerate(record.rewinds, 1)
        if commitment_to(rewind.secret) != _plain(rewind.commitment)
    ]
    if strangers := [name for name in record.contributions if name not in SEATS[: record.players]]:
        problems.append(f"There are contributions from outside the game: {listing(strangers)}.")
    if record.board and record.board != dealt_board(record.scenario, record.seed):
        problems.append("The board is not the one that the secret and the contributions deal.")
    lots = [lot_of(record.seed, record.contributions[seat]) for seat in SEATS if seat in record.contributions]
    if lots != sorted(lots):
        problems.append("The seats are not in the order that the lots give.")
    return problems or _wrong_results(record)


def _plain(commitment: str) -> str:
    return "".join(commitment.lower().split())


def _wrong_results(record: Record) -> list[str]:
    state = record.start()
    for number, (line, rewinds) in enumerate(_with_rewinds(record), 1):
        state = _rewound(state, rewinds, record)
        try:
            seat, action, claimed = read_line(state, line)
            move = play(state, seat, action)
        except Refusal as refusal:
            return [f"Move {number} ({line}) is refused: {refusal}"]
        if list(move.results[: len(claimed)]) != claimed:
            return [f"Move {number} ({line}) is not what chance gave: the secret gives `{move.line}`."]
        state = move.state
    return []
