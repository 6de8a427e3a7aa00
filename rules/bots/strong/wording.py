"""Places and cards in the words of a suggestion."""

from rules.board.board import ANY_HARBOUR, Board, pips
from rules.board.places import Corner, Hex
from rules.state.cards import Cards
from rules.state.refusal import listing


def hex_words(board: Board, hex_: Hex) -> str:
    terrain = board.terrain[hex_]
    return f"{terrain} {board.numbers[hex_]}" if hex_ in board.numbers else terrain


def site_words(board: Board, corner: Corner, *, harbours: bool = True) -> str:
    """`wood 8, ore 5 and a 3:1 harbour`, the best number first."""
    numbered = [hex_ for hex_ in board.grid.hexes_at[corner] if hex_ in board.numbers]
    numbered.sort(key=lambda hex_: -pips(board.numbers[hex_]))
    words = [hex_words(board, hex_) for hex_ in numbered]
    for trade in board.harbours_at.get(corner, ()) if harbours else ():
        words.append("a 3:1 harbour" if trade == ANY_HARBOUR else f"the {trade} harbour")
    return listing(words) or "land that yields nothing"


def card_words(cards: Cards) -> str:
    return listing([f"{amount} {resource}" for resource, amount in cards.items()]) or "nothing"
