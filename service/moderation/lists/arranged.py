"""Pairs of accounts whose rated games look arranged. It is a hint, and nothing follows from it by itself."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from sqlalchemy import func, select

from service.base.database import db
from service.base.paging import Page, page_of
from service.moderation.lists.queries import PAGE_SIZE, Named, games_named, people_named
from service.moderation.permissions import own_games_of
from service.ratings.models import RatedResult, RatingChange

RESULTS_LOOKED_AT = 5000
TIMES_GIVEN_UP = 3  # and in most of the games that the two shared
CARDS_LOST = 4  # in one game, by trades with one person
TIMES_TRADED_AT_A_LOSS = 2


@dataclass(frozen=True)
class Suspicion:
    giver: Named
    gainer: Named
    games_together: int
    gave_up: int  # in games that the gainer won
    traded_at_a_loss: int  # in so many games
    cards_lost: int  # in all their games
    games: Sequence[Named]  # those that look arranged


@dataclass(frozen=True)
class _Meeting:
    game_id: str
    gave_up: bool
    cards_lost: int

    @property
    def is_at_a_loss(self) -> bool:
        return self.cards_lost >= CARDS_LOST


def list_suspicions(moderator_id: int, cursor: int | None = None, size: int = PAGE_SIZE) -> Page[Suspicion]:
    """The most games first. The cursor counts the pairs to skip."""
    own = own_games_of(moderator_id)
    closed = {*own.accounts, *db.session.scalars(own.table_mates)}
    meetings = {pair: each for pair, each in _meetings().items() if _looks_arranged(each) and closed.isdisjoint(pair)}
    pairs = sorted(meetings, key=lambda pair: (-len(meetings[pair]), pair))[cursor or 0 :]
    suspicions = [_suspicion(*pair, meetings[pair]) for pair in pairs[: size + 1]]
    return page_of(suspicions, size, lambda _: (cursor or 0) + size)


def _meetings() -> dict[tuple[int, int], list[_Meeting]]:
    """By who may have given, and who may have gained."""
    latest = db.session.scalar(select(func.max(RatedResult.id))) or 0
    recent = select(RatingChange, RatedResult.game_id).join(RatedResult).order_by(RatedResult.id)
    recent = recent.where(RatedResult.id > latest - RESULTS_LOOKED_AT, RatedResult.voided_at.is_(None))
    by_game = defaultdict(list)
    for change, game_id in db.session.execute(recent):
        by_game[game_id].append(change)
    meetings = defaultdict(list)
    for game_id, changes in by_game.items():
        for giver, gainer in permutations(changes, 2):
            gave_up = giver.gave_up and not gainer.gave_up and gainer.place == 1
            cards_lost = giver.cards_given.get(str(gainer.person_id), 0)
            meetings[giver.person_id, gainer.person_id].append(_Meeting(game_id, gave_up, cards_lost))
    return meetings


def _looks_arranged(meetings: Sequence[_Meeting]) -> bool:
    gave_up, at_a_loss = sum(each.gave_up for each in meetings), sum(each.is_at_a_loss for each in meetings)
    keeps_giving_up = gave_up >= TIMES_GIVEN_UP and 2 * gave_up > len(meetings)
    return keeps_giving_up or (at_a_loss >= TIMES_TRADED_AT_A_LOSS and 2 * at_a_loss > len(meetings))


def _suspicion(giver: int, gainer: int, meetings: Sequence[_Meeting]) -> Suspicion:
    people = people_named([giver, gainer])
    return Suspicion(
        people[giver],
        people[gainer],
        len(meetings),
        sum(each.gave_up for each in meetings),
        sum(each.is_at_a_loss for each in meetings),
        sum(each.cards_lost for each in meetings),
        list(games_named(each.game_id for each in meetings if each.gave_up or each.is_at_a_loss).values()),
    )
