"""What players are given: their wallets when they enrol, and play money."""

from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from casino.players import accounts, events, passwords
from casino.players.models import HOUSE, Player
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
    operator: str = HOUSE,
    test: bool = False,
) -> Player:
    """Create a player, or return the operator's one with this external id."""
    hashed = make_password(None) if password is None else passwords.hash_new(password)
    try:
        # The player needs no lock, because no other transaction can see the new row yet.
        with transaction.atomic():
            player = Player.objects.create(
                operator_id=operator,
                username=username,
                username_key=accounts.username_key(username),
                password=hashed,
                external_id=external_id,
                vip=vip,
                test=test,
            )
            # Another operator's players may never want play money, so they get it by a refill.
            if operator == HOUSE:
                _open_wallets(player)
            after = {"vip": vip} | ({"test": True} if test else {})
            events.record("player_created", by=by, player_id=player.id, after=after)
            _keep_exclusion(player)
    except IntegrityError:
        players = Player.objects.filter(operator=operator)
        if external_id and (known := players.filter(external_id=external_id).first()):
            return known
        if players.filter(username_key=accounts.username_key(username)).exists():
            raise Conflict("username_taken", "That username is taken.", "username") from None
        raise
    return player


def refill(player_id: UUID, currency: Currency) -> Entry:
    """Bring the balance and the stakes in play back up to the currency's allowance."""
    if not currency.play_money:
        raise Invalid("play_money_only", "Only play money can be refilled.", "currency")
    with accounts.locked(player_id) as player:
        currency.require_offered_by(player.operator)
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


def _open_wallets(player: Player) -> None:
    for currency in Currency.objects.order_by("code"):
        if player.operator.offers_currency(currency.code):
            wallet = ledger.wallet_of(player, currency)
            if currency.allowance:
                _grant(wallet, currency.allowance)


def _keep_exclusion(player: Player) -> None:
    """Exclude a new player as long as an erased one with the same external id was excluded.

    This comes after the insert, which waits for an erasure that is giving up the external id.
    """
    if player.external_id is None:
        return
    mark = accounts.external_id_hash(player.operator_id, player.external_id)
    erased = Player.objects.filter(external_id_hash=mark, excluded_until__gt=timezone.now())
    if until := erased.aggregate(until=Max("excluded_until"))["until"]:
        reason = "It carries over from an erased player with the same external id."
        accounts.exclude_until(player.id, until, by=events.SYSTEM, reason=reason)
        player.excluded_until = until


def _grant(wallet: Wallet, amount: int) -> Entry:
    return ledger.post_one(wallet, Movement(Kind.GRANT, amount, ledger.PLAY_MONEY))
