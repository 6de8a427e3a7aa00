"""A review in brief and at once, for a mail, which must neither wait for the whole review nor fail with it."""

import logging
import time
from dataclasses import replace

from service.base.outages import is_outage
from service.base.thinking import thinking
from service.games.history.log import mainline
from service.games.loading import LoadedGame
from service.games.models import Player
from service.games.review.decisions import Decisions
from service.games.review.findings import Findings
from service.games.review.queue import stored_review
from service.games.review.survey import MOVES_AT_ONCE, surveyed_further

TURNS_TOLD = 4
SECONDS = 0.5  # half for finding the decisions to suspect, and half for judging them
SUSPECTS = 4
MOST_EVENTS = 2 * MOVES_AT_ONCE  # a longer game takes too long even to read

log = logging.getLogger(__name__)


def brief_review(loaded: LoadedGame, reader: Player) -> Findings:
    """From the stored one if that is ready. It is empty if there is nothing to be had at once."""
    turns = _turns_to_tell(loaded.state.turn)
    review = stored_review(loaded.game.id, reader)
    if review and review.findings.is_complete:
        return replace(review.findings, chances=tuple(each for each in review.findings.chances if each.turn in turns))
    try:
        return _first_look(loaded, reader, turns) if loaded.game.last_seq <= MOST_EVENTS else Findings()
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Game %s could not be reviewed for its result mail", loaded.game.id)
        return Findings()


def _turns_to_tell(last: int) -> set[int]:
    """From the first to the last but one, since all know how it stood after the last."""
    return {1 + round(at * max(0, last - 2) / (TURNS_TOLD - 1)) for at in range(TURNS_TOLD)}


@thinking()
def _first_look(loaded: LoadedGame, reader: Player, turns: set[int]) -> Findings:
    """It judges as the whole review does, but only the few decisions that look worst."""
    entries = mainline(loaded)
    findings = surveyed_further(Findings(), loaded, entries, turns)
    if not findings.is_surveyed:
        return Findings()
    if loaded.is_large:  # one decision can then take seconds
        return findings
    began, decisions = time.monotonic(), Decisions(loaded, entries, reader)
    suspicions = dict.fromkeys(decisions.moves, 0.0)
    for move in reversed(decisions.moves):  # late decisions weigh most
        suspicions[move] = decisions.suspicion(move)
        if time.monotonic() > began + SECONDS / 2:
            break
    for move in sorted(suspicions, key=lambda move: -suspicions[move])[:SUSPECTS]:
        findings = findings.after_judging(decisions.judge(move))
        if time.monotonic() > began + SECONDS:
            break
    return replace(findings, is_complete=findings.decisions_judged == len(decisions.moves))
