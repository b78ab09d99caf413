"""Telling the game's own code from a mod's."""

_GAME_PACKAGE = __name__.rsplit(".", 2)[0]


def is_the_games(code: object) -> bool:
    """Whether this class or function is part of the emulated game."""
    return str(getattr(code, "__module__", "")).startswith(_GAME_PACKAGE)
