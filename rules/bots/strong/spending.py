"""The next build or bank trade of a turn."""

from rules.actions.bank import BankTrade
from rules.actions.building import ROAD, SHIP, must_place_free_piece
from rules.board.places import Corner
from rules.bots.strong.aims import BUILDS, Aim, aims_of
from rules.bots.strong.choice import Choice
from rules.bots.strong.outlook import Outlook
from rules.bots.strong.ships import spare_ship_to
from rules.bots.strong.wording import site_words, to_save_up_for
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.message import Message

AIMS_WORTH_SPARE_CARDS = 6
MOST_PLANS = 7


def next_purchase(outlook: Outlook) -> Choice | None:
    """A step towards the best aim, or towards a lesser one with cards that the best can spare."""
    aims = aims_of(outlook)
    if not aims:
        return None
    if choice := _free_step(outlook, aims) or step_towards(outlook, aims[0], outlook.hand):
        return choice
    spare = aims[0].price.lacking(outlook.hand)
    if choice := _lesser_step(outlook, aims, spare):
        return choice
    return _escape_the_seven(outlook, aims, spare) if _is_crowded(outlook) else None


def _is_crowded(outlook: Outlook) -> bool:
    return outlook.hand.total > outlook.view.scenario.hand_limit


def _escape_the_seven(outlook: Outlook, aims: list[Aim], spare: Cards) -> Choice | None:
    """Half of this hand may soon be gone, so a poor use of it beats none."""
    hand, best = outlook.hand, aims[0]
    if choice := _trade(outlook, spare, hand.lacking(best.price), best) or _lesser_step(outlook, aims, hand):
        return choice
    return next(filter(None, (step_towards(outlook, aim, hand, thrifty=False) for aim in aims)), None)


def step_towards(outlook: Outlook, aim: Aim, budget: Cards, *, thrifty: bool = True) -> Choice | None:
    """The aim's next step, or a trade towards covering it. A thrifty trade spares the cards of the later steps."""
    step, price = aim.first, aim.first_price
    if step.type == SHIP and outlook.supply.ships <= 0:
        return None
    if step.type == "settle" and budget.covers(price) and must_place_free_piece(outlook.view, outlook.me):
        return next((Choice(piece, serves=aim.last) for piece in outlook.legal(ROAD) + outlook.legal(SHIP)), None)
    if budget.covers(price) or (step.type in BUILDS and outlook.view.this_turn.free_pieces):
        return explained(outlook, aim, step) if outlook.may(step) else None
    spare, missing = (aim.price if thrifty else price).lacking(budget), budget.lacking(price)
    if outlook.purse.lots(spare) >= missing.total and outlook.view.bank.covers(missing):
        return _trade(outlook, spare, missing, aim)
    return None


def ship_move_towards(outlook: Outlook, aim: Aim) -> Choice | None:
    if not (aim.path and aim.path.piece == SHIP and aim.path.edges and outlook.legal("move")):
        return None
    move = spare_ship_to(outlook, aim.path.edges[0], _starts_of_better_aims(outlook, aim))
    return explained(outlook, aim, move) if move else None


def _starts_of_better_aims(outlook: Outlook, aim: Aim) -> set[Corner]:
    """Also the sites that are reached already: a ship that waits at one is never idle."""
    aims = aims_of(outlook)
    better = aims[: aims.index(aim)]
    reached = [other for other in aims if other.path and not other.path.edges]
    return {other.path.start for other in better + reached if other.path and other.path.piece == SHIP}


def _free_step(outlook: Outlook, aims: list[Aim]) -> Choice | None:
    if outlook.view.this_turn.free_pieces:
        for aim in aims:
            if aim.first.type in BUILDS and outlook.may(aim.first):
                return explained(outlook, aim, aim.first)
    moves = (ship_move_towards(outlook, aim) for aim in aims[:AIMS_WORTH_SPARE_CARDS])
    return next(filter(None, moves), None)


def _lesser_step(outlook: Outlook, aims: list[Aim], budget: Cards) -> Choice | None:
    crowded = _is_crowded(outlook)
    for aim in aims[1 : None if crowded else AIMS_WORTH_SPARE_CARDS]:
        choice = step_towards(outlook, aim, budget)
        # Spare cards are better traded for the best aim later, unless a 7 would take them first.
        if choice and (crowded or choice.action.type != "trade"):
            return choice
    return None


def _trade(outlook: Outlook, spare: Cards, missing: Cards, aim: Aim) -> Choice | None:
    sides = outlook.purse.best_trade(spare, missing)
    if sides is None or not outlook.may(BankTrade.form(*sides)):
        return None
    return Choice(BankTrade.form(*sides), to_save_up_for(aim.first), serves=aim.last)


def explained(outlook: Outlook, aim: Aim, step: Action) -> Choice:
    place = step.places[-1] if step.places else None
    if aim.why or not aim.place:
        return Choice(step, aim.why, place, aim.last)
    board = outlook.view.board
    if step.type == "city":
        why = Message("for a city on {site}", site=site_words(board, aim.place, harbours=False))
    elif step == aim.last:
        why = Message("to settle on {site}", site=site_words(board, aim.place))
    else:
        why = Message("to head for {site}", site=site_words(board, aim.place))
    if step.type != "city" and (goals := outlook.settle_goals.get(aim.place)):
        why = Message("{purpose}, and {other}", purpose=why, other=goals[0].why)
    return Choice(step, why, place, aim.last)


def planned_builds(outlook: Outlook) -> list[Action]:
    """The steps of the best aim of each kind, with what can be paid soonest first, as a plan holds up later ones."""
    best: dict[str, Aim] = {}
    for aim in aims_of(outlook):
        may_share_an_edge = aim.pieces and any(other.pieces for other in best.values())
        if not may_share_an_edge:
            best.setdefault(aim.last.type, aim)
    chains = [chain for aim in best.values() if (chain := _priced_steps(outlook, aim))]
    plans: list[Action] = []
    spent = NO_CARDS
    while chains and len(plans) < MOST_PLANS:
        chain = min(chains, key=lambda chain: outlook.purse.rolls_to_pay(outlook.hand, spent.plus(chain[0][1])))
        action, price = chain.pop(0)
        plans.append(action)
        spent = spent.plus(price)
        chains = [chain for chain in chains if chain]
    return plans


def _priced_steps(outlook: Outlook, aim: Aim) -> list[tuple[Action, Cards]]:
    steps = _steps_in_supply(outlook, aim)
    return [(step, BUILDS[step.type].cost if step.type in BUILDS else aim.last_price) for step in steps]


def _steps_in_supply(outlook: Outlook, aim: Aim) -> list[Action]:
    pieces = aim.pieces
    if pieces and pieces[0].type == SHIP and len(pieces) > outlook.supply.ships:
        return pieces[: outlook.supply.ships]
    has_last = aim.last_price != NO_CARDS and (aim.last.type != "settle" or outlook.supply.settlements > 0)
    return [*pieces, aim.last] if has_last else pieces
