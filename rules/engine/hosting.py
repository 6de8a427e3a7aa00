"""What a host of a live game needs beyond moves. No record holds any of it, so replay does without."""

from collections.abc import Mapping
from dataclasses import replace

from rules.actions.offers import MakeOffer, OfferWithdrawn
from rules.actions.turns import AFTER_ROLL, SEATS_FOR_PAIRED_TURNS
from rules.engine.legal import awaited_seats, open_decision
from rules.frame.forms import Action
from rules.state.events import Event
from rules.state.message import Message
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table

MAX_OFFERS_A_TURN = 10


def expect_within_offer_cap(table: Table, seat: Seat, action: Action) -> None:
    if action.form == MakeOffer.form and table.this_turn.offers_by.count(seat) >= MAX_OFFERS_A_TURN:
        raise Refusal(
            "too_many_offers", Message("A seat makes at most {most} offers in a turn.", most=MAX_OFFERS_A_TURN)
        )


def decision_of(table: Table, seat: Seat) -> str:
    """The identity of the seat's open decision, or else of the turn that it is watching."""
    return open_decision(table, seat) or f"watch-{table.stage}"


def is_trading_time(table: Table) -> bool:
    return not table.winner and table.task.kind == AFTER_ROLL


def offers_can_be_made(table: Table) -> bool:
    return is_trading_time(table) and not table.is_paired_turn


def seats_to_answer(table: Table) -> list[Seat]:
    """Those that an offer is open to, then those that the game waits for."""
    offered = [seat for offer in table.offers for seat in offer.open_to] if is_trading_time(table) else []
    return [*offered, *awaited_seats(table)]


def turns_in_a_round(table: Table) -> int:
    seats = len(table.in_game)
    return 2 * seats if seats >= SEATS_FOR_PAIRED_TURNS else seats


def without_offers_of(state: State, seat: Seat) -> tuple[State, list[Event]]:
    """Withdraw them at any moment, even while a debt is owed."""
    withdrawn: list[Event] = [OfferWithdrawn(seat, offer.number) for offer in state.offers if offer.maker == seat]
    return replace(state, offers=tuple(offer for offer in state.offers if offer.maker != seat)), withdrawn


def with_stage_after(state: State, latest: Table) -> State:
    """An earlier state as a new stage, so that no decision of the game so far is open in it."""
    return replace(state, stage=latest.stage + 1)


def placings(state: State) -> Mapping[Seat, int]:
    """The winner first, then by points, and the seats that resigned last. Equals share a place."""
    rank = {
        seat: (seat == state.winner, seat in state.in_game, state.points(seat) if seat in state.in_game else 0)
        for seat in state.seats
    }
    return {seat: 1 + sum(other > rank[seat] for other in rank.values()) for seat in state.seats}
