"""Handles text that a PostgreSQL database cannot store because its encoding is not UTF8.

SQL_ASCII counts a column's length in bytes. LATIN1 and similar encodings lack most characters.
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
    """Leaves non-ASCII characters unescaped, because a SQL_ASCII database refuses their escapes."""

    def __init__(self, **options: Any) -> None:
        options["ensure_ascii"] = False
        super().__init__(**options)


@dataclass(frozen=True)
class Storable:
    """Validates that the database can store the text.

    Do not use it on a password, because it sends the text to the database.
    """

    max_length: int | None = None

    def __call__(self, value: object) -> None:
        text = str(value)  # A form's UUIDField is a CharField too.
        if text.isascii() or connection.vendor != "postgresql":
            return
        # NULs and lone surrogates have their own validators, and no database accepts them.
        if any(it == "\0" or "\ud800" <= it <= "\udfff" for it in text):
            return
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SELECT char_length(%s)", [text])
                (length,) = cursor.fetchone()
        except DataError:
            raise ValidationError(UNKNOWN_LETTER, "invalid") from None
        # Text with more than `max_length` characters is refused by the field's own validator.
        if self.max_length is not None and len(text) <= self.max_length < length:
            raise ValidationError(TOO_LONG, "max_length")


def refusal_for(fault: Exception, path: str, sent: Mapping[str, object]) -> Refusal | None:
    """Turn the database's encoding or length error into a refusal that names the likeliest field.

    This covers text that `Storable` did not check, or that changed after the check. For example,
    LATIN1 has ÿ but not its capital.
    """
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
