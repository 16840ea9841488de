"""The path by which migration 0005 names a function."""

from casino.operators.models import default_scopes

__all__ = ["default_scopes"]
