"""Finds a player's wallets, and creates any that is missing.

A player has a wallet in every currency that their operator offers, but adding one does not write a
row for every player. So code that shows wallets must get them from here. The exception is a
clearing wallet, which only a launch opens.
"""

from uuid import UUID

from django.db.models import QuerySet

from casino.operators.models import Operator
from casino.players import accounts
from casino.refusals import NotFound
from wallets import ledger
from wallets.models import Currency, Wallet


def all_wallets(player_id: UUID) -> QuerySet[Wallet]:
    wallets = Wallet.objects.filter(player=player_id)
    lacking = Currency.objects.exclude(code__in=wallets.values("currency")).order_by("code")
    for currency in _offered(player_id, lacking):
        _open(player_id, currency)
    return wallets.select_related("currency")


def one_wallet(player_id: UUID, code: str) -> Wallet:
    wallets = Wallet.objects.filter(player=player_id, currency=code.upper())
    if wallet := wallets.select_related("currency").first():
        return wallet
    for currency in _offered(player_id, Currency.objects.filter(code=code.upper())):
        return _open(player_id, currency)
    raise NotFound("wallet")


def _offered(player_id: UUID, currencies: QuerySet[Currency]) -> list[Currency]:
    if not currencies:
        return []
    operator = Operator.objects.get(players=player_id)
    ours = [it for it in currencies if it.play_money or not operator.seamless]
    return [it for it in ours if operator.offers_currency(it.code)]


def _open(player_id: UUID, currency: Currency) -> Wallet:
    with accounts.locked(player_id) as player:
        return ledger.wallet_of(player, currency)
