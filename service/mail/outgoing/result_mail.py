"""The mail that ends a game: who won, its review in brief, and the proof that its dice were fair."""

import json

from rules.state.draft import Won
from rules.state.message import Message, SeatName, sentences
from service.delivery.mail_types import GameResult, Section
from service.games import events
from service.games.explaining.track_records import rating_change
from service.games.history.records import record_of
from service.mail.outgoing.content import Content
from service.mail.outgoing.lobby_mail import lobby_mail
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.review_section import review_sections
from service.mail.outgoing.turn_mail import turn_mail


def result(recipient: Recipient) -> Content:
    if not recipient.is_seated:
        return lobby_mail(recipient, GameResult.kind)
    game, winner = recipient.game, recipient.view.winner
    if winner == recipient.player.seat:
        subject = Message("You have won")
    else:
        subject = Message("{seat} has won", seat=SeatName(winner)) if winner else Message("Closed")
    ending = next((logged.sentence for logged in recipient.news if isinstance(logged.event, Won | events.Closed)), None)
    rating = rating_change(game, recipient.user.id)
    opening = [sentences(Message("The game is over."), ending, rating), Message("Thank you for playing.")]
    content = turn_mail(recipient, GameResult.kind, subject, opening, recipient.news)
    content.hand, content.hand_remarks, content.board_in_words = None, (), None
    file_name, record = f"seapost-{game.id}.json", record_of(recipient.loaded)
    content.attachments[file_name] = json.dumps(record.to_json(), indent=1).encode()
    proof = [
        Message("The secret was {secret}.", secret=game.secret),
        Message(
            "The record is attached. To check every roll and card against your invitation: {shell_command}",
            shell_command=f"seapost verify {file_name} --commitment {game.commitment}",
        ),
    ]
    proof += [
        Message(
            "After a rewind, chance came from the secret {secret}. You were mailed its commitment then: {commitment}",
            secret=rewind.secret.hex(),
            commitment=rewind.commitment,
        )
        for rewind in record.rewinds
    ]
    content.sections = [*review_sections(recipient), Section(Message("Fair dice"), tuple(proof))]
    return content
