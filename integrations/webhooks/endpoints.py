"""Adding, removing and replaying a webhook, for the API and the admin alike."""

import base64
import secrets
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from casino import database, encryption
from casino.event_log import events
from casino.outbound import addresses
from casino.refusals import Conflict, NotFound
from integrations import feed
from integrations.models import Webhook

MAX_WEBHOOKS = 20  # For each operator.


def add(operator: str, url: str, types: list[str] | None = None, *, by: str) -> tuple[Webhook, str]:
    """Return the new webhook, which gets only later events, and its secret."""
    addresses.require_allowed(url)
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    origin = url[: len(addresses.origin_of(url))]
    feed.number(operator)
    with transaction.atomic():
        database.advisory_lock(f"webhooks of {operator}")
        if Webhook.objects.filter(operator=operator).count() >= MAX_WEBHOOKS:
            detail = f"An operator may have {MAX_WEBHOOKS} webhooks. Delete one first."
            raise Conflict("too_many_webhooks", detail)
        webhook = Webhook.objects.create(
            operator_id=operator,
            url=origin,
            path=encryption.encrypt(url[len(origin) :]),
            types=sorted(set(types)) if types else None,
            secret=encryption.encrypt(secret),
            position=feed.last_position(operator),
        )
        _log("webhook_added", webhook, by=by, after=_described(webhook))
    return webhook, secret


@transaction.atomic
def remove(id: UUID, *, by: str, reason: str = "") -> None:
    webhook = _locked(id)
    _log("webhook_removed", webhook, by=by, reason=reason, before=_described(webhook))
    webhook.delete()


@transaction.atomic
def replay(id: UUID, *, after: int, by: str, reason: str = "") -> None:
    """Send every event after this position again, at once, even if the webhook is retired."""
    webhook = _locked(id)
    before = {"position": webhook.position}
    # Ending the lease keeps a batch that is in flight from undoing this.
    webhook.position, webhook.busy_until = min(after, webhook.position), None
    webhook.retired_at = webhook.rests_until = None
    webhook.save(update_fields=["position", "busy_until", "retired_at", "rests_until"])
    webhook.retries.filter(event__position__gt=after).delete()
    now = {"position": webhook.position}
    _log("webhook_replayed", webhook, by=by, reason=reason, before=before, after=now)


def position_at(operator: str, moment: datetime) -> int:
    earlier = feed.after(operator, 0).filter(created_at__lt=moment)
    return earlier.values_list("position", flat=True).last() or 0


def _locked(id: UUID) -> Webhook:
    if webhook := Webhook.objects.select_for_update().filter(id=id).first():
        return webhook
    raise NotFound("webhook")


def _described(webhook: Webhook) -> dict[str, Any]:
    return {"origin": addresses.origin_of(webhook.url), "types": webhook.types}


def _log(action: str, webhook: Webhook, **details: Any) -> None:
    events.record(action, subject=str(webhook.id), operator=webhook.operator_id, **details)
