"""The next build or bank trade of a turn."""

from rules.actions.bank import BankTrade
from rules.actions.building import ROAD, SHIP, must_place_free_piece
from rules.board.places import Corner
from rules.bots.strong.aims import BUILDS, Aim, aims_of
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.phrases import site_words, to_save_up_for
from rules.bots.strong.ships import spare_ship_to
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.message import Message

AIMS_WORTH_SPARE_CARDS = 6
MOST_PLANS = 7


def next_purchase(analysis: Analysis) -> Choice | None:
    """A step towards the best aim, or towards a lesser one with cards that the best can spare."""
    aims = aims_of(analysis)
    if not aims:
        return None
    if choice := _free_step(analysis, aims) or step_towards(analysis, aims[0], analysis.hand):
        return choice
    spare = aims[0].price.lacking(analysis.hand)
    if choice := _lesser_step(analysis, aims, spare):
        return choice
    return _spend_before_a_seven(analysis, aims, spare) if _is_over_hand_limit(analysis) else None


def _is_over_hand_limit(analysis: Analysis) -> bool:
    return analysis.hand.total > analysis.view.scenario.hand_limit


def _spend_before_a_seven(analysis: Analysis, aims: list[Aim], spare: Cards) -> Choice | None:
    """A 7 would take half of this hand, so even a poor purchase is better than none."""
    hand, best = analysis.hand, aims[0]
    if choice := _trade(analysis, spare, hand.lacking(best.price), best) or _lesser_step(analysis, aims, hand):
        return choice
    return next(filter(None, (step_towards(analysis, aim, hand, thrifty=False) for aim in aims)), None)


def step_towards(analysis: Analysis, aim: Aim, budget: Cards, *, thrifty: bool = True) -> Choice | None:
    """The aim's next step, or a trade towards covering it. A thrifty trade spares the cards of the later steps."""
    step, price = aim.first, aim.first_price
    if step.type == SHIP and analysis.supply.ships <= 0:
        return None
    if step.type == "settle" and budget.covers(price) and must_place_free_piece(analysis.view, analysis.me):
        return next((Choice(piece, serves=aim.last) for piece in analysis.legal(ROAD) + analysis.legal(SHIP)), None)
    if budget.covers(price) or (step.type in BUILDS and analysis.view.this_turn.free_pieces):
        return explained(analysis, aim, step) if analysis.may(step) else None
    spare, missing = (aim.price if thrifty else price).lacking(budget), budget.lacking(price)
    if analysis.income.lots(spare) >= missing.total and analysis.view.bank.covers(missing):
        return _trade(analysis, spare, missing, aim)
    return None


def ship_move_towards(analysis: Analysis, aim: Aim) -> Choice | None:
    if not (aim.path and aim.path.piece == SHIP and aim.path.edges and analysis.legal("move")):
        return None
    move = spare_ship_to(analysis, aim.path.edges[0], _starts_of_better_aims(analysis, aim))
    return explained(analysis, aim, move) if move else None


def _starts_of_better_aims(analysis: Analysis, aim: Aim) -> set[Corner]:
    """Also the sites that are reached already: a ship that waits at one is never idle."""
    aims = aims_of(analysis)
    better = aims[: aims.index(aim)]
    reached = [other for other in aims if other.path and not other.path.edges]
    return {other.path.start for other in better + reached if other.path and other.path.piece == SHIP}


def _free_step(analysis: Analysis, aims: list[Aim]) -> Choice | None:
    if analysis.view.this_turn.free_pieces:
        for aim in aims:
            if aim.first.type in BUILDS and analysis.may(aim.first):
                return explained(analysis, aim, aim.first)
    moves = (ship_move_towards(analysis, aim) for aim in aims[:AIMS_WORTH_SPARE_CARDS])
    return next(filter(None, moves), None)


def _lesser_step(analysis: Analysis, aims: list[Aim], budget: Cards) -> Choice | None:
    crowded = _is_over_hand_limit(analysis)
    for aim in aims[1 : None if crowded else AIMS_WORTH_SPARE_CARDS]:
        choice = step_towards(analysis, aim, budget)
        # Spare cards are better traded for the best aim later, unless a 7 would take them first.
        if choice and (crowded or choice.action.type != "trade"):
            return choice
    return None


def _trade(analysis: Analysis, spare: Cards, missing: Cards, aim: Aim) -> Choice | None:
    sides = analysis.income.best_trade(spare, missing)
    if sides is None or not analysis.may(BankTrade.form(*sides)):
        return None
    return Choice(BankTrade.form(*sides), to_save_up_for(aim.first), serves=aim.last)


def explained(analysis: Analysis, aim: Aim, step: Action) -> Choice:
    place = step.places[-1] if step.places else None
    if aim.why or not aim.place:
        return Choice(step, aim.why, place, aim.last)
    board = analysis.view.board
    if step.type == "city":
        why = Message("for a city on {site}", site=site_words(board, aim.place, harbours=False))
    elif step == aim.last:
        why = Message("to settle on {site}", site=site_words(board, aim.place))
    else:
        why = Message("to head for {site}", site=site_words(board, aim.place))
    if step.type != "city" and (goals := analysis.settle_goals.get(aim.place)):
        why = Message("{purpose}, and {other}", purpose=why, other=goals[0].why)
    return Choice(step, why, place, aim.last)


def planned_builds(analysis: Analysis) -> list[Action]:
    """The steps of the best aim of each kind, with what can be paid soonest first, as a plan holds up later ones."""
    best: dict[str, Aim] = {}
    for aim in aims_of(analysis):
        may_share_an_edge = aim.pieces and any(other.pieces for other in best.values())
        if not may_share_an_edge:
            best.setdefault(aim.last.type, aim)
    chains = [chain for aim in best.values() if (chain := _priced_steps(analysis, aim))]
    plans: list[Action] = []
    spent = NO_CARDS
    while chains and len(plans) < MOST_PLANS:
        chain = min(chains, key=lambda chain: analysis.income.rolls_to_pay(analysis.hand, spent.plus(chain[0][1])))
        action, price = chain.pop(0)
        plans.append(action)
        spent = spent.plus(price)
        chains = [chain for chain in chains if chain]
    return plans


def _priced_steps(analysis: Analysis, aim: Aim) -> list[tuple[Action, Cards]]:
    steps = _steps_in_supply(analysis, aim)
    return [(step, BUILDS[step.type].cost if step.type in BUILDS else aim.last_price) for step in steps]


def _steps_in_supply(analysis: Analysis, aim: Aim) -> list[Action]:
    pieces = aim.pieces
    if pieces and pieces[0].type == SHIP and len(pieces) > analysis.supply.ships:
        return pieces[: analysis.supply.ships]
    has_last = aim.last_price != NO_CARDS and (aim.last.type != "settle" or analysis.supply.settlements > 0)
    return [*pieces, aim.last] if has_last else pieces
