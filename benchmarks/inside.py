"""The steps of a benchmark that need Django. Each runs in a process of its own and prints JSON."""

import json
import os
import sys

from benchmarks import in_django  # noqa: F401

# isort: split
from django.db import transaction
from django.utils import timezone

from casino.players import accounts, tokens
from games import seeds
from wallets import grants, ledger
from wallets.chain import Movement
from wallets.models import Currency


def enrol(players: str) -> list[str]:
    """New players' tokens."""
    with transaction.atomic():
        enrolled = [
            grants.enrol(f"player-{os.urandom(8).hex()}", operator="house")
            for _ in range(int(players))
        ]
        for player in enrolled:
            seeds.next_seed(player.id)
        return [tokens.issue(player).token for player in enrolled]


def enrol_seamless(players: str, operator: str) -> list[str]:
    """The tokens of new players whose dollars this operator holds."""
    dollars, issued = Currency.named("USD"), []
    with transaction.atomic():
        for number in range(int(players)):
            player = grants.enrol(f"account-{number}", external_id=str(number), operator=operator)
            ledger.open_clearing_wallet(player, dollars)
            seeds.next_seed(player.id)
            issued.append(tokens.issue(player).token)
    return issued


def enrol_regular(password: str, entries: str) -> str:
    """The username of a new player who can sign in, and has a long statement."""
    player = grants.enrol("regular", password=password, operator="house")
    for _ in range(int(entries) // 50):
        with accounts.locked(player.id):
            wallet = ledger.wallet_of(player, Currency.named("FUN"))
            ledger.post(wallet, [Movement("grant", 1, ledger.PLAY_MONEY)] * 50, now=timezone.now())
    return player.username


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
