"""Fills in `external_key`, carries exclusions between spellings of a GUID, and keys the hashes."""

import secrets
from typing import Any

from django.db import migrations
from django.db.models import Case, Count, F, When
from django.db.models.functions import Lower
from django.utils import timezone

from casino import encryption
from casino.players import erased
from casino.players.external_ids import GUID


def fill_in_keys(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.exclude(external_id=None)
    key = Case(
        When(external_id__regex=GUID.pattern, then=Lower("external_id")), default=F("external_id")
    )
    groups = players.values("operator", key=key).annotate(count=Count("id")).filter(count__gt=1)
    shared = players.annotate(key=key).filter(key__in=groups.values("key"))
    twins: dict[tuple[str, str], list[Any]] = {}
    for player in shared.order_by("id"):
        twins.setdefault((player.operator_id, player.key), []).append(player)
    for group in twins.values():
        for number, player in enumerate(group):
            players.filter(pk=player.pk).update(twin=number)
            exclude(apps, player, [it.excluded_until for it in group])
    # An imported player had a hash from the start. An erasure writes one for anybody.
    players.update(external_key=key, external_id_hash=None)


def bind_other_spellings(apps: Any, schema_editor: Any) -> None:
    """An erased player's exclusion did not reach a new player whose GUID was in another case."""
    players = apps.get_model("players", "Player").objects
    ends: dict[str, Any] = {}
    excluded = players.filter(external_id_hash__isnull=False, excluded_until__gt=timezone.now())
    for digest, until in excluded.values_list("external_id_hash", "excluded_until"):
        ends[digest] = max(until, ends.get(digest, until))
    if ends:
        for player in players.filter(external_id__regex=GUID.pattern).iterator():
            spellings = erased.spellings(player.external_id)
            digests = (erased.digest(player.operator_id, it) for it in spellings)
            exclude(apps, player, map(ends.get, digests))


def exclude(apps: Any, player: Any, ends: Any) -> None:
    now, before = timezone.now(), player.excluded_until
    until = max(filter(None, ends), default=now)
    if until > max(now, before or now):
        player.excluded_until = until
        player.save(update_fields=["excluded_until"])
        apps.get_model("players", "Event").objects.create(
            created_at=now,
            action="exclusion",
            actor="system",
            operator_id=player.operator_id,
            player=player,
            reason="The same GUID is excluded.",
            before={"until": before},
            after={"until": until},
        )


def key_hashes(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    marked = list(players.exclude(external_id_hash=None).only("external_id_hash"))
    if not marked:
        return  # So a new database can be migrated without the service's keys.
    key = secrets.token_hex(32)
    apps.get_model("players", "ErasureKey").objects.create(pk=1, encrypted=encryption.encrypt(key))
    for player in marked:
        player.external_id_hash = erased.keyed(key, player.external_id_hash)
    players.bulk_update(marked, ["external_id_hash"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("players", "0009_external_ids")]

    operations = [
        migrations.RunPython(fill_in_keys),
        migrations.RunPython(bind_other_spellings),
        migrations.RunPython(key_hashes),
    ]
