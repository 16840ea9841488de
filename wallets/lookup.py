"""A player has a wallet in every currency, but its row may be written only when first needed.

So adding a currency writes one row, however many players there are. Show wallets through here.
"""

from uuid import UUID

from django.db.models import QuerySet

from casino.players import accounts
from casino.refusals import NotFound
from wallets import ledger
from wallets.models import Currency, Wallet


def all_wallets(player_id: UUID) -> QuerySet[Wallet]:
    wallets = Wallet.objects.filter(player=player_id)
    lacking = Currency.objects.exclude(code__in=wallets.values("currency")).order_by("code")
    for currency in lacking:
        _open(player_id, currency)
    return wallets.select_related("currency")


def one_wallet(player_id: UUID, code: str) -> Wallet:
    wallets = Wallet.objects.filter(player=player_id, currency=code.upper())
    if wallet := wallets.select_related("currency").first():
        return wallet
    if currency := Currency.objects.filter(code=code.upper()).first():
        return _open(player_id, currency)
    raise NotFound("wallet")


def _open(player_id: UUID, currency: Currency) -> Wallet:
    with accounts.locked(player_id) as player:
        return ledger.wallet_of(player, currency)
