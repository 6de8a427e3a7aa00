"""Decide whether a move that was chosen on an older page still means what it meant there."""

from collections.abc import Sequence

from rules import Action, State
from rules.engine.hosting import decision_of
from rules.engine.verbs import ANSWERS_TO_OFFERS
from rules.state.seats import Seat
from service.base.database import db
from service.games.loading import LoadedGame, unpack
from service.games.models import LogEntry
from service.games.orders.forms import END_WHEN_ANSWERED

_ENDINGS = ("end", END_WHEN_ANSWERED.type)


def still_hold(moves: Sequence[Action], loaded: LoadedGame, seat: Seat, seen_head: int) -> bool:
    """`seen_head` is the last move that the page showed. Whether the moves are legal is left to the rules."""
    if seen_head == loaded.checkpoint.head:
        return True
    seen = db.session.get(LogEntry, (loaded.game.id, seen_head))
    if seen is None or seen.snapshot is None:
        return False
    then, now = unpack(seen.snapshot, loaded.scenario), loaded.state
    for move in moves:
        if move.type in ANSWERS_TO_OFFERS:
            # An offer's terms never change, and its number is never used again.
            holds = move.args[0] <= then.offers_made
        elif move.type == "resign":
            holds = True
        else:
            holds = _basis(then, seat) == _basis(now, seat) and _only_others_moved(loaded, seat, seen_head)
        if not holds or (move.type in _ENDINGS and _offers_to(seat, now) - _offers_to(seat, then)):
            return False
    return True


def _basis(state: State, seat: Seat) -> tuple[object, ...]:
    return decision_of(state, seat), state.hands[seat]


def _offers_to(seat: Seat, state: State) -> set[int]:
    """They lapse when the turn ends."""
    return {offer.number for offer in state.offers if seat in offer.open_to}


def _only_others_moved(loaded: LoadedGame, seat: Seat, seen_head: int) -> bool:
    """And nothing that the page showed has been taken back."""
    head = loaded.checkpoint.head
    while head is not None and head > seen_head:
        entry = loaded.entry(head)
        if entry.seat == seat:
            return False
        head = entry.parent
    return head == seen_head
