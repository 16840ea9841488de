"""Opens a table for an operator's account, or for a visitor who wants to try it."""

import hashlib
from typing import Any

from django.utils import timezone

from casino import encryption
from casino.players import accounts, tokens
from casino.players.models import Operator, Token
from casino.refusals import Forbidden, Invalid
from games.models import Table
from operators.launch import link, on_offer
from seamless.models import Launch
from wallets import grants
from wallets.models import Currency


def real(
    operator: Operator,
    body: bytes,
    *,
    game: str,
    account_id: str,
    currency: str,
    session: str | None,
    **links: Any,
) -> str:
    """The path that signs the account's player in. `body` is the signed request."""
    table, money = on_offer(operator, game, currency)
    if money is None or money.play_money:
        detail = "That is play money. Launch a demo for it."
        raise Invalid("currency_not_offered", detail, "currency")
    by, digest = _actor(operator), hashlib.sha256(body).hexdigest()
    found = operator.players.filter(external_id=account_id).first()
    if not found and (path := _answered(digest)):
        return path  # A replay must not bring back a player who has been erased.
    known = found or grants.enrol(
        accounts.made_up_username(), external_id=account_id, operator=operator.slug, by=by
    )
    with accounts.locked(known.id) as player:
        now = timezone.now()
        accounts.require_good_standing(player, now)
        if table and table.vip_only and not player.vip:
            raise Forbidden("vip_only", "This table is reserved for VIP players.")

        if path := _answered(digest):
            return path
        path = link(player, table, money, session=session, by=by, **links)
        # With no session id, a player's next visit has the same bytes as this one.
        expires_at = None if session else now + tokens.LIFETIMES[Token.Kind.LAUNCH_CODE]
        kept = encryption.encrypt(path)
        Launch(digest=digest, operator=operator, path=kept, expires_at=expires_at).save()
        return path


def _answered(digest: str) -> str | None:
    earlier = Launch.objects.filter(digest=digest).exclude(expires_at__lte=timezone.now()).first()
    return encryption.decrypt(earlier.path) if earlier else None


def demo(operator: Operator, *, game: str, **links: Any) -> str:
    """Each visitor is a new test player, who has play money and no account at the operator."""
    table, _ = on_offer(operator, game, None)
    money = table and play_money_at(table, operator)
    if not (table and money):
        raise Invalid("currency_not_offered", "This table takes no play money here.", "currency")
    by = _actor(operator)
    visitor = grants.enrol(
        accounts.made_up_username(), vip=table.vip_only, operator=operator.slug, test=True, by=by
    )
    grants.refill(visitor.id, money)
    with accounts.locked(visitor.id) as player:
        return link(player, table, money, by=by, **links)


def play_money_at(table: Table, operator: Operator) -> Currency | None:
    taken = [limit.currency for limit in table.tier.limits.all()]
    free = [it for it in taken if it.allowance and operator.offers_currency(it.code)]
    return min(free, key=lambda it: it.code, default=None)


def _actor(operator: Operator) -> str:
    return f"operator:{operator.slug} (launcher)"
