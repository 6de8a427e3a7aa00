"""A moderator's acts on the course of a game: going back, and ending it."""

from rules.language.replay import stop_on_points
from rules.state.refusal import counted
from service.base.database import transactional
from service.base.errors import Conflict
from service.games.follow_up import close
from service.games.match import Match, find_game
from service.games.notices import write_to
from service.games.rewind import RewindPlan, last_timeout, plan_rewind, rewind
from service.moderation.clocks import forgive
from service.moderation.office import begin, expect_moderator, own_game, plays_in
from service.moderation.tables import Visit, visiting


def preview_rewind(moderator_id: int, game_id: str, seq: int) -> RewindPlan:
    return plan_rewind(_look_at(moderator_id, game_id), seq)


def preview_turn_back(moderator_id: int, game_id: str, seat: str) -> RewindPlan:
    return _plan_turn_back(_look_at(moderator_id, game_id), seat)


def _look_at(moderator_id: int, game_id: str) -> Match:
    expect_moderator(moderator_id)
    game = find_game(game_id)
    if plays_in(moderator_id, game):
        raise own_game()
    return Match(game)


def _plan_turn_back(match: Match, seat: str) -> RewindPlan:
    seq = last_timeout(match, seat)
    if seq is None:
        raise Conflict("no_timeout", "This seat has no time-out to take back.")
    return plan_rewind(match, seq)


@transactional
def rewind_game(moderator_id: int, game_id: str, seq: int, reason: str) -> RewindPlan:
    """To where the game stood at the event `seq`."""
    with visiting(begin(moderator_id, reason), "rewind_game", game_id) as visit:
        plan = plan_rewind(visit.match, seq)
        _rewind(visit, plan)
    return plan


@transactional
def give_turn_back(moderator_id: int, game_id: str, seat: str, reason: str) -> RewindPlan:
    """Rewind to just before the seat's latest time-out, and forgive that."""
    with visiting(begin(moderator_id, reason), "give_turn_back", game_id) as visit:
        player = visit.seated(seat)
        plan = _plan_turn_back(visit.match, seat)
        _rewind(visit, plan)
        forgive(visit, player)
    return plan


def _rewind(visit: Visit, plan: RewindPlan) -> None:
    crossing = ", across a reveal" if plan.crosses_reveal else ""
    visit.announce(f"rewound the game by {counted(len(plan.taken_back), 'move')}{crossing}")
    paragraphs = [
        f"A moderator has rewound your game. The reason: {visit.act.reason}",
        rewind(visit.match, plan).text(),
        "Keep this mail with your invitation, to check the dice when the game is over.",
    ]
    for player in visit.match.players:
        write_to(player, "notice", subject=f"The game was rewound ({visit.game.title})", paragraphs=paragraphs)


@transactional
def end_game(moderator_id: int, game_id: str, reason: str) -> None:
    """The most points win."""
    with visiting(begin(moderator_id, reason), "end_game", game_id) as visit:
        visit.expect_started()
        visit.announce("ended the game, so the most points win")
        visit.match.decree(*stop_on_points(visit.match.state))


@transactional
def cancel_game(moderator_id: int, game_id: str, reason: str) -> None:
    """No one wins. A host can do this only in the lobby."""
    with visiting(begin(moderator_id, reason), "cancel_game", game_id, even_own=True) as visit:
        if visit.is_own and visit.match.has_started:
            raise own_game()
        visit.announce("ended the game with no winner" if visit.match.has_started else "called the game off")
        close(visit.match, "a moderator ended it")
