"""A quick guess at how set-up will end, since the evaluation knows only games that have begun."""

from dataclasses import replace

from rules.actions.building import BuildRoad
from rules.actions.setup import PLACE_ROUTE, PLACE_SETTLEMENT, PlaceSettlement
from rules.actions.turns import BEFORE_ROLL
from rules.board.places import Corner
from rules.bots.master.estate import CornerPips
from rules.bots.strong.sites import PIPS_FOR_A_NEW_RESOURCE
from rules.frame.limits import passing
from rules.state.cards import RESOURCES, Cards
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Task

RICHEST_SITES = 8


def after_setup(state: State) -> State:
    """The first turn, if every seat takes the best site that is left."""
    state = placed_until(state, None)
    first = state.in_game[0]
    return replace(state, turn=1, active=first, roller=first, debts=(), course=(Task(BEFORE_ROLL, first),))


def placed_until(state: State, seat: Seat | None) -> State:
    """The state when the seat is next to settle, or else with all placements made. It is fit only for evaluation."""
    corner_pips = CornerPips(state.board)
    while state.course and state.course[0][:2] != (PLACE_SETTLEMENT, seat):
        task = state.course[0]
        if task.kind == PLACE_SETTLEMENT and (sites := likely_sites(state, corner_pips)):
            state = placed(state, sites[0])
        elif task.kind == PLACE_ROUTE and task.place:
            state = placed(state, task.place)
        else:
            state = replace(state, course=state.course[1:])
    return state


def likely_sites(state: State, corner_pips: CornerPips) -> list[Corner]:
    """For the next placement, best first."""
    board, seat = state.board, state.course[0].seat
    assert seat is not None
    held = set(_resources_at(state, *state.buildings(seat)))
    free = board.grid.in_order(passing(PlaceSettlement().limits(state, seat)))
    richest = sorted(free, key=corner_pips.__getitem__, reverse=True)[:RICHEST_SITES]

    def worth(corner: Corner) -> float:
        return corner_pips[corner] + PIPS_FOR_A_NEW_RESOURCE * len(set(_resources_at(state, corner)) - held)

    return sorted(richest, key=worth, reverse=True)


def placed(state: State, corner: Corner) -> State:
    """After the next placement. The price of a road stands for the piece that goes with it."""
    task = state.course[0]
    assert task.seat is not None
    hand = state.hands[task.seat].plus(BuildRoad.cost)
    if task.amount:
        hand = hand.plus(Cards.from_singles(_resources_at(state, corner)))
    settlements = {**state.settlements, task.seat: state.settlements[task.seat] | {corner}}
    return replace(state, settlements=settlements, hands={**state.hands, task.seat: hand}, course=state.course[1:])


def _resources_at(state: State, *corners: Corner) -> list[str]:
    board = state.board
    terrains = (board.terrain[hex_] for hex_ in board.grid.hexes_beside(corners))
    return [terrain for terrain in terrains if terrain in RESOURCES]
