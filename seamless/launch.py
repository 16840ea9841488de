"""Opens a table for an operator's account, or for a visitor who wants to try it."""

import hashlib
import hmac
import secrets
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from casino import encryption
from casino.operators.models import Operator
from casino.players import accounts, tokens
from casino.players.models import Player, Token
from casino.refusals import Forbidden, Invalid
from games.models import Table, TierLimit
from integrations.launch import link, on_offer, path_for
from seamless import protocol
from seamless.models import Launch
from wallets import grants
from wallets.models import Currency


@transaction.atomic  # So a launch that is refused leaves no new player.
def real(
    operator: Operator,
    body: bytes,
    *,
    game: str,
    account_id: str,
    currency: str,
    session: str | None,
    **options: Any,
) -> str:
    """The path that signs the account's player in. `body` is the signed request."""
    by = _actor(operator.slug)
    known = player_of(operator, account_id, by=by)
    with accounts.locked(known.id) as player:
        table, money = on_offer(operator, game, currency, player)
        if money is None or money.play_money:
            detail = "That is play money. Launch a demo for it."
            raise Invalid("currency_not_offered", detail, "currency")
        # An open round can always be finished. Play itself refuses a new deal.
        if not player.rounds.filter(ended_at=None).exists():
            _require_may_play(player, table, money)
        if known.external_id != account_id:  # The wallet may know a GUID in only this letter case.
            Player.objects.filter(id=player.id).update(external_id=account_id)

        if session is None:  # Then a replay cannot be told from the player's next visit.
            return link(player, table, money, by=by, **options)
        digests = _digests(body)
        if earlier := Launch.objects.filter(digest__in=digests).first():
            return _unused_path(earlier)
        path = link(player, table, money, session=session, by=by, **options)
        Launch.objects.create(digest=digests[0], operator=operator, path=encryption.encrypt(path))
        return path


def player_of(operator: Operator, account_id: str, *, by: str) -> Player:
    """An account becomes a player when the operator first names it."""
    name = accounts.made_up_username()
    return grants.enrol(name, external_id=account_id, operator=operator.slug, by=by)


def _require_may_play(player: Player, table: Table | None, money: Currency) -> None:
    if not protocol.CURRENCY.fullmatch(money.code):
        detail = f"The protocol cannot carry {money}: a currency's code has at least 3 characters."
        raise Invalid("currency_not_offered", detail, "currency")
    accounts.require_good_standing(player, timezone.now())
    if table and table.vip_only and not player.vip:
        raise Forbidden("vip_only", "This table is reserved for VIP players.")


def _digests(body: bytes) -> list[str]:
    """The body's HMAC under each seed key, newest first.

    A plain hash would let an erased account be found by guessing. Never change this: stored
    launches depend on it.
    """
    text = f"casino: launch {hashlib.sha256(body).hexdigest()}".encode()
    return [hmac.digest(key.encode(), text, "sha256").hex() for key in settings.SEED_KEYS]


def _unused_path(earlier: Launch) -> str:
    path = encryption.decrypt(earlier.path)
    if not tokens.find(path.rpartition("=")[2], Token.Kind.LAUNCH_CODE):
        detail = "session_id: This launch's link has been used or has expired. Send a new id."
        raise Invalid("invalid", detail)
    return path


def demo(operator: Operator, *, game: str, **options: Any) -> str:
    """The path of a demo. Its player is made only if it is opened, since players stay for good."""
    table, _ = on_offer(operator, game, None)
    money = table and play_money_at(table, operator)
    if not (table and money):
        raise Invalid("currency_not_offered", "This table takes no play money here.", "currency")
    code = secrets.token_hex(32)
    Launch.objects.create(
        digest=tokens.digest(code),
        operator=operator,
        demo={"table": table.slug, "currency": money.code} | options,
        expires_at=timezone.now() + tokens.LIFETIMES[Token.Kind.LAUNCH_CODE],
    )
    return path_for(operator, code, options["locale"])


def redeem_demo(code: str) -> tuple[tokens.Issued, dict[str, Any]] | None:
    """Each visitor is a new test player, who has play money and no account at the operator."""
    live = Launch.objects.filter(digest=tokens.digest(code), expires_at__gt=timezone.now())
    if not (launch := live.first()):
        return None
    details, slug = launch.demo, launch.operator_id
    vip = Table.objects.get(slug=details["table"]).vip_only
    with transaction.atomic():
        if not launch.delete()[0]:  # If requests race, only the one that deletes it succeeds.
            return None
        name = accounts.made_up_username()
        visitor = grants.enrol(name, vip=vip, operator=slug, test=True, by=_actor(slug))
        visitor.demo_currency = details["currency"]
        visitor.save(update_fields=["demo_currency"])
        accounts.remind_every(visitor, details.get("reminder_minutes"))
        grants.refill(visitor.id, Currency.named(details["currency"]))
        return tokens.issue(visitor, launch=details), details


def play_money_at(table: Table, operator: Operator) -> Currency | None:
    """The operator's own play money, or else the one that every installation has."""
    taken = TierLimit.objects.filter(tier=table.tier_id).values("currency")
    free = Currency.objects.filter(allowance__gt=0, code__in=taken).order_by("code")
    own = [it for it in free if operator.offers_currency(it.code)]
    return next(iter(own or [it for it in free if it.code == "FUN"]), None)


def _actor(slug: str) -> str:
    return f"operator:{slug} (launcher)"
