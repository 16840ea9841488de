"""Migration 0005 imports this function by this path."""


def default_scopes() -> list[str]:
    """The scopes of the keys that were made before keys had any. All were the house's."""
    return ["read", "players", "money", "metrics"]
