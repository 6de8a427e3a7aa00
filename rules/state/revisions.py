"""Revisions of the rules. A game keeps the one that it began under, so that its record always replays."""

FIRST_REVISION = 1
NO_SETTLING_BETWEEN_FREE_PIECES = 2  # R34
NEWEST_REVISION = 2


def expect_known_revision(revision: int) -> None:
    if revision not in range(FIRST_REVISION, NEWEST_REVISION + 1):
        known = f"this Seapost knows only {FIRST_REVISION} to {NEWEST_REVISION}"
        raise ValueError(f"The game is under revision {revision!r} of the rules, but {known}.")
