"""The risk of thresholds: the money that one member of staff may move alone."""

from collections.abc import Iterator

from casino.changes.exposure import Risk
from wallets.models import Currency


def thresholds() -> Iterator[Risk]:
    for currency in Currency.objects.order_by("code"):
        if most := currency.threshold:
            amount = currency.format_with_code(most)
            words = f"Each member of staff could move {amount} alone, every 24 hours."
            yield Risk(("threshold", currency.code), (most,), words)
