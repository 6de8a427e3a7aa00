"""Where the robber, or any figure like it, should go, and whom to rob."""

from rules.actions.robber import MOVE_ROBBER
from rules.board.board import pips
from rules.board.places import Hex
from rules.bots.advisor import TO_PLAY_ON
from rules.bots.strong.aims import aims_of
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.phrases import hex_words
from rules.engine.views import View
from rules.frame.forms import Action
from rules.state.message import Listing, Message, SeatName
from rules.state.seats import Seat

PIPS_FOR_A_STEAL = 5.0
PIPS_FOR_A_NEEDED_CARD = 3.0
PIPS_FOR_A_SHIP = 0.7
OWN_LOSS = 3.0  # how much more the seat minds its own loss than it likes a rival's


def must_rob(view: View) -> bool:
    return view.task.kind == MOVE_ROBBER or all("victim" in action.values for action in view.legal)


def ranked_moves(analysis: Analysis) -> list[Choice]:
    """Every legal move, best first."""
    return [
        _explained(analysis, action) for action in sorted(analysis.view.legal, key=lambda each: -_gain(analysis, each))
    ]


def mildest_move(analysis: Analysis) -> Choice:
    """The move that costs the seat least. It robs and blocks nobody if it can, and else the strongest rival."""

    def harm(action: Action) -> tuple[float, bool, float, float]:
        losses = _losses(analysis.view, action.values.get("hex"))
        robs = action.values.get("victim") is not None
        return losses.get(analysis.me, 0), robs, sum(losses.values()), -_gain(analysis, action)

    return _explained(analysis, min(analysis.view.legal, key=harm))


def loss_to_robber(view: View, seat: Seat) -> float:
    return _losses(view, view.robber).get(seat, 0)


def _losses(view: View, hex_: Hex | None) -> dict[Seat, float]:
    """The pips that a figure on the hex costs each seat."""
    if hex_ is None:
        return {}
    board = view.board
    corners, edges = board.grid.corners_of[hex_], board.grid.edges_of[hex_]
    losses: dict[Seat, float] = {}
    for seat in view.in_game:
        if hex_ in board.land:
            cards = len(corners & view.settlements[seat]) + 2 * len(corners & view.cities[seat])
            losses[seat] = cards * pips(board.numbers.get(hex_))
        else:
            losses[seat] = PIPS_FOR_A_SHIP * len(edges & view.ships[seat])
    return {seat: loss for seat, loss in losses.items() if loss}


def _gain(analysis: Analysis, action: Action) -> float:
    view, values = analysis.view, action.values
    hex_, victim = values.get("hex"), values.get("victim")
    gain = _damage(analysis, hex_)
    if hex_ in view.board.land:
        gain -= _damage(analysis, view.robber)
    if victim:
        gain += PIPS_FOR_A_STEAL + _threat(view, victim) + min(view.card_count(victim), 8) / 10
        gain += PIPS_FOR_A_NEEDED_CARD * _chance_of_a_needed_card(analysis, victim)
    return gain + PIPS_FOR_A_STEAL * analysis.advised_worth(action)


def _chance_of_a_needed_card(analysis: Analysis, victim: Seat) -> float:
    """Without events, one hand looks much like another."""
    if not (analysis.events and (aims := aims_of(analysis))):
        return 0.0
    missing = analysis.hand.lacking(aims[0].price)
    needed = sum(held for held, lacks in zip(analysis.likely_hand(victim), missing, strict=True) if lacks)
    return needed / max(analysis.view.card_count(victim), 1)


def _damage(analysis: Analysis, hex_: Hex | None) -> float:
    losses = _losses(analysis.view, hex_).items()
    return sum(loss * (-OWN_LOSS if seat == analysis.me else _threat(analysis.view, seat)) for seat, loss in losses)


def _threat(view: View, seat: Seat) -> float:
    return 0.2 + view.open_points(seat) / view.scenario.points


def _explained(analysis: Analysis, action: Action) -> Choice:
    hex_, victim = action.values.get("hex"), action.values.get("victim")
    return Choice(action, analysis.advised_why(action) or _purpose(analysis, hex_, victim), hex_)


def _purpose(analysis: Analysis, hex_: Hex | None, victim: Seat | None) -> Message:
    if hex_ is None:
        return Message("to rob {seat}", seat=SeatName(victim)) if victim else TO_PLAY_ON
    board = analysis.view.board
    hit = [seat for seat in _losses(analysis.view, hex_) if seat != analysis.me]
    blocks_land, there = bool(hit) and hex_ in board.land, hex_words(board, hex_)
    if victim and blocks_land:
        return Message("to rob {seat} and block {hex}", seat=SeatName(victim), hex=there)
    if victim and hit:
        return Message("to rob {seat} and block the ships there", seat=SeatName(victim))
    if victim:
        return Message("to rob {seat} and leave it on {hex}", seat=SeatName(victim), hex=there)
    if blocks_land:
        return Message("to block {hex}", hex=there)
    if hit:
        return Message("to block the ships of {seats}", seats=Listing(map(SeatName, hit)))
    return Message("to leave it on {hex}, where it stops no rival", hex=there)
