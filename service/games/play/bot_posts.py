"""The offers that bots leave for a person whose turn it is. They stand before the turn mail is written."""

from rules.engine.hosting import offers_can_be_made
from service.base.runtime import now
from service.games.command_set import CommandContext
from service.games.loading import LoadedGame, unpack
from service.games.models import Channel
from service.games.play.advisors import informed_advisor
from service.games.play.execution import carry_out


def post_for_bots(loaded: LoadedGame) -> bool:
    """Once in a turn, and one offer each. Returns whether any was made."""
    state = loaded.state
    bots = [player for player in loaded.players if player.bot and player.seat in state.in_game]
    if not (bots and offers_can_be_made(state)) or any(bot.seat in state.this_turn.offers_by for bot in bots):
        return False
    person = loaded.player_at(state.active)
    if person.bot or person.is_away(now()) or not _trading_has_just_begun(loaded) or _would_bar_undo(loaded):
        return False
    # All choose first, so that the log is read once.
    posts = [(bot, informed_advisor(loaded, bot).posts(loaded.view(bot))[:1]) for bot in bots]
    for bot, offers in posts:
        carry_out(CommandContext(loaded, bot, Channel.BOT), offers)
    return loaded.state.offers_made > state.offers_made


def _trading_has_just_begun(loaded: LoadedGame) -> bool:
    saved = unpack(loaded.game.snapshot, loaded.scenario) if loaded.game.snapshot else None
    return saved is None or saved.stage != loaded.state.stage or not offers_can_be_made(saved)


def _would_bar_undo(loaded: LoadedGame) -> bool:
    """As after `roll; road C3.5`."""
    assert loaded.checkpoint.head is not None
    last = loaded.entry(loaded.checkpoint.head)
    return not last.final and last.channel != Channel.ORDER
