"""What the game waits for, as a mail's subject and opening say it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import rules
from rules.actions.dice import Rolled
from rules.state.message import Message, SeatName, colour, plural, sentences
from service.base.runtime import now
from service.mail.outgoing.recipient import Recipient


def deadline(recipient: Recipient) -> datetime:
    clock = recipient.player.clock
    return clock.deadline or now() + timedelta(seconds=clock.left(now()))


def headline(recipient: Recipient) -> Message:
    """The ask, for a subject: inbox previews show little else."""
    wait, view = recipient.wait, recipient.view
    assert wait is not None
    total = sum(view.this_turn.dice)
    if wait.waiting_for not in ("roll", "turn"):
        ask = Message("{ask} by {deadline:short}", ask=recipient.ask.heading, deadline=deadline(recipient))
        return sentences(Message("A 7!") if total == 7 else None, ask)
    if view.is_paired_turn:
        subject = Message("Your paired turn {turn}, by {deadline:short}")
    elif total and not _earlier_holder_rolled(recipient):
        subject = Message("Your turn {turn}, by {deadline:short}: you rolled {number}", number=total)
    else:
        subject = Message("Your turn {turn}, by {deadline:short}")
    return subject.with_params(turn=view.turn, deadline=deadline(recipient))


def _earlier_holder_rolled(recipient: Recipient) -> bool:
    rolls = [logged for logged in recipient.news if isinstance(logged.event, Rolled)]
    return bool(rolls) and recipient.player.seat in rolls[-1].former


def the_ask(recipient: Recipient) -> list[Message]:
    wait, view, request = recipient.wait, recipient.view, recipient.ask.request
    assert wait is not None

    def filled(message: Message) -> Message:
        return message.with_params(name=recipient.player.name, colour=colour(wait.seat), deadline=deadline(recipient))

    if view.in_setup and not view.settlements[wait.seat]:
        greeting = filled(Message("Everyone is in, {name}, and you play {colour}."))
        return [sentences(greeting, request, filled(Message("You have until {deadline}.")))]
    if view.in_setup or view.you != view.active:
        greeting = filled(Message("Your move, {name} ({colour}), until {deadline}."))
        return [sentences(greeting, request), *(() if view.in_setup else _why_out_of_turn(view, wait))]
    lines = [filled(Message("Your turn, {name} ({colour}), until {deadline}."))]
    if view.is_paired_turn:
        lines.append(
            Message("It is a paired turn: no dice and no offers, but you may build, buy and trade with the bank.")
        )
    if wait.waiting_for == "roll" and recipient.has_a_choice:
        lines.append(Message("Play a development card first if you like, then roll."))
    elif wait.waiting_for != "turn":
        lines.append(request)
    return lines


def _why_out_of_turn(view: rules.View, wait: rules.Wait) -> Iterator[Message]:
    roller, total = SeatName(view.active), sum(view.this_turn.dice)
    if wait.waiting_for == "discard" and total == 7:
        yield plural(
            "Bad luck: {seat} rolled a 7, and you have {count} card.",
            "Bad luck: {seat} rolled a 7, and you have {count} cards.",
            view.hand.total,
            seat=roller,
        )
    elif wait.waiting_for == "gold" and total:
        yield Message(
            "Good news: you have struck gold, in the turn in which {seat} rolled {number}.", seat=roller, number=total
        )
    if len(rules.waiting(view)) == 1:
        yield Message("The table is waiting only for you.")
