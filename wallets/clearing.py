"""Where play meets an operator's own wallet.

A seamless operator holds its players' real money, and the player's wallet here is a clearing
wallet: each stake is booked in and each payout out, in the transaction of its bet. The `seamless`
app does that. It lies above this one, so the settings name its functions, as they name the jobs.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from casino.players.models import Player
from wallets.models import Currency, Wallet


def open_wallet(player: Player, currency: Currency) -> None:
    Wallet.objects.get_or_create(player=player, currency=currency, defaults={"clearing": True})


def function(name: str) -> Callable[..., Any]:
    found: Callable[..., Any] = import_string(settings.CLEARING[name])
    return found
