"""Exceptions that refuse a request, one for each HTTP status.

A refusal that is raised out of `transaction.atomic` also rolls that transaction back.
"""

from datetime import datetime
from typing import TypedDict
from uuid import UUID


class Meta(TypedDict, total=False):
    """What a program would otherwise dig out of `detail`. Amounts come from `Currency.format`."""

    round: UUID
    shortfall: str
    minimum: str
    maximum: str
    kind: str
    period: str
    limit: str
    left: str
    needed: str
    owed: str
    until: datetime


class Refusal(Exception):
    """`code` is stable, for programs; `detail` is for people; `attr` names the field at fault."""

    status: int
    wait: int | None = None  # The seconds after which it is worth asking again.

    def __init__(
        self, code: str, detail: str, attr: str | None = None, *, meta: Meta | None = None
    ) -> None:
        super().__init__(detail)
        self.code, self.detail, self.attr = code, detail, attr
        self.meta: Meta = meta or {}


class Invalid(Refusal):
    """The request itself is wrong."""

    status = 400


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    """This player may not do that."""

    status = 403


class NotFound(Refusal):
    status = 404

    def __init__(self, what: str) -> None:
        super().__init__("not_found", f"There is no such {what}.")


class TooSlow(Refusal):
    status = 408


class Conflict(Refusal):
    """The request is valid, but the current state does not allow it."""

    status = 409


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429

    def __init__(self, *, wait: int) -> None:
        super().__init__("throttled", f"Too many requests. Try again in {wait} seconds.")
        self.wait = wait


class HeadersTooLarge(Refusal):
    status = 431


class Unavailable(Refusal):
    """The fault is ours, and the same request may work later."""

    status = 503
    wait = 2
