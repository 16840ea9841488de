import django.db.models.deletion
from django.db import migrations, models

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_operators"),
        ("wallets", "0004_log"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cancellation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reference", models.CharField(max_length=128)),
                ("created_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="payment_made_once",
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="wallets_entry_never_replaced",
        ),
        migrations.AddField(
            model_name="entry",
            name="reference_owner",
            field=models.CharField(db_default="house", editable=False, max_length=40, null=True),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["deposit", "withdrawal", "adjustment"])),
                fields=("reference", "reference_owner"),
                name="payment_made_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="payment_names_its_operator",
                on="INSERT",
                when="NEW.reference IS NOT NULL AND NOT EXISTS ( SELECT 1 FROM wallets_wallet w JOIN players_player p ON p.id = w.player_id WHERE w.id = NEW.wallet_id AND p.operator_id = NEW.reference_owner)",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="wallets_entry_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM wallets_entry WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number) OR EXISTS (SELECT 1 FROM wallets_entry WHERE round = NEW.round AND box = NEW.box AND spot = NEW.spot AND kind = NEW.kind AND kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reference = NEW.reference AND reference_owner = NEW.reference_owner AND NEW.kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reverses_id = NEW.reverses_id)",
            ),
        ),
        migrations.AddField(
            model_name="cancellation",
            name="operator",
            field=models.ForeignKey(
                db_constraint=False,
                db_default="house",
                db_index=False,
                default="house",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
            ),
        ),
        migrations.AddConstraint(
            model_name="cancellation",
            constraint=models.UniqueConstraint(
                fields=("reference", "operator"), name="cancelled_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="cancellation",
            constraint=casino.guards.Guard(
                name="cancellation_never_changes", on="UPDATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="cancellation",
            constraint=casino.guards.Guard(
                name="wallets_cancellation_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="cancellation",
            constraint=casino.guards.Guard(
                name="wallets_cancellation_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="cancellation",
            constraint=casino.guards.Guard(
                name="wallets_cancellation_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM wallets_cancellation WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_cancellation WHERE reference = NEW.reference AND operator_id = NEW.operator_id)",
            ),
        ),
    ]
