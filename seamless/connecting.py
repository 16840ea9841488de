"""Gives a seamless operator its wallet's URL, and the secret that both sides sign with."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from casino import encryption
from casino.event_log import events
from casino.operators.models import Operator
from casino.outbound import addresses
from casino.refusals import Conflict, Invalid
from seamless.models import OperatorWallet

MAX_URL_LENGTH = 2000


def clean_url(url: str) -> str:
    """The URL to which a route such as /betwin is added. This asks DNS, so hold no lock."""
    url = url.strip().rstrip("/")
    if len(url) > MAX_URL_LENGTH or not url.isprintable() or set(url) & set("?#"):
        detail = "Send a URL such as https://example.com/wallet, with no ? or # in it."
        raise Invalid("url_not_allowed", detail, "url")
    addresses.require_allowed(url)
    return url


def connect(operator: Operator, url: str, *, by: str) -> str:
    """Call it in the transaction that makes the operator, with a clean URL. Return the secret."""
    secret = secrets.token_hex(32)
    OperatorWallet.objects.create(operator=operator, url=url, secret=encryption.encrypt(secret))
    _log("wallet_connected", operator, by=by, after={"origin": addresses.origin_of(url)})
    return secret


def change_url(operator: Operator, url: str, *, by: str) -> None:
    """What is owed is sent to the new URL, so it must be the same wallet's."""
    url = clean_url(url)
    with transaction.atomic():
        wallet = _locked(operator)
        before, after = ({"origin": addresses.origin_of(it)} for it in (wallet.url, url))
        wallet.url = url
        wallet.save(update_fields=["url"])
        _log("wallet_connected", operator, by=by, before=before, after=after)


@transaction.atomic
def rotate_secret(operator: Operator, overlap: timedelta, *, by: str) -> str:
    """Return a new secret. The old one stays valid, for both sides, until the overlap ends."""
    wallet, secret = _locked(operator), secrets.token_hex(32)
    if overlap and wallet.overlaps():
        detail = (
            f"The last rotation's overlap lasts until {wallet.old_secret_until:%Y-%m-%d %H:%M} UTC,"
            " and another would end it. Wait, or give --overlap 0 to end both older secrets now."
        )
        raise Conflict("action_not_allowed", detail)
    wallet.old_secret, wallet.secret = wallet.secret, encryption.encrypt(secret)
    wallet.old_secret_until = timezone.now() + overlap if overlap else None
    wallet.save()
    _log("wallet_secret_rotated", operator, by=by, after={"until": wallet.old_secret_until})
    return secret


def _locked(operator: Operator) -> OperatorWallet:
    if wallet := OperatorWallet.objects.select_for_update().filter(operator=operator).first():
        return wallet
    detail = f"{operator} has no wallet of its own. An operator gets one only when it is added."
    raise Invalid("does_not_exist", detail, "operator")


def _log(action: str, operator: Operator, **details: Any) -> None:
    events.record(action, subject=operator.slug, operator=operator.slug, **details)
