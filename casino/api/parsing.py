"""Reads a JSON body exactly: no number passes through a float."""

import json
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from casino.api import sizes
from casino.refusals import Invalid

MAX_DEPTH = 8
TOO_DEEP = f"The body is nested more than {MAX_DEPTH} levels deep."


class ExactJSONParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read(sizes.MAX_BODY_BYTES + 1)
        sizes.check_body(len(body))
        try:
            # Given bytes, json.loads copes with a byte-order mark and with UTF-16.
            data = json.loads(
                body,
                parse_int=_integer,
                parse_float=_decimal,
                parse_constant=Decimal,
                object_pairs_hook=fields_sent_once,
            )
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except UnicodeError:
            raise ParseError("The body is not valid UTF-8.") from None
        except ValueError as fault:
            raise ParseError(f"The body is not valid JSON: {fault}.") from None
        if _deeper_than(MAX_DEPTH, data):
            raise ParseError(TOO_DEEP)
        if not isinstance(data, dict):
            raise ParseError("The body must be a JSON object: {...}.")
        return data


def _integer(digits: str) -> int | Decimal:
    # `int` raises an error on thousands of digits. As a Decimal, a huge number reaches its field,
    # which refuses it with an error that names the field.
    return int(digits) if len(digits) <= 128 else Decimal(digits)


def _decimal(digits: str) -> Decimal:
    try:
        return Decimal(digits)
    except InvalidOperation:  # The exponent is too large even for a Decimal.
        return Decimal("NaN")


def fields_sent_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Invalid("duplicate_field", "This field was sent twice. Send it once.", name)
        fields[name] = value
    return fields


def _deeper_than(levels: int, data: Any) -> bool:
    if not isinstance(data, dict | list):
        return False
    children = data.values() if isinstance(data, dict) else data
    return levels == 0 or any(_deeper_than(levels - 1, child) for child in children)
