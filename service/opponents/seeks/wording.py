"""A seek's terms, in words."""

from datetime import timedelta

from rules.state.message import Listing, Message, Param, plural
from service.base.scenario_texts import scenario_name
from service.base.wording import percent
from service.opponents.seeks.seeking import OpenSeek
from service.opponents.tables import shipped_scenario


def terms_of(seek: OpenSeek) -> Listing:
    terms: list[Param] = [
        scenario_name(shipped_scenario(seek.scenario)) if seek.scenario else Message("any map"),
        plural("{count} player", "{count} players", seek.players),
        Message("{time} a turn", time=timedelta(seconds=seek.turn_seconds)),
        Message("rated") if seek.rated else Message("not rated"),
    ]
    if seek.least_reliability:
        terms.append(Message("a reliability of at least {percent}", percent=percent(seek.least_reliability)))
    if seek.bots_at:
        terms.append(Message("bots from {time}", time=seek.bots_at))
    return Listing(terms, "commas")
