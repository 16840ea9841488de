"""Money is a whole number of minor units. Decimals are used only for input and output."""

import re
from decimal import Decimal

# The cap on an amount or a balance, in minor units. JavaScript can hold this number exactly, and
# the 64-bit columns still have room for the payouts of open rounds.
MAX_AMOUNT = 10**15

PLAIN_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)", re.ASCII)


class AmountError(ValueError):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def read(value: object, *, signed: bool = False) -> Decimal:
    """An amount, from a string or an exactly parsed JSON number. Unless `signed`, it is positive.

    >>> read(" 5.000 ") == read(5) == read(Decimal("5.0"))
    True
    """
    if isinstance(value, str) and PLAIN_DECIMAL.fullmatch(value.strip()):
        value = Decimal(value.strip())
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        value = Decimal("NaN")
    amount = Decimal(value)
    if not amount.is_finite():
        raise AmountError("invalid", 'Send digits with at most one decimal point, such as "1.50".')
    if signed and not amount:
        raise AmountError("min_value", 'Send an amount other than zero, such as "-1.50".')
    if not signed and amount <= 0:
        raise AmountError("min_value", 'Send an amount above zero, such as "1.50".')
    return amount


def minor_units(amount: Decimal, digits: int) -> int:
    """Convert an amount to minor units. An amount that would need rounding is refused.

    >>> minor_units(Decimal("0.1"), digits=2)
    10
    """
    largest, smallest = format_amount(MAX_AMOUNT, digits), format_amount(1, digits)
    if amount > Decimal(largest):
        raise AmountError("max_value", f"Send an amount of at most {largest}.")
    # Decimal arithmetic rounds at 28 digits; a ratio of integers never does.
    if amount >= Decimal(smallest):
        numerator, denominator = amount.as_integer_ratio()
        units, remainder = divmod(numerator * 10**digits, denominator)
        if not remainder:
            return int(units)
    raise AmountError("max_decimal_places", f"Send a multiple of {smallest}: nothing is rounded.")


def format_amount(units: int, digits: int) -> str:
    """
    >>> format_amount(10, digits=2), format_amount(-5, digits=2), format_amount(7, digits=0)
    ('0.10', '-0.05', '7')
    """
    whole, fraction = divmod(abs(units), 10**digits)
    sign = "-" if units < 0 else ""
    return f"{sign}{whole}.{fraction:0{digits}}" if digits else f"{sign}{whole}"
