"""Turns a colour as people type it into the one form that is stored."""

import re

from django.core.exceptions import ValidationError


def clean(typed: str) -> str:
    """
    >>> clean("#0A7"), clean(" 0a 7f 3c "), clean(" ")
    ('#00aa77', '#0a7f3c', '')
    """
    text = "".join(typed.split()).lower()
    if not text:
        return ""
    if not re.fullmatch(r"#?([0-9a-f]{3}){1,2}", text):
        raise ValidationError("Give three or six hex digits, such as #0a7 or #0a7f3c.")
    digits = text.removeprefix("#")
    return "#" + (digits if len(digits) == 6 else "".join(it * 2 for it in digits))
