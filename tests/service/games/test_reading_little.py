"""Pages, pictures and exports read no more of a log than they need."""

import json

from sqlalchemy import event

from service.base.database import db
from service.profile.export import export_text
from tests.service.web.test_past import SHORT, win


def reads_of_the_log():
    statements = []

    @event.listens_for(db.engine, "before_cursor_execute")
    def note(connection, cursor, statement, *rest):
        if "FROM log_entries" in statement:
            statements.append(statement)

    return statements


def whole(statements):
    return [each for each in statements if "LIMIT" not in each and "log_entries.seq = " not in each]


def test_a_finished_games_page_loads_the_whole_log_once_and_then_never(world):
    game_id, seats = world.game("Alice", "Bob", source=SHORT)
    win(world, game_id, seats)
    browser, reads = world.browser(seats["red"]), reads_of_the_log()
    for _ in range(2):
        assert "Passed." in browser.get(f"/games/{game_id}").text
        assert len(whole(reads)) == 1


def test_a_picture_reads_only_the_logs_end_and_an_unchanged_one_is_not_drawn(world, app):
    game_id, seats = world.rolled_game()
    headers = {"Authorization": f"Bearer {world.token(seats['red'])}"}
    client, path, reads = app.test_client(), f"/api/v1/games/{game_id}/board.png", reads_of_the_log()
    headers["If-None-Match"] = client.get(path, headers=headers).headers["ETag"]
    assert reads and not whole(reads)
    reads.clear()
    assert client.get(path, headers=headers).status_code == 304 and not reads
    assert client.get(path, headers=headers | {"Accept-Language": "cs"}).status_code == 200
    world.play(game_id, seats["red"], "end")
    assert client.get(path, headers=headers).status_code == 200


def test_an_export_reads_each_game_only_when_its_turn_comes(world):
    game_ids = [world.game("Alice", "Bob")[0] for _ in range(3)]
    reads = reads_of_the_log()
    pieces = [(piece, len(reads)) for piece in export_text(world.user("Alice"))]
    assert [read for piece, read in pieces if '"log"' in piece] == [1, 2, 3]
    assert [game["id"] for game in json.loads("".join(piece for piece, _ in pieces))["games"]] == game_ids
