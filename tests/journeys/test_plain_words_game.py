"""A whole game by real mail, in which nobody writes a strict command."""

import re
from collections import Counter

import pytest

from tests.journeys.test_whole_games import MOST_STEPS, verified_record
from tests.phrases.sentences import in_sentences, moves_in

pytestmark = pytest.mark.slow

FRIENDS = ["ann@example.org", "bob@example.org"]


def test_two_players_finish_a_game_in_sentences_and_letters(site, sink):
    site.set(sweep_seconds=1)
    site.start("up")
    game_id = site.run("game", "new", "new-shores", *FRIENDS, "--bots", "1")

    told_the_result, sent, meant = set(), Counter(), {}
    for _ in range(MOST_STEPS):
        mail = sink.next_mail()
        if is_asked := mail.kind == "refusal":  # now and then, with the right choice first
            assert "We are not sure" in mail.text, mail.text
            assert mail.ready_made[0].split("; ") == meant[mail.message["In-Reply-To"]], mail.text
        if understood := re.search(r"We understood: (.+)\.", mail.text):
            assert re.findall("`([^`]+)`", understood[1]) == meant.pop(mail.message["In-Reply-To"]), mail.text
        if mail.kind == "result":
            told_the_result.add(mail.to)
        elif mail.ready_made:
            moves = moves_in(mail.ready_made[0])
            words = in_sentences("; ".join(moves)) if moves and sent.total() % 4 and not is_asked else None
            reply = mail.answer(words or "a")
            meant[reply["Message-ID"]] = moves if words else mail.ready_made[0].split("; ")
            sent["sentences" if words else "letters"] += 1
            site.send(reply)
        if told_the_result == set(FRIENDS):
            break

    ann = site.client(FRIENDS[0])
    game = ann.get(f"/games/{game_id}")
    assert game["status"] == "finished" and len(verified_record(site, ann, game)["seats"]) == 3
    assert sent["sentences"] > sent["letters"] > 0
