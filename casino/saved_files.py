"""Reads a small file that is named on the command line, or standard input for "-".

Editors and shells save UTF-16 or a byte-order mark, and both readers here take those.
"""

import json
import sys
from pathlib import Path
from typing import Any

import webencodings
from django.core.management import CommandError

from casino.api.parsing import fields_sent_once
from casino.refusals import Invalid

MAX_BYTES = 4 * 1024 * 1024


def read_text(path: str) -> str:
    try:
        return str(webencodings.decode(_read(path), "utf-8", "strict")[0])
    except UnicodeError:
        raise CommandError(f"{path} is not in UTF-8. Save it as UTF-8.") from None


def read_json(path: str) -> Any:
    return as_json(_read(path), path)


def as_json(content: bytes | str, path: str) -> Any:
    try:
        return json.loads(content, parse_float=_number, object_pairs_hook=fields_sent_once)
    except Invalid as fault:
        raise CommandError(f"{path} has the field {fault.attr!r} twice.") from None
    except RecursionError:
        raise CommandError(f"{path} is nested too deeply.") from None
    except ValueError as fault:
        raise CommandError(f"{path} is not valid JSON: {fault}.") from None


def _read(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as fault:
        raise CommandError(f"Cannot read {path}: {fault.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise CommandError(f"{path} is larger than {MAX_BYTES // 2**20} MiB.")
    return content


def _number(digits: str) -> int | float:
    """Some programs save 6 as 6.0, which would break a signature."""
    number = float(digits)
    return int(number) if number.is_integer() else number
