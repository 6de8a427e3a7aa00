"""The state in which a game begins."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.actions.scoring import update_trophies
from rules.actions.setup import setup_course
from rules.board.board import DESERT, SEA, Board
from rules.board.places import Hex
from rules.engine.moves import advance
from rules.engine.rulebook import rulebook_of
from rules.frame.twist import twists_of
from rules.scenarios.dealing import deal
from rules.state.cards import without_one
from rules.state.chance import Chance
from rules.state.draft import Draft
from rules.state.message import Message
from rules.state.refusal import Refusal
from rules.state.revisions import NEWEST_REVISION, expect_known_revision
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE, Prepared, Scenario
from rules.state.seats import SEATS, Seat
from rules.state.state import State
from rules.state.table import ThisTurn

T = TypeVar("T")


def new_game(
    scenario: Scenario, players: int, seed: bytes | None, board: Board | None = None, *, revision: int = NEWEST_REVISION
) -> State:
    """Deal the board, unless one is given, and wait for the first move. All chance comes from `seed`."""
    expect_known_revision(revision)
    fewest, most = scenario.players
    if not fewest <= players <= most:
        message = Message(
            "{scenario} is for {fewest} to {most} players, not {players}.",
            scenario=scenario.name,
            fewest=fewest,
            most=most,
            players=players,
        )
        raise Refusal("wrong_seat_count", message)
    draft = Draft(_prepared_state(scenario, SEATS[:players], seed, board or dealt_board(scenario, seed)))
    draft.revision = revision
    for twist in twists_of(scenario):
        twist.setup(draft)
    update_trophies(draft, before=None)
    advance(draft, rulebook_of(scenario))
    return draft.finish()


def dealt_board(scenario: Scenario, seed: bytes | None) -> Board:
    return deal(scenario, Chance(seed, {}))


def _prepared_state(scenario: Scenario, seats: tuple[Seat, ...], seed: bytes | None, board: Board) -> State:
    prepared = {seat: scenario.prepared.get(seat, Prepared()) for seat in seats}

    def each(part: Callable[[Prepared], T]) -> Mapping[Seat, T]:
        return {seat: part(prepared[seat]) for seat in seats}

    bank, deck = scenario.bank_for(len(seats)), scenario.deck_for(len(seats))
    for has in prepared.values():
        bank = bank.minus(has.hand)
        for card in has.development + ("knight",) * has.knights:
            deck = without_one(deck, card)
    for twist in twists_of(scenario):
        deck = twist.adapt_deck(deck, len(seats))
    return State(
        scenario=scenario,
        seats=seats,
        in_game=seats,
        board=board,
        robber=_robber_start(scenario, board),
        bank=bank,
        pieces=dict.fromkeys(seats, scenario.pieces),
        settlements=each(lambda has: frozenset(has.settlements)),
        cities=each(lambda has: frozenset(has.cities)),
        roads=each(lambda has: frozenset(has.roads)),
        ships=each(lambda has: frozenset(has.ships)),
        routes=dict.fromkeys(seats, 0),
        knights=each(lambda has: has.knights),
        trophies={LONGEST_ROUTE: None, LARGEST_ARMY: None},
        memories={},
        turn=0,
        stage=0,
        active=seats[0],
        roller=seats[0],
        this_turn=ThisTurn(),
        debts=(),
        course=setup_course(seats, scenario.setup_rounds),
        offers=(),
        offers_made=0,
        winner=None,
        won_by=None,
        hands=each(lambda has: has.hand),
        development=each(lambda has: has.development),
        bought=(),
        deck=deck,
        seed=seed,
        draws={},
    )


def _robber_start(scenario: Scenario, board: Board) -> Hex | None:
    if not scenario.has_robber or SEA in scenario.pool.terrain:
        return None
    return scenario.robber or next((hex_ for hex_ in board.grid.hexes if board.terrain[hex_] == DESERT), None)
