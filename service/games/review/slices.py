"""Taking a review a little further. It changes nothing, so it needs neither a lock on the game nor a transaction."""

import time
from dataclasses import replace

from service.base.thinking import thinking
from service.games.history.log import mainline
from service.games.loading import LoadedGame
from service.games.models import Player
from service.games.review.decisions import Decisions
from service.games.review.findings import Findings
from service.games.review.survey import surveyed_further


@thinking()
def after_a_slice(findings: Findings, loaded: LoadedGame, reader: Player | None, seconds: float) -> Findings:
    """It makes some progress however short the time is, and what it finds in the end does not depend on the slices."""
    entries = mainline(loaded)
    if not findings.is_surveyed:
        findings = surveyed_further(findings, loaded, entries)
    if not findings.is_surveyed:
        return findings
    if reader is None:
        return replace(findings, is_complete=True)
    stop_at = time.monotonic() + seconds
    decisions = Decisions(loaded, entries, reader)
    for move in decisions.moves[findings.decisions_judged :]:
        findings = findings.after_judging(decisions.judge(move))
        if time.monotonic() > stop_at:
            break
    return replace(findings, is_complete=findings.decisions_judged >= len(decisions.moves))
