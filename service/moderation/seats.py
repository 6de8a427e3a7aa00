"""Moderators' actions that change who plays a seat."""

from rules.state.message import colour, in_context
from service.base.addresses import plain_address
from service.base.database import transactional
from service.base.errors import Conflict, Forbidden
from service.games.lobby.joining import invite_guest
from service.games.models import LeftBy
from service.games.play.seats import hand_to_bot
from service.moderation.interventions import intervening
from service.moderation.own_games import own_game
from service.moderation.permissions import begin, expect_not_shut_out


@transactional
def hand_seat_to_bot(moderator_id: int, game_id: str, seat: str, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "hand_seat_to_bot", game_id) as intervention:
        player = intervention.seated(seat)
        if player.user is None or player.left_by == LeftBy.MODERATOR:
            raise Conflict("seat_left", "A bot plays this seat already.")
        if not intervention.has_another_person(player):
            raise Conflict("last_person", "No other person has a seat. Find a substitute, or end the game.")
        intervention.hand_to_bot(player, LeftBy.MODERATOR)


@transactional
def give_seat_back(moderator_id: int, game_id: str, seat: str, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "give_seat_back", game_id) as intervention:
        player = intervention.seated(seat)
        if player.user is None or player.is_person:
            raise Conflict("seat_is_held", "Only a seat that a bot keeps for a person can be given back.")
        expect_not_shut_out(player.user)
        intervention.give_back(player)


@transactional
def invite_substitute(moderator_id: int, game_id: str, seat: str, address: str, reason: str) -> None:
    """A bot plays the seat until the substitute joins, unless no other person is left."""
    with intervening(begin(moderator_id, reason), "invite_substitute", game_id, even_own=True) as intervention:
        player, moderator = intervention.seated(seat), intervention.act.moderator
        if plain_address(address) == moderator.email:
            raise Forbidden("not_yourself", "You cannot give a seat to yourself.")
        if player.is_person and intervention.is_own:
            raise own_game()
        guest = invite_guest(intervention.loaded, moderator if intervention.is_own else None, address, replaces=seat)
        guest.invited_by_moderator = True
        if player.is_person and intervention.has_another_person(player):
            hand_to_bot(intervention.loaded, player, LeftBy.MODERATOR)
        deed = in_context(
            "deed",
            "invited {guest} to take over {seat} from {name}",
            guest=guest.name,
            seat=colour(seat),
            name=player.name,
        )
        intervention.announce(deed)
