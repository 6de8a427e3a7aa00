"""Carrying out the orders that fall due, through the same path as a typed command."""

from dataclasses import replace

from rules import Refusal
from rules.actions.building import Laid, Settled
from rules.actions.offers import OfferAccepted
from rules.actions.turns import AFTER_ROLL
from rules.engine.foresight import is_lasting
from rules.engine.hosting import turns_in_a_round
from rules.engine.legal import awaited_seats
from rules.state.message import CommandText, Message, sentences
from service.base.runtime import now
from service.games.command_set import CommandContext
from service.games.loading import LoadedGame
from service.games.models import Channel, Player
from service.games.orders import forms
from service.games.orders.book import Notice, Order
from service.games.orders.due import Due, Moment, what_is_due
from service.games.orders.plan_check import ImpossiblePlan, impossible_plans
from service.games.play.advisors import advisor_for
from service.games.play.bot_posts import post_for_bots
from service.games.play.execution import carry_out

MAX_ORDERS_AT_ONCE = 60  # the worker goes on with a longer chain
IDLE_ROUNDS = 3  # with no person's command for so long, `auto pass` waits

_WITHIN_A_TURN = (forms.PLAN, forms.END_WHEN_ANSWERED, forms.AUTO_PASS)


def carry_out_orders(loaded: LoadedGame) -> bool:
    """Returns whether more may be due."""
    for _ in range(MAX_ORDERS_AT_ONCE):
        _tidy_books(loaded)
        # The active seat comes last, so that others' posts stand before its orders end the turn.
        people = sorted(loaded.people, key=lambda player: player.seat == loaded.state.active)
        if loaded.state.winner or not (any(_act_for(loaded, player) for player in people) or post_for_bots(loaded)):
            _drop_lost_plans(loaded)
            return False
    return True


def _act_for(loaded: LoadedGame, player: Player) -> bool:
    state, book = loaded.state, player.book
    is_away = player.is_away(now())
    could_trade = state.task.kind == AFTER_ROLL and (is_away or book.orphans or book.one_of(forms.POST))
    if player.seat not in state.in_game or not (could_trade or _may_be_due(loaded, player, is_away)):
        return False
    rounds_idle = (state.turn - loaded.game.last_command_turn) / turns_in_a_round(state)
    moment = Moment(loaded.view(player), book, advisor_for(player), now(), is_away, may_pass=rounds_idle <= IDLE_ROUNDS)
    due = next(what_is_due(moment), None)
    if isinstance(due, ImpossiblePlan):
        _drop(loaded, player, due.order, due.refusal)
    elif due:
        return _carry_out(loaded, player, due)
    return due is not None


def _may_be_due(loaded: LoadedGame, player: Player, is_away: bool) -> bool:
    """Spares most moves the making of a view."""
    if player.seat not in awaited_seats(loaded.state):
        return False
    return loaded.state.task.kind != AFTER_ROLL or is_away or player.book.one_of(*_WITHIN_A_TURN) is not None


def _carry_out(loaded: LoadedGame, player: Player, due: Due) -> bool:
    order, stage = due.order, loaded.state.stage
    refusal = carry_out(CommandContext(loaded, player, Channel.ORDER), [due.action]).refusal
    book = player.book
    if order and due.action.type == "offer":
        # Refused, it is one offer too many for this turn, and waits for the next.
        player.book = book.updated(order._replace(stage=stage, offer=None if refusal else loaded.state.offers_made))
        if order.stage is None and not refusal:
            _note(loaded, player, _began_to_offer(order))
    elif refusal:
        if order:
            _drop(loaded, player, order, refusal)
        return order is not None
    else:
        is_used_up = order and order.type in (forms.PLAN.type, forms.POST.type, forms.END_WHEN_ANSWERED.type)
        if order and is_used_up:
            player.book = book.without(order)
        if order or due.why:
            _note(loaded, player, _played(due, is_used_up=bool(is_used_up)))
    return True


def _began_to_offer(post: Order) -> Message:
    return Message(
        "We began to offer your trade in the others' turns, by your order `{order}`; `{stop}` stops that.",
        order=CommandText(post.command),
        stop=_command_to_stop(post),
    )


def _played(due: Due, *, is_used_up: bool) -> Message:
    command = CommandText(due.action.command)
    if due.order is None:
        assert due.why is not None
        return due.why.with_params(command=command)
    order = CommandText(due.order.command)
    if is_used_up:
        return Message(
            "We played `{command}` for you, by your order `{order}`, which is now done.", command=command, order=order
        )
    return Message(
        "We played `{command}` for you, by your order `{order}`; `{stop}` stops that.",
        command=command,
        order=order,
        stop=_command_to_stop(due.order),
    )


def _command_to_stop(order: Order) -> CommandText:
    words = order.command.split()
    return CommandText(f"auto {words[1]} off" if words[0] == "auto" else f"cancel {order.number}")


def _note(loaded: LoadedGame, player: Player, text: Message, dropped_after: int | None = None) -> None:
    player.book = player.book.noting(Notice(loaded.game.last_seq + 1, text, dropped_after))


def _drop(loaded: LoadedGame, player: Player, order: Order, refusal: Refusal) -> None:
    player.book = player.book.without(order)
    dropped = Message("We dropped your order `{order}`.", order=CommandText(order.command))
    _note(loaded, player, sentences(dropped, refusal.cause), dropped_after=loaded.last_seq)


def _tidy_books(loaded: LoadedGame) -> None:
    """Strike out the posts that were taken, and what belonged to a turn that is over."""
    taken = {event.offer for event in loaded.checkpoint.events if isinstance(event, OfferAccepted)}
    open_offers = {offer.number for offer in loaded.state.offers}
    for player in loaded.people:
        book = player.book
        if not (book.orders or book.orphans):
            continue
        for post in book.all_of(forms.POST):
            if post.offer in taken:
                player.book = player.book.without(post)
                done = Message("Your order `{order}` was taken up, and is now done.", order=CommandText(post.command))
                _note(loaded, player, done)
        _forget_old_turn(player, loaded.state.stage, open_offers)


def _forget_old_turn(player: Player, stage: int, open_offers: set[int]) -> None:
    book = player.book
    ended = [order for order in book.all_of(forms.END_WHEN_ANSWERED) if order.stage != stage]
    if ended or book.orphans:
        book = book.without(*ended)
        player.book = replace(book, orphans=book.orphans & open_offers)


def _drop_lost_plans(loaded: LoadedGame) -> None:
    """A place that someone has taken is lost for good, so its planner need not wait for their turn to learn it."""
    if loaded.state.winner or not any(isinstance(event, Settled | Laid) for event in loaded.checkpoint.events):
        return
    for player in loaded.people:
        if player.seat in loaded.state.in_game and (plans := player.book.all_of(forms.PLAN)):
            view = loaded.view(player)
            for plan in plans:
                for _, refusal in impossible_plans(view, [plan]):
                    if is_lasting(refusal):
                        _drop(loaded, player, plan, refusal)
