"""Adds or changes a currency together with its tiers' limits: all of it happens, or none."""

from collections.abc import Iterable, Sequence
from typing import Any

from casino.changes.edit import Edit, values_of
from casino.refusals import Invalid
from wallets.models import Currency


def edits(currency: Currency, limit_edits: Iterable[Edit | None]) -> list[Edit]:
    """Call it under the lock on edits."""
    stored = Currency.objects.filter(code=currency.code).first()
    own = Edit.between(
        as_logged(stored) if stored else {}, as_logged(currency), currency, currency.code
    )
    return [it for it in (own, *limit_edits) if it]


def rack_of(chips: Sequence[int]) -> list[int] | None:
    """Chips as they are stored."""
    if len(chips) > Currency.MAX_CHIPS or any(it <= 0 for it in chips):
        detail = f"Give at most {Currency.MAX_CHIPS} chips, each above zero."
        raise Invalid("invalid", detail, "chips")
    return sorted(set(chips)) or None


def as_logged(currency: Currency) -> dict[str, Any]:
    money = currency.format_with_code
    values = values_of(currency) | {
        "allowance": money(currency.allowance),
        "large_win": currency.large_win and money(currency.large_win),
        "chips": " ".join(currency.chip_amounts) or None,
    }
    if currency.approval_above is not None:
        values["approval_above"] = money(currency.approval_above)
    return values
