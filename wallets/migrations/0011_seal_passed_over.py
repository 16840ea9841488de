"""Overlapping runs of release 1's sealer could raise its floor past an entry that committed late.

Lowering the floor would leave the job to search the whole ledger within its deadline.
"""

from datetime import UTC
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def seal(apps: Any, schema_editor: Any) -> None:
    Sealer, Entry, Seal, DayTotal = (
        apps.get_model("wallets", name) for name in ("Sealer", "Entry", "Seal", "DayTotal")
    )
    sealer = Sealer.objects.select_for_update().get()
    sealed = Exists(Seal.objects.filter(entry=OuterRef("id")))
    missed = Entry.objects.filter(~sealed, id__lte=sealer.floor).select_related("wallet__player")
    for entry in missed.order_by("id"):
        sealer.position += 1
        Seal.objects.create(position=sealer.position, entry=entry, fingerprint=entry.hash[:16])
        total, _ = DayTotal.objects.get_or_create(
            operator_id=entry.wallet.player.operator_id,
            test=entry.wallet.player.test,
            day=entry.created_at.astimezone(UTC).date(),
            currency_id=entry.wallet.currency_id,
            house_account=entry.house_account,
            kind=entry.kind,
            defaults={"amount": 0},
        )
        total.amount += entry.amount
        total.save(update_fields=["amount"])
    sealer.save(update_fields=["position"])


class Migration(migrations.Migration):
    dependencies = [("wallets", "0010_longer_currency_codes")]

    operations = [migrations.RunPython(seal)]
