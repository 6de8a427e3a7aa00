"""`rematch`: the same table and the same map again."""

from typing import NamedTuple

from rules.bots.roster import BEST_BOT
from rules.state.message import Message
from service.accounts.models import User
from service.accounts.restrictions import is_muted, may_invite
from service.base.database import db, transactional
from service.base.errors import Conflict
from service.games.access import expect_member
from service.games.history.entrants import rated_among
from service.games.loading import LoadedGame, find_game
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel, Membership, Rematch, Status
from service.games.play.submit import Submission, submit
from service.games.titles import REMATCH_OF, title_for


class Rematched(NamedTuple):
    game_id: str
    note: Message


@transactional
def ask_for_rematch(game_id: str, user_id: int, channel: Channel) -> Rematched:
    """The first to ask invites the others, and whoever asks later joins."""
    game = find_game(game_id, lock=True)
    loaded, asker = LoadedGame(game), expect_member(game, user_id)
    if not game.is_over:
        raise Conflict("game_not_over", Message("This game is not over yet. Ask for a rematch when it is."))
    if asker not in loaded.people:
        raise Conflict("no_seat", Message("Only those who kept their seats to the end can ask for a rematch."))
    if rematch := db.session.get(Rematch, game_id):
        return Rematched(rematch.next_game_id, _join(rematch.next_game_id, user_id, channel))
    host = db.session.get_one(User, user_id)
    others = [player for player in loaded.players if player is not asker]
    guests = [player for player in others if player.is_person and player.user and may_invite(host, player.user)]
    wanted = NewGame(
        game.scenario_slug,
        invite=[player.user.email for player in guests if player.user],
        bots=[player.bot or BEST_BOT for player in others if player not in guests],
        pace=game.pace,
        turn_seconds=game.turn_seconds,
        reserve_seconds=game.reserve_seconds,
        trade_seconds=game.trade_seconds,
        weekend_pause=game.weekend_pause,
        away_days=game.away_days,
        allows_spectators=game.allows_spectators,
        card_counting=game.card_counting,
        rated=game.rated and bool(rated_among([host, *(guest.user for guest in guests if guest.user)])),
        among_strangers=game.among_strangers,
        hides_addresses=game.hides_addresses or game.among_strangers or game.league_id is not None,
        options={name: value for name, value in game.options.items() if name != "turn_limit"},
        title=None if is_muted(host) else title_for(REMATCH_OF, asker.name),
        source=None if game.rated else game.scenario_source,
    )
    next_id = create_game(user_id, wanted).game.id
    db.session.add(Rematch(game_id=game_id, next_game_id=next_id))
    note = Message("The others are invited to a rematch.") if wanted.invite else Message("The rematch has begun.")
    return Rematched(next_id, note)


def _join(game_id: str, user_id: int, channel: Channel) -> Message:
    loaded = LoadedGame(find_game(game_id, lock=True))
    player = loaded.player_for(user_id)
    if loaded.game.is_over:
        return Message("This game has had its rematch.")
    if loaded.game.status != Status.LOBBY and player.standing == Membership.DECLINED:
        return Message("The rematch began without you, as you had declined.")
    if player.standing != Membership.JOINED:
        submit(game_id, user_id, Submission("join", channel))
    return Message("There is a rematch already, {game}, and you have your seat in it.", game=loaded.game.title)
