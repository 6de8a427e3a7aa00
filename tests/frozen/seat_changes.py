"""Games in which seats change hands in every way. The first release and today's code play them with the same dice.

So this imports only what both have, and gets the rest as `acts`.
"""

from datetime import timedelta

from rules.state.chance import commitment_to
from service.base.database import db
from service.games.models import Game
from tests.world import COVE

DAY = 24 * 3600
SECRET = b"the dice of a sample"


class SeatChanges:
    def __init__(self, world, acts):
        self.world, self.acts = world, acts
        self.moderator = world.user("Mod", admin=True)

    def play_all(self):
        """Returns each game's id by the name of its case."""
        cases = [
            self.times_out,
            self.leaves_and_comes_back,
            self.two_substitutes,
            self.substitute_for_a_bot,
            self.deleted_accounts,
            self.resignations,
            self.moderated,
            self.last_person_banned,
            self.everyone_leaves,
            self.readdressed,
            self.readdressed_and_declined,
            self.called_off,
        ]
        return {case.__name__: case() for case in cases}

    def lobby(self, host, *addresses, turn_seconds=14 * DAY, **options):
        options = {"reserve_seconds": 0, "source": COVE, "entropy": host, **options}
        wanted = self.acts.NewGame("cove", addresses, turn_seconds=turn_seconds, **options)
        game_id = self.acts.create_game(self.world.user(host), wanted).game.id
        game = db.session.get_one(Game, game_id)
        game.secret, game.commitment = SECRET.hex(), commitment_to(SECRET)
        db.session.commit()
        return game_id

    def game(self, host, *guests, **options):
        game = self.lobby(host, *map(address_of, guests), **options)
        for guest in guests:
            self.play(game, guest, "join")
        return game

    def play(self, game, name, commands):
        self.wait(minutes=1)
        result = self.world.play(game, self.world.user(name), commands, entropy=name)
        assert result.refusal is None, result.refusal

    def wait(self, **duration):
        self.world.now += timedelta(**duration)
        self.world.work()

    def moderate(self, act, *arguments):
        self.wait(minutes=1)
        return getattr(self.acts, act)(self.moderator, *arguments, "It is a sample.")

    def place_of(self, game, name):
        db.session.expire_all()
        return next(player for player in db.session.get_one(Game, game).players if player.name == name)

    def substitute(self, game, host, old, new):
        self.play(game, host, f"substitute {address_of(new)} for {self.place_of(game, old).seat}")
        self.play(game, new, "join")

    def delete(self, name):
        self.wait(minutes=1)
        self.acts.delete_account(self.world.user(name), address_of(name))

    def fall_silent(self, game, name, other):
        for _ in range(30):
            if self.place_of(game, name).bot:
                return
            if (player := self.place_of(game, other)).deadline:
                legal = [action.command for action in self.acts.load(game).view(player).legal]
                self.play(game, other, "end" if "end" in legal else legal[0])
            else:
                self.wait(hours=3)
        raise AssertionError(f"{name} never lost the seat.")

    def times_out(self):
        game = self.game("Tara", "Tom", turn_seconds=2 * 3600, pace="brisk")
        self.fall_silent(game, "Tom", "Tara")
        self.play(game, "Tom", "back")
        self.fall_silent(game, "Tom", "Tara")
        self.moderate("end_game", game)
        return game

    def leaves_and_comes_back(self):
        game = self.game("Lena", "Leo")
        for commands in (f"away until {(self.world.now + timedelta(days=3)).date()}", "back", "leave", "back"):
            self.play(game, "Leo", commands)
        return game

    def two_substitutes(self):
        game = self.game("Sam", "Sara")
        self.play(game, "Sara", "leave")
        self.play(game, "Sam", f"substitute {address_of('Sid')} for {self.place_of(game, 'Sara').seat}")
        self.play(game, "Sid", "no")
        self.substitute(game, "Sam", "Sara", "Sofia")
        self.play(game, "Sofia", "leave")
        self.substitute(game, "Sam", "Sofia", "Sven")
        self.play(game, "Sven", "name Svend")
        return game

    def substitute_for_a_bot(self):
        game = self.game("Bea", "Ben", bots=["random"])
        self.substitute(game, "Bea", "Albatross bot", "Bruno")
        self.moderate("cancel_game", game)
        return game

    def deleted_accounts(self):
        game = self.game("Dana", "Dirk", "Dot")
        self.delete("Dirk")
        self.substitute(game, "Dana", "Former player", "Duke")
        self.play(game, "Duke", "leave")
        self.substitute(game, "Dana", "Duke", "Dylan")
        self.delete("Duke")
        self.delete("Dylan")
        self.moderate("end_game", game)
        self.delete("Dot")
        return game

    def resignations(self):
        game = self.game("Rita", "Rob", "Ruth")
        self.play(game, "Rob", "resign")
        self.play(game, "Ruth", "resign")
        return game

    def moderated(self):
        game = self.game("Mia", "Max", "Milo")
        seat = self.place_of(game, "Max").seat
        self.moderate("hand_seat_to_bot", game, seat)
        self.moderate("give_seat_back", game, seat)
        self.play(game, "Max", "leave")
        self.moderate("hand_seat_to_bot", game, seat)
        self.moderate("invite_substitute", game, self.place_of(game, "Milo").seat, address_of("Mona"))
        self.play(game, "Mona", "join")
        suspension = self.moderate("suspend", self.world.user("Mona"), DAY)
        self.moderate("lift_sanction", suspension.id)
        self.moderate("ban", self.world.user("Mona"))
        self.moderate("end_game", game)
        return game

    def last_person_banned(self):
        game = self.game("Pia", "Paul")
        self.play(game, "Pia", "leave")
        self.moderate("ban", self.world.user("Paul"))
        self.play(game, "Pia", "back")
        return game

    def everyone_leaves(self):
        game = self.game("Eva", "Ed")
        self.play(game, "Ed", "leave")
        self.play(game, "Eva", "leave")
        return game

    def readdressed(self):
        game = self.lobby("Hugo", "hal@exmaple.org", "hope@example.org")
        self.play(game, "Hugo", "readdress hal@exmaple.org to hal@example.org")
        self.play(game, "Hope", "no")
        return game

    def readdressed_and_declined(self):
        game = self.lobby("Nina", "ned@exmaple.org", "noah@example.org")
        self.play(game, "Nina", "readdress ned@exmaple.org to ned@example.org")
        self.play(game, "Ned", "no")
        return game

    def called_off(self):
        game = self.lobby("Cora", "cal@example.org")
        self.play(game, "Cora", "cancel game")
        return game


def address_of(name):
    return f"{name.lower()}@example.org"
