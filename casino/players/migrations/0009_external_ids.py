from django.db import migrations, models

import casino.guards
import casino.players.external_ids


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_branding"),
    ]

    operations = [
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
