"""Which command a seat's orders give now."""

from typing import NamedTuple

from rules import Action, View


class Due(NamedTuple):
    action: Action
    cause: str  # tells the seat why it was done


def due_command(view: View) -> Due | None:
    """With no development card there is nothing to decide before the roll, and their number is public."""
    roll = next((action for action in view.legal if action.type == "roll"), None)
    if roll and view.you and view.development_counts[view.you] == 0 and not view.this_turn.free_pieces:
        return Due(roll, "We rolled for you, as you hold no development card.")
    return None
