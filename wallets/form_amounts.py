"""Amounts as people type them into a form."""

import re
import unicodedata
from decimal import Decimal

from wallets import money

AMOUNT = re.compile(
    r"""(?P<whole> \d* | [1-9]\d{0,2} (?P<separator>[ ,.']) \d{3} (?:(?P=separator)\d{3})* )
        (?: (?!(?P=separator)) [.,] (?P<fraction>\d*) )?""",
    re.ASCII | re.VERBOSE,
)
LOOKALIKES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}", "--'")


def minor_units(text: str, digits: int) -> int:
    """Read typed text as signed minor units. Ambiguous text, such as "1,000", is refused.

    >>> [minor_units(it, 2) for it in ("1000", "1,000.00", "1 000.00", "1.000,00", "-5")]
    [100000, 100000, 100000, 100000, -500]
    """
    # NFKC turns a superscript into a digit, so "100¹" would be read as 1001. Make it invalid first.
    text = "".join("?" if unicodedata.category(it) == "No" else it for it in text)
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES).strip()
    unsigned = (text[1:] if text.startswith(("+", "-")) else text).strip()
    _refuse_ambiguous(unsigned, digits)

    parts = AMOUNT.fullmatch(unsigned)
    if not parts or not (parts["whole"] or parts["fraction"]):
        raise money.AmountError("invalid", "Type an amount such as 1000, 1,000.00 or 1 000.00.")
    amount = Decimal(re.sub(r"\D", "", parts["whole"]) + "." + (parts["fraction"] or "0"))
    units = money.minor_units(amount, digits) if amount else 0
    # Extra zeros change no value, but they suggest that the mark was not meant as a decimal point.
    if len(parts["fraction"] or "") > digits:
        most = f"at most {digits} decimal place{'s' * (digits > 1)}" if digits else "no decimals"
        raise money.AmountError("max_decimal_places", f"Type an amount with {most}.")
    return -units if text.startswith("-") else units


def rate(text: str) -> Decimal:
    """Read an exchange rate. It often has three decimal places, so only "1,085" is ambiguous.

    >>> [str(rate(it)) for it in ("1.085", "0,925", "1,0850", "64,250.50", "64.250,50")]
    ['1.085', '0.925', '1.0850', '64250.50', '64250.50']
    """
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        _refuse_ambiguous(text, digits=3)
    text = " ".join(text.split())
    if re.fullmatch(r"\d*[.,]\d+", text):
        text = text.replace(",", ".")
    elif parts := AMOUNT.fullmatch(text):
        text = re.sub(r"\D", "", parts["whole"]) + "." + (parts["fraction"] or "0")
    try:
        return money.read(text)
    except money.AmountError:
        raise money.AmountError("invalid", "Type a rate above zero, such as 1.085.") from None


def _refuse_ambiguous(text: str, digits: int) -> None:
    """Refuse a lone mark that may be a decimal point, or may be meant to set off thousands."""
    if not (mark := re.fullmatch(r"0*([1-9]\d*)([.,])(\d{3,})", text, re.ASCII)):
        return
    whole, point, rest = mark.groups()
    # In a currency with three decimal places, "1.000" is simply how an amount is shown.
    like_thousands = len(whole) <= 3 and len(rest) == 3 and digits != 3
    if point == "," or like_thousands:
        decimal = f"{whole}.{rest}".rstrip("0").rstrip(".")
        detail = f"{text} could mean {whole}{rest} or {decimal}. Type it without a mark"
        raise money.AmountError("ambiguous", f"{detail} between the thousands.")
