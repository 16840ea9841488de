"""Seals the event log: gives each committed event a position and a hash, and signs the last hash.

Positions count from 1 with no gaps. An event has none until it is sealed, so one that commits late
is simply found by a later run, and a reader who follows positions misses nothing.

Each hash covers the one before and the whole event. But the reason and the address may name a
person, so they are covered only through `text_hash`, which is taken of them and a random salt. An
erasure removes the text and its salt. The seal still holds, and no guess can be tested on it.

Never change what is hashed or signed: stored events and kept checkpoints depend on it.
"""

import hashlib
import secrets
from datetime import UTC
from typing import Any

from django.db import transaction
from django.utils import timezone

from casino import database, signing
from casino.database import bulk, plain_sql
from casino.event_log.models import Event, EventCheckpoint

PURPOSE = "casino event checkpoint 1"
BATCH = 1000
UPDATE = bulk.update(Event, "position salt text_hash hash", where="id")


def seal_batch(*, ledger_checkpoint: int) -> int:
    """Seal up to BATCH events, sign a checkpoint over them, and return how many were sealed."""
    unsealed = Event.objects.filter(position=None).order_by("position", "id")
    if not unsealed.exists():
        return 0
    with transaction.atomic():
        database.advisory_lock("events")
        # An event that an erasure has locked is left for a later run.
        batch = list(unsealed.select_for_update(no_key=True, skip_locked=True)[:BATCH])
        if not batch:
            return 0
        last = EventCheckpoint.objects.order_by("number").last() or EventCheckpoint(0, 0, "")
        previous = last.events_hash
        for position, event in enumerate(batch, start=last.position + 1):
            event.position, event.salt = position, secrets.token_hex(16)
            event.text_hash = text_hash_of(event)
            event.hash = previous = hash_of(event, previous)
        plain_sql.write_bulk(UPDATE, [vars(it) for it in batch])

        checkpoint = EventCheckpoint(
            number=last.number + 1,
            position=last.position + len(batch),
            events_hash=previous,
            ledger_checkpoint=ledger_checkpoint,
            created_at=timezone.now(),
        )
        checkpoint.signature = signing.sign(PURPOSE, signed_part(checkpoint))
        checkpoint.save(force_insert=True)
    return len(batch)


def text_hash_of(event: Event) -> str:
    return _hash([event.salt, event.reason, event.address])


def hash_of(event: Event, previous: str) -> str:
    time = event.created_at.astimezone(UTC).isoformat(timespec="microseconds")
    who = [event.actor, event.player_id and str(event.player_id)]
    what = [event.action, "" if event.address else event.subject, event.before, event.after]
    return _hash([previous, event.position, event.id, time, *who, *what, event.text_hash])


def signed_part(checkpoint: EventCheckpoint) -> dict[str, Any]:
    return {
        "number": checkpoint.number,
        "position": checkpoint.position,
        "events_hash": checkpoint.events_hash,
        "ledger_checkpoint": checkpoint.ledger_checkpoint,
        "created_at": f"{checkpoint.created_at.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}",
    }


def _hash(items: list[Any]) -> str:
    return hashlib.sha256(signing.canonical(items)).hexdigest()
