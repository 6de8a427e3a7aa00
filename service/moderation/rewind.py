"""Moderators' actions that rewind, end or cancel a game."""

from rules.language.replay import stop_on_points
from rules.state.message import Message, in_context, plural, sentences
from service.base.database import transactional
from service.base.errors import Conflict
from service.delivery.mail_types import Note
from service.games.history.rewind import RewindPlan, last_timeout, plan_rewind, rewind
from service.games.loading import LoadedGame, find_game
from service.games.play.notifications import write_to
from service.games.play.status import close
from service.moderation.clocks import forgive
from service.moderation.interventions import Intervention, intervening
from service.moderation.own_games import own_game
from service.moderation.permissions import begin, own_games_of


def preview_rewind(moderator_id: int, game_id: str, seq: int) -> RewindPlan:
    return plan_rewind(_look_at(moderator_id, game_id), seq)


def preview_turn_back(moderator_id: int, game_id: str, seat: str) -> RewindPlan:
    return _plan_turn_back(_look_at(moderator_id, game_id), seat)


def _look_at(moderator_id: int, game_id: str) -> LoadedGame:
    own_games_of(moderator_id).expect_other_game(game_id)
    return LoadedGame(find_game(game_id))


def _plan_turn_back(loaded: LoadedGame, seat: str) -> RewindPlan:
    seq = last_timeout(loaded, seat)
    if seq is None:
        raise Conflict("no_timeout", "This seat has no time-out to take back.")
    return plan_rewind(loaded, seq)


@transactional
def rewind_game(moderator_id: int, game_id: str, seq: int, reason: str) -> RewindPlan:
    """To where the game stood at the event `seq`."""
    with intervening(begin(moderator_id, reason), "rewind_game", game_id) as intervention:
        plan = plan_rewind(intervention.loaded, seq)
        _rewind(intervention, plan)
    return plan


@transactional
def give_turn_back(moderator_id: int, game_id: str, seat: str, reason: str) -> RewindPlan:
    """Rewind to just before the seat's latest time-out, and forgive that."""
    with intervening(begin(moderator_id, reason), "give_turn_back", game_id) as intervention:
        player = intervention.seated(seat)
        plan = _plan_turn_back(intervention.loaded, seat)
        _rewind(intervention, plan)
        forgive(intervention, player)
    return plan


def _rewind(intervention: Intervention, plan: RewindPlan) -> None:
    moves = plural("{count} move", "{count} moves", len(plan.taken_back))
    if plan.crosses_reveal:
        intervention.announce(in_context("deed", "rewound the game by {moves}, across a reveal", moves=moves))
    else:
        intervention.announce(in_context("deed", "rewound the game by {moves}", moves=moves))
    subject = Message("The game was rewound ({game})", game=intervention.game.title)
    paragraphs = (
        sentences(Message("A moderator has rewound your game."), intervention.act.reason_given),
        rewind(intervention.loaded, plan).sentence(),
        Message("Keep this mail with your invitation, to check the dice when the game is over."),
    )
    for player in intervention.loaded.players:
        write_to(player, Note("notice", subject, paragraphs))


@transactional
def end_game(moderator_id: int, game_id: str, reason: str) -> None:
    """The most points win."""
    with intervening(begin(moderator_id, reason), "end_game", game_id) as intervention:
        intervention.loaded.expect_started()
        intervention.announce(in_context("deed", "ended the game, so the most points win"))
        intervention.loaded.apply_system_change(*stop_on_points(intervention.loaded.state))


@transactional
def cancel_game(moderator_id: int, game_id: str, reason: str) -> None:
    """No one wins. A host can do this only in the lobby."""
    with intervening(begin(moderator_id, reason), "cancel_game", game_id, even_own=True) as intervention:
        if intervention.is_own and intervention.loaded.has_started:
            raise own_game()
        if intervention.loaded.has_started:
            intervention.announce(in_context("deed", "ended the game with no winner"))
        else:
            intervention.announce(in_context("deed", "called the game off"))
        close(intervention.loaded, Message("a moderator ended it"))
