"""What players are given: their wallets when they enrol, and play money."""

from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone

from casino.players import accounts, events, passwords
from casino.players.models import Player
from casino.refusals import Conflict, Invalid
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Currency, Entry, Kind, Wallet


def enrol(
    username: str,
    *,
    password: str | None = None,
    external_id: str | None = None,
    vip: bool = False,
    by: str = events.PLAYER,
) -> Player:
    """Create a player with a wallet in each currency, or return the one with this external id."""
    hashed = make_password(None) if password is None else passwords.hash_new(password)
    try:
        # The player needs no lock, because no other transaction can see the new row yet.
        with transaction.atomic():
            player = Player.objects.create(
                username=username,
                username_key=accounts.username_key(username),
                password=hashed,
                external_id=external_id,
                vip=vip,
            )
            for currency in Currency.objects.order_by("code"):
                wallet = ledger.wallet_of(player, currency)
                if currency.allowance:
                    _grant(wallet, currency.allowance)
            events.record("player_created", by=by, player_id=player.id, after={"vip": vip})
    except IntegrityError:
        if external_id and (known := Player.objects.filter(external_id=external_id).first()):
            return known
        if Player.objects.filter(username_key=accounts.username_key(username)).exists():
            raise Conflict("username_taken", "That username is taken.", "username") from None
        raise
    return player


def refill(player_id: UUID, currency: Currency) -> Entry:
    """Bring the balance and the stakes in play back up to the currency's allowance."""
    if not currency.play_money:
        raise Invalid("play_money_only", "Only play money can be refilled.", "currency")
    with accounts.locked(player_id) as player:
        accounts.require_good_standing(player, timezone.now())
        wallet = ledger.wallet_of(player, currency)
        shortfall = currency.allowance - wallet.balance - wallet.in_play
        if shortfall <= 0:
            raise Conflict(
                "nothing_to_refill",
                f"With its stakes in play, this wallet has {currency.spell(currency.allowance)} "
                "or more already.",
            )
        return _grant(wallet, shortfall)


def _grant(wallet: Wallet, amount: int) -> Entry:
    return ledger.post_one(wallet, Movement(Kind.GRANT, amount, ledger.PLAY_MONEY))
