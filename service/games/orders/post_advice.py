"""Which posts to put up and which to take back, as a turn ends."""

from collections.abc import Sequence
from typing import NamedTuple

import rules
from rules import Action, Advisor, View
from rules.actions.offers import MakeOffer
from rules.state.message import Listing, Message, plural
from service.games.orders.book import MAX_ORDERS, OrderBook
from service.games.orders.forms import CANCEL, POST


class PostAdvice(NamedTuple):
    commands: Sequence[Action]
    why: Message  # follows the commands, as the reason of a suggestion does


def advice_on_posts(advisor: Advisor, view: View, moves: Sequence[Action], book: OrderBook) -> PostAdvice | None:
    """For the hand that `moves` leave. None if the posts are best left as they are."""
    assert view.you is not None
    if moves:
        outcome = rules.run(rules.imagine(view), view.you, moves)
        if outcome.refusal or outcome.state.winner:
            return None
        view = rules.view_for(outcome.state, view.you)
    standing = {post: MakeOffer.form(*post.args) for post in book.all_of(POST)}
    wanted = advisor.posts(view, list(standing.values()))
    stale = [post for post, offer in standing.items() if offer not in wanted]
    cancels = [CANCEL(post.number) for post in stale]
    room = MAX_ORDERS - len(book.orders) + len(stale)
    new = [POST(*offer.args[:2]) for offer in wanted if offer not in standing.values()][: max(room, 0)]
    if new:
        asked = Listing(dict.fromkeys(post.values["get"] for post in new))
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        posting = Message("to ask for {cards} in the others' turns", cards=asked)
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        replacing = Message("to ask for {cards} in the others' turns, in place of what you had posted", cards=asked)
        return PostAdvice([*cancels, *new], replacing if stale else posting)
    # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
    why = plural("to take back a post that no longer helps", "to take back posts that no longer help", len(stale))
    return PostAdvice(cancels, why) if stale else None
