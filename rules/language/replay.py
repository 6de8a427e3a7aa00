"""Replaying a record, and checking its chance."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.moves import Move, play
from rules.engine.start import dealt_board
from rules.frame.forms import Action
from rules.language.reading import MAX_COMMAND_LENGTH, parse
from rules.language.records import Record
from rules.language.words import normalised, words_of
from rules.state.chance import commitment_to, lot_of
from rules.state.refusal import Refusal, listing
from rules.state.seats import SEATS, Seat
from rules.state.state import State

_NEGATIVE = re.compile(r"(?<!\S)[-−][0-9]")


class Replayed(NamedTuple):
    line: str
    state: State  # after the move; unchanged if it was refused
    move: Move | None
    refusal: Refusal | None


def replay(record: Record) -> Iterator[Replayed]:
    """Apply each move in turn. A refused one changes nothing, and replay goes on."""
    state = record.start()
    for line in record.moves:
        try:
            move = play_line(state, line)
        except Refusal as refusal:
            yield Replayed(line, state, None, refusal)
        else:
            state = move.state
            yield Replayed(line, state, move, None)


def play_line(state: State, line: str) -> Move:
    """Play one line of a record, such as `red: roll => 3 4`."""
    return play(state, *_read_line(state, line))


def _read_line(state: State, line: str) -> tuple[Seat, Action, list[str]]:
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
    """What is wrong with a game's chance; empty if board, seats and every result came from the committed secret."""
    commitment = commitment or record.commitment
    if record.secret is None or record.seed is None:
        return ["The record has no `secret`, so nothing can be checked."]
    if commitment is None:
        return ["The record has no `commitment`. Give the one from your invitation."]
    if commitment_to(record.secret) != "".join(commitment.lower().split()):
        return ["The secret is not the one that was committed to."]
    problems = []
    if strangers := [name for name in record.contributions if name not in SEATS[: record.players]]:
        problems.append(f"There are contributions from outside the game: {listing(strangers)}.")
    if record.board and record.board != dealt_board(record.scenario, record.seed):
        problems.append("The board is not the one that the secret and the contributions deal.")
    lots = [lot_of(record.seed, record.contributions[seat]) for seat in SEATS if seat in record.contributions]
    if lots != sorted(lots):
        problems.append("The seats are not in the order that the lots give.")
    return problems or _wrong_results(record)


def _wrong_results(record: Record) -> list[str]:
    state = record.start()
    for number, line in enumerate(record.moves, 1):
        try:
            seat, action, claimed = _read_line(state, line)
            move = play(state, seat, action)
        except Refusal as refusal:
            return [f"Move {number} ({line}) is refused: {refusal}"]
        if list(move.results[: len(claimed)]) != claimed:
            return [f"Move {number} ({line}) is not what chance gave: the secret gives `{move.line}`."]
        state = move.state
    return []
