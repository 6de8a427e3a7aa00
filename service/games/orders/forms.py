"""How orders are spelled."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules import RESOURCES, Refusal
from rules.engine.verbs import UNPLANNABLE
from rules.frame.forms import Form
from rules.language.grammar import Grammar
from rules.language.reading import move_grammar
from rules.language.slots import Context
from rules.state.message import CommandText, Message


def _switch(what: str, about: Message) -> Form:
    setting = "{switch:on|off}"
    return Form(f"auto_{what}", f"auto {what} {setting}", about, f"auto {what} on", also=(f"auto{what} {setting}",))


AUTO_ROLL = _switch("roll", Message("Roll as your turn starts."))
AUTO_DISCARD = _switch("discard", Message("Have a 7 answered for you."))
AUTO_DISCARD_KEEP = Form(
    "auto_discard_keep",
    "auto discard keep {cards}",
    Message("Have a 7 answered for you, keeping these cards if that is possible."),
    "auto discard keep 3 ore 2 grain",
    also=("auto discard on keep {cards}",),
)
AUTO_GOLD = _switch("gold", Message("Have gold taken for you."))
AUTO_GOLD_TAKE = Form(
    "auto_gold_take",
    "auto gold {resources}",
    Message("Have gold taken for you as these resources, in turn."),
    "auto gold ore grain",
)
AUTO_PASS = _switch("pass", Message("End your turn when, after your plans, you can build, buy and play nothing."))
REMARKS = Form(
    "remarks", "remarks {switch:on|off}", Message("Show or hide what bots say about a trade."), "remarks off"
)
PLAN = Form(
    "plan",
    "plan {move}",
    Message("Do this on your turn, as soon as you can pay."),
    "plan city D4.12",
    ("plan to {move}",),
)
POST = Form(
    "post",
    "post {give:cards} for {get:cards}",
    Message("Offer this in each other seat's turn while you can pay, until it is taken."),
    "post 1 wool for 1 ore",
)
END_WHEN_ANSWERED = Form(
    "end_when_answered",
    "end when answered",
    Message("End your turn once your offers are answered, or the trade window closes."),
    "end when answered",
)
LIST = Form("orders", "orders", Message("List your standing orders."), "orders", also=("list orders", "show orders"))
CANCEL = Form(
    "cancel", "cancel {order:number}", Message("Drop an order."), "cancel 2", also=("cancel order {order:number}",)
)
CANCEL_ALL = Form(
    "cancel_all", "cancel all", Message("Drop all your orders."), "cancel all", also=("cancel all orders",)
)

# Of each group, a seat has one order at most.
SETTINGS = (
    (AUTO_ROLL,),
    (AUTO_DISCARD, AUTO_DISCARD_KEEP),
    (AUTO_GOLD, AUTO_GOLD_TAKE),
    (AUTO_PASS,),
    (REMARKS,),
    (END_WHEN_ANSWERED,),
)


def _move(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    if found := move_grammar().read_one(words, at, context):
        action, end = found
        if action.type in UNPLANNABLE:
            raise Refusal(
                "cannot_plan",
                Message(
                    "`{command}` cannot be planned. A plan builds, buys, trades with the bank or plays a card.",
                    command=CommandText(action.command),
                ),
            )
        yield action.command, end


def _resources(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    named, end = [], at
    for position in range(at, min(at + 12, len(words))):
        if words[position] in RESOURCES:
            named.append(words[position])
            end = position + 1
        elif words[position] not in ("and", "then", "or"):
            break
    if named:
        yield " ".join(named), end


SLOT_READERS = {"move": _move, "resources": _resources}

ORDER_GRAMMAR = Grammar([*(form for group in SETTINGS for form in group), PLAN, POST], SLOT_READERS)
