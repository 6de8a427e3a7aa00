"""What happened, a line for each turn."""

from collections.abc import Iterable

from rules.actions.turns import TurnBegan, TurnEnded
from rules.board.board import Board
from service.games.announcements import Joined, Said, Started
from service.games.history import Told
from service.letters.wording import what_lies_at

MAX_LINES = 14


def news_lines(news: Iterable[Told], board: Board | None) -> list[str]:
    paragraphs: list[list[str]] = [[]]
    for told in news:
        event = told.event
        if isinstance(event, TurnBegan | TurnEnded):
            paragraphs.append([])
        elif isinstance(event, Said):
            paragraphs += [[told.text], []]
        elif not (board and isinstance(event, Joined | Started)):
            paragraphs[-1].append(_with_its_place(told, board))
    lines = [" ".join(sentences) for sentences in paragraphs if sentences]
    if len(lines) > MAX_LINES:
        return [f"({len(lines) - MAX_LINES} earlier lines are left out.)", *lines[-MAX_LINES:]]
    return lines


def _with_its_place(told: Told, board: Board | None) -> str:
    """A name alone tells a reader little, so say what lies there."""
    place = getattr(told.event, "corner", None) or getattr(told.event, "hex", None)
    if board and place and told.text.endswith(f" {place}.") and (there := what_lies_at(board, place)):
        return f"{told.text.removesuffix('.')} ({there})."
    return told.text
