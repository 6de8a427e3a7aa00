"""A move with its reason."""

from typing import NamedTuple

from rules.board.places import Place
from rules.frame.forms import Action
from rules.state.message import Message


class Choice(NamedTuple):
    action: Action
    why: Message | None = None  # follows the command in a sentence; None for a move that only serves the next one
    place: Place | None = None  # to letter on the picture
    serves: Action | None = None  # the last step of its aim; a reply gives one reason for all steps of an aim
    wins: bool = False
