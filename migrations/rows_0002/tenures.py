"""Work out from each game's log who played its seats, from when to when."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from migrations.batches import Row, reflect
from migrations.rows_0002.stored_games import Announcement, StoredGames

STAND_IN = "strong"  # the bot that played for people
DELETED_NAME = "Former player"
STRIKES_TO_LOSE_THE_SEAT = 3
ONE_TRANSACTION = timedelta(seconds=5)  # the log does not say which entries were written together


class Tenure(NamedTuple):
    start: Announcement
    player: Row
    bot: str | None = None
    left_by: str | None = None


def fill_tenures(stored: StoredGames) -> None:
    table = reflect(stored.connection, "tenures")

    def fill(game: Row) -> None:
        players, log = stored.players_of(game.id), stored.announcements_of(game.id)
        [start] = [each for each in log if each.event["type"] == "started"]
        rows = []
        for seat in start.event["seats"]:
            tenures = _tenures(stored, seat, _holders(seat, players, log), start, log)
            ends = [*(tenure.start.at for tenure in tenures[1:]), game.finished_at]
            rows += [
                {
                    "game_id": game.id,
                    "seat": seat,
                    "first_seq": tenure.start.seq,
                    "player_id": tenure.player.id,
                    "bot": tenure.bot,
                    "left_by": tenure.left_by,
                    "began_at": tenure.start.at,
                    "ended_at": end,
                }
                for tenure, end in zip(tenures, ends, strict=True)
            ]
        stored.connection.execute(table.insert(), rows)

    stored.convert(stored.games.c.snapshot.is_not(None), fill, lacking="the history of its seats")


def _holders(seat: str, players: Sequence[Row], log: Sequence[Announcement]) -> Iterator[Row]:
    """In order. Names change and are erased, but a substitute inherited the seat's contribution to chance."""
    [last] = [player for player in players if player.seat == seat]
    if last.replaces is None:
        return iter([last])
    sharers = [player for player in players if player.contribution == last.contribution]
    first = [player for player in sharers if player.seat is None and player.replaces is None]
    if len(first) > 1:  # they chose the same entropy
        former = next(each.event["former"] for each in log if _is(each, "substituted", seat))
        first = [player for player in first if player.name == former]
    if len(first) != 1:
        raise ValueError(f"The log does not show who first held {seat}.")
    return iter([*first, *(player for player in sharers if player.replaces == seat)])


def _tenures(
    stored: StoredGames, seat: str, holders: Iterator[Row], start: Announcement, log: Sequence[Announcement]
) -> list[Tenure]:
    holder = next(holders)
    was_always_a_bot = holder.user_id is None and holder.name != DELETED_NAME
    tenures = [Tenure(start, holder, holder.bot if was_always_a_bot else None)]
    for each in log:
        if _is(each, "substituted", seat):
            tenures.append(Tenure(each, next(holders)))
        elif _is(each, "bot_took_over", seat):
            tenures.append(Tenure(each, tenures[-1].player, STAND_IN, _why_left(stored, tenures[-1], each, log)))
        elif _is(each, "back", seat) and tenures[-1].bot:  # else it only ended days away
            tenures.append(Tenure(each, tenures[-1].player))
    return tenures


def _why_left(stored: StoredGames, tenure: Tenure, takeover: Announcement, log: Sequence[Announcement]) -> str:
    """The event gives no reason, and the player's row only the latest, so it is read from the events around it."""
    seat = takeover.event["seat"]
    timeouts = [each for each in log if _is(each, "timed_out", seat) and tenure.start.seq < each.seq < takeover.seq]
    if len(timeouts) >= STRIKES_TO_LOSE_THE_SEAT and takeover.at - timeouts[-1].at < ONE_TRANSACTION:
        return "timeouts"
    for each in log:
        if each.seq == takeover.seq + 1 and each.at - takeover.at < ONE_TRANSACTION and _unseats(each.event):
            # After a suspension the person may take the seat back, as if they had left.
            return "choice" if each.event["reason"] == "the account is suspended." else "moderator"
    # A table's last person kept their seat through a ban, until someone else came.
    return "moderator" if stored.was_banned(tenure.player.user_id, takeover.at) else "choice"


def _unseats(event: dict[str, Any]) -> bool:
    deed: str = event["deed"] if event["type"] == "moderator_acted" else ""
    return deed.startswith(("handed the seat of ", "invited "))


def _is(announcement: Announcement, event_type: str, seat: str) -> bool:
    return bool(announcement.event["type"] == event_type and announcement.event["seat"] == seat)
