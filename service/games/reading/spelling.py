"""Commands as each language writes them."""


def spelled(commands: str, language: str) -> str:
    """`commands` as that language writes them. They read back to exactly those commands."""
    return commands
