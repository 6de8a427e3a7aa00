"""A state as JSON, and back. The scenario is stored apart, once for each game."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.board.board import Board
from rules.board.bounded_cache import BYTES_OF_A_HEX, MB, bounded_cache
from rules.frame.twist import twists_of
from rules.state.codec import Decoder, decoder_for, encode, field_hints
from rules.state.revisions import expect_known_revision
from rules.state.scenario import Scenario
from rules.state.state import State

SNAPSHOT_FORMAT = 1


def save_state(state: State) -> dict[str, Any]:
    """Everything, the hidden parts and the seed too."""
    fields = {name: encode(value) for name, value in vars(state).items() if name != "scenario"}
    return {"format": SNAPSHOT_FORMAT, **fields}


def load_state(snapshot: Mapping[str, Any], scenario: Scenario) -> State:
    """A field that the snapshot lacks gets its default, in the state and in the twists' memories."""
    if snapshot["format"] > SNAPSHOT_FORMAT:
        raise ValueError(f"This game was saved in format {snapshot['format']}, by a newer Seapost. Upgrade to open it.")
    memories = {
        twist.name: decoder_for(twist.memory_type)(snapshot["memories"].get(twist.name, {}))
        for twist in twists_of(scenario)
        if twist.memory_type
    }
    fields = {name: read(snapshot[name]) for name, read in _field_decoders().items() if name in snapshot}
    state = State(scenario=scenario, board=_board(json.dumps(snapshot["board"])), memories=memories, **fields)
    expect_known_revision(state.revision)
    return state


@cache
def _field_decoders() -> dict[str, Decoder]:
    hints = field_hints(State)
    return {name: decoder_for(hint) for name, hint in hints.items() if name not in ("scenario", "board", "memories")}


@bounded_cache(128 * MB, lambda board, saved: BYTES_OF_A_HEX * len(board.terrain))  # most share their grids
def _board(saved: str) -> Board:
    """Shared between loads, so that its coasts and islands are worked out once."""
    board: Board = decoder_for(Board)(json.loads(saved))
    return board
