"""The titles that Seapost gives to games. They are stored in English, and each player reads them in their language."""

from sqlalchemy import Dialect, Text, TypeDecorator

from rules.state.message import EnglishText, Message

# Translators: a game's title. The name cannot be declined.
GAME_OF = Message("{name}'s game")
# Translators: a game's title. The name cannot be declined.
REMATCH_OF = Message("{name}'s rematch")


def title_for(kind: Message, name: str) -> EnglishText:
    return EnglishText.of(kind.with_params(name=name))


class Title(TypeDecorator[str]):
    """Knows one of our titles again by its ending."""

    impl = Text
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        for kind in (GAME_OF, REMATCH_OF):
            if value and value.endswith(ending := kind.id.removeprefix("{name}")):
                return title_for(kind, value.removesuffix(ending))
        return value
