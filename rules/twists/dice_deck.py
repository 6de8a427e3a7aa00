"""House rule: rolls come from a deck, so that each number comes about as often as it should."""

from dataclasses import dataclass

from rules.actions.dice import THROWS, Roll
from rules.frame.twist import Twist
from rules.state.cards import without_one
from rules.state.draft import Draft
from rules.state.message import Message

LEFT_AT_THE_SHUFFLE = 5


@dataclass(frozen=True)
class DiceDeckMemory:
    left: tuple[str, ...]  # in a fixed order: which comes next is decided only when it is drawn


class DrawDice(Roll):
    def throw(self, draft: Draft) -> str:
        deck = DiceDeck.of(draft)
        throw = draft.chance.reveal_one("dice", deck.memory(draft).left)
        left = without_one(deck.memory(draft).left, throw)
        deck.remember(draft, DiceDeckMemory(left if len(left) > LEFT_AT_THE_SHUFFLE else THROWS))
        return throw


@dataclass(frozen=True, kw_only=True)
class DiceDeck(Twist[DiceDeckMemory]):
    name = "dice_deck"
    title = Message("Dice deck")
    summary = Message("Rolls come from a deck, so that each number comes about as often as it should.")
    optional = True
    memory_type = DiceDeckMemory
    rules = (DrawDice(),)

    def explain(self) -> Message:
        return Message(
            "Rolls are drawn from a deck of the 36 pairs of dice, shuffled anew when {left} are left.",
            left=LEFT_AT_THE_SHUFFLE,
        )

    def setup(self, draft: Draft) -> None:
        self.remember(draft, DiceDeckMemory(THROWS))
