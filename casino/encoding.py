"""Text in a PostgreSQL database that was not created as UTF8.

SQL_ASCII counts a column's length in bytes. LATIN1 and its like lack most of the world's letters.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DataError, connection, transaction
from psycopg.errors import StringDataRightTruncation, UntranslatableCharacter

from casino.refusals import Invalid, NotFound, Refusal

UNKNOWN_LETTER = "This has a character that the database cannot store."
TOO_LONG = "This is too long: the database counts some characters as two or more."


class UnescapedJSON(DjangoJSONEncoder):
    """Writes each letter as itself. SQL_ASCII stores that, but refuses JSON's escape for it."""

    def __init__(self, **options: Any) -> None:
        options["ensure_ascii"] = False
        super().__init__(**options)


@dataclass(frozen=True)
class Storable:
    """A validator for forms and serializers. Not for passwords: it shows the database the text."""

    max_length: int | None = None

    def __call__(self, value: object) -> None:
        text = str(value)  # A form's UUIDField is a CharField too.
        if text.isascii() or connection.vendor != "postgresql":
            return
        # These have validators of their own, and cannot be sent to any database.
        if any(it == "\0" or "\ud800" <= it <= "\udfff" for it in text):
            return
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SELECT char_length(%s)", [text])
                (length,) = cursor.fetchone()
        except DataError:
            raise ValidationError(UNKNOWN_LETTER, "invalid") from None
        # Text that is too long on any database has been refused as that already.
        if self.max_length is not None and len(text) <= self.max_length < length:
            raise ValidationError(TOO_LONG, "max_length")


def refusal_for(fault: Exception, path: str, sent: Mapping[str, object]) -> Refusal | None:
    """For text that passed no validator, or changed after it: in capitals, LATIN1 lacks ÿ."""
    if not isinstance(fault.__cause__, StringDataRightTruncation | UntranslatableCharacter):
        return None
    suspects = {
        name: value
        for name, value in sent.items()
        if isinstance(value, str) and not value.isascii() and "password" not in name
    }
    if not suspects:
        return None if path.isascii() else NotFound("route")
    longest = max(suspects, key=lambda name: len(suspects[name]))
    if isinstance(fault.__cause__, StringDataRightTruncation):
        return Invalid("max_length", TOO_LONG, longest)
    return Invalid("invalid", UNKNOWN_LETTER, longest)
