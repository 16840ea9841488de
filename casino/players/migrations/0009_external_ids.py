import hashlib
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import migrations, models

import casino.guards
import casino.players.external_ids


def require_seed_keys(apps: Any, schema_editor: Any) -> None:
    """Later migrations key and encrypt these rows. Under the wrong keys they would be lost.

    This comes before all of them, so that a refusal leaves the database as the last release had it.
    """
    hashes = apps.get_model("players", "Player").objects.exclude(erased_at=None)
    others = (apps.get_model(it).objects for it in ("operators.Webhook", "seamless.Launch"))
    if not any(rows.exists() for rows in (hashes, *others)):
        return
    held = [
        hashlib.sha256(f"seed key id:{key}".encode()).hexdigest()[:16] for key in settings.SEED_KEYS
    ]
    if lacking := apps.get_model("games", "NextSeed").objects.exclude(key_id__in=held).first():
        raise CommandError(
            f"This step needs seed key {lacking.key_id}, which the database uses. Run migrate "
            "again with the service's CASINO_SEED_KEYS, or its data folder. Nothing has been lost."
        )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("operators", "0002_managers_replay"),
        ("players", "0008_branding"),
        ("seamless", "0002_managers_settle"),
    ]

    operations = [
        migrations.RunPython(require_seed_keys, migrations.RunPython.noop),
        migrations.CreateModel(
            name="ErasureKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encrypted", models.TextField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="external_id_used_once",
        ),
        migrations.AddField(
            model_name="player",
            name="external_key",
            field=casino.players.external_ids.KeyField(
                blank=True, editable=False, max_length=255, null=True
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="twin",
            field=models.SmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="external_id",
            field=models.CharField(blank=True, max_length=255, null=True),
        ),
        migrations.AlterField(
            model_name="token",
            name="session",
            field=models.CharField(
                help_text="For a seamless operator: its name for this visit.",
                max_length=255,
                null=True,
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("external_key", "operator", "twin"), name="external_id_used_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurekey",
            constraint=casino.guards.Guard(
                name="erasure_key_never_changes", on="UPDATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurekey",
            constraint=casino.guards.Guard(
                name="players_erasurekey_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurekey",
            constraint=casino.guards.Guard(
                name="players_erasurekey_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurekey",
            constraint=casino.guards.Guard(
                name="players_erasurekey_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM players_erasurekey WHERE rowid = NEW.rowid)",
            ),
        ),
    ]
