"""A game's review in brief, for its result mail."""

from collections.abc import Iterator

from rules.state.message import Listing, Message, SeatName
from service.base.runtime import settings
from service.base.wording import percent
from service.delivery.mail_types import Section
from service.games.review.brief import brief_review
from service.games.review.findings import Findings
from service.games.review.sentences import luck_in_words, moment_in_words, without_moments
from service.mail.outgoing.recipient import Recipient


def review_sections(recipient: Recipient) -> list[Section]:
    findings = brief_review(recipient.loaded, recipient.player)
    luck = [luck_in_words(seat, luck) for seat, luck in findings.luck.items() if findings.chances]
    return [
        Section(Message("Review: the chances to win"), tuple(_chances(findings))),
        Section(Message("Review: the luck of the dice"), tuple(luck)),
        Section(Message("Review: your costliest decisions"), (*_moments(findings), _where_it_is(recipient))),
    ]


def _chances(findings: Findings) -> Iterator[Message]:
    for after in findings.chances:
        shares = (
            # Translators: an item of a list, such as "Ann 41%".
            Message("{seat} {chance}", seat=SeatName(seat), chance=percent(chance))
            for seat, chance in after.seats.items()
        )
        yield Message("After turn {turn}: {chances}.", turn=after.turn, chances=Listing(shares, "commas"))


def _moments(findings: Findings) -> Iterator[Message]:
    yield from map(moment_in_words, findings.moments)
    if findings.is_complete and not findings.moments:
        yield without_moments(findings)
    elif findings.moments and not findings.is_complete:
        yield Message("That is from a first look. The whole review may find costlier ones.")
    elif not findings.is_complete:
        yield Message("The search for them goes on in the background.")


def _where_it_is(recipient: Recipient) -> Message:
    if not settings().mail_has_links:
        return Message("The whole review, with a chart, is on the game's page.")
    link = f"{settings().url}/games/{recipient.game.id}/review"
    return Message("The whole review, with a chart: {link}", link=link)
