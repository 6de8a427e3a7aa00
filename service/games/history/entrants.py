"""Who played a game that has ended: who counts as having left, who is rated, and in which place."""

from collections import Counter
from collections.abc import Iterable

from rules.actions.building import Settled
from rules.actions.offers import OfferAccepted
from rules.actions.turns import TurnEnded
from rules.engine.hosting import placings
from rules.state.cards import NO_CARDS
from rules.state.events import event_from_json
from service.accounts.models import User
from service.games.history.log import mainline
from service.games.history.tenures import tenure_at, tenures_of
from service.games.loading import LoadedGame
from service.games.models import OWN_FAULTS, LogEntry, Player, Tenure
from service.ratings.results import FEWEST_PEOPLE, Entrant

MOST_LEFT_TO_A_BOT = 0.25  # of their turns, for someone who came back to count as having played


def rated_among(users: Iterable[User]) -> list[User]:
    """People are rated against people. Bot accounts are rated only where they play without them."""
    living = [user for user in users if not user.is_deleted]
    kinds = ([user for user in living if user.is_bot == is_bot] for is_bot in (False, True))
    return next((kind for kind in kinds if len(kind) >= FEWEST_PEOPLE), [])


class SeatHistory:
    """Who made each of the moves that stand."""

    def __init__(self, loaded: LoadedGame) -> None:
        self.loaded = loaded
        self.tenures = tenures_of(loaded.game.id)
        self.moves = [entry for entry in (*mainline(loaded), *loaded.checkpoint.unsaved) if entry.line]
        self.players = {player.id: player for player in loaded.game.players}

    def has_left(self, player: Player) -> bool:
        """For good, or for so long that the result is a bot's."""
        turns = [self._tenure_at(move.seat, move.seq) for move in self.moves if _completes_a_turn(move)]
        theirs = [tenure for tenure in turns if tenure.player_id == player.id]
        left_to_a_bot = sum(tenure.left_by in OWN_FAULTS for tenure in theirs)
        return player.left_by in OWN_FAULTS or left_to_a_bot > MOST_LEFT_TO_A_BOT * len(theirs)

    def entrants(self) -> list[Entrant]:
        """Whoever lost a seat to a moderator's act is left out."""
        state, given = self.loaded.state, self._cards_given()
        places = placings(state)
        seats = {self.players[tenure.player_id]: tenure.seat for tenure in self.tenures}
        players = {each.user: each for each in seats if each.user and each.left_by in (None, *OWN_FAULTS)}
        entrants = []
        for user in rated_among(players):
            player = players[user]
            gave_up = self.has_left(player) or seats[player] not in state.in_game
            place = len(places) + 1 if gave_up else places[seats[player]]
            entrants.append(Entrant(user.id, place, bool(player.replaces), gave_up, given.get(user.id, {})))
        return entrants

    def _tenure_at(self, seat: str | None, seq: int) -> Tenure:
        tenure = tenure_at(self.tenures, seat, seq)
        assert tenure is not None, "someone held the seat that moved"
        return tenure

    def _cards_given(self) -> dict[int, Counter[int]]:
        """In trades between two people, by giver and taker, less the cards that came back."""
        given: dict[int, Counter[int]] = {}
        for move in self.moves:
            trade = event_from_json(move.events[0])
            if not isinstance(trade, OfferAccepted):
                continue
            sides = [self._tenure_at(seat, move.seq) for seat in (trade.maker, trade.seat)]
            maker, taker = (None if side.bot else self.players[side.player_id].user_id for side in sides)
            if maker and taker:
                given.setdefault(maker, Counter())[taker] += trade.give.total - trade.get.total
                given.setdefault(taker, Counter())[maker] += trade.get.total - trade.give.total
        return given


def _completes_a_turn(move: LogEntry) -> bool:
    """Each settlement of the set-up counts as one too."""
    first = event_from_json(move.events[0])
    return isinstance(first, TurnEnded) or (isinstance(first, Settled) and first.paid == NO_CARDS)
