"""Write each seat's result for the games that are over."""

import json
import zlib

import rules
from migrations.batches import Row, reflect
from migrations.rows_0002.stored_games import StoredGames

_ENDINGS = {"choice": "left", "timeouts": "timed_out", "moderator": "removed"}


def fill_results(stored: StoredGames) -> None:
    table = reflect(stored.connection, "seat_results")

    def fill(game: Row) -> None:
        scenario = rules.stored_scenario(game.scenario_source, game.options)
        state = rules.load_state(json.loads(zlib.decompress(game.snapshot)), scenario)
        places = rules.placings(state) if game.status == "finished" else {}
        holders = {player.seat: player for player in stored.players_of(game.id)}
        rows = [
            {
                "game_id": game.id,
                "seat": seat,
                "player_id": holders[seat].id,
                "place": places.get(seat),
                "points": state.points(seat),
                "ending": _ending(state, holders[seat]),
            }
            for seat in state.seats
        ]
        stored.connection.execute(table.insert(), rows)

    games = stored.games.c
    stored.convert(games.status.in_(["finished", "abandoned"]) & games.snapshot.is_not(None), fill, lacking="results")


def _ending(state: rules.State, player: Row) -> str:
    if player.seat not in state.in_game:
        return "resigned"
    return _ENDINGS.get(player.left_by, "played" if state.winner else "abandoned")
