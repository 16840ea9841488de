import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models

import casino.guards


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Currency",
            fields=[
                ("code", models.CharField(max_length=8, primary_key=True, serialize=False)),
                (
                    "digits",
                    models.PositiveSmallIntegerField(help_text="Digits after the decimal point."),
                ),
                ("play_money", models.BooleanField(default=False)),
                (
                    "allowance",
                    models.BigIntegerField(
                        default=0,
                        help_text="Play money only: what a wallet starts with and is refilled to.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "currencies",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("allowance", 0),
                            models.Q(("allowance__gt", 0), ("play_money", True)),
                            _connector="OR",
                        ),
                        name="only_play_money_is_given_away",
                    ),
                    casino.guards.Guard(
                        name="currency_keeps_its_meaning",
                        on="UPDATE",
                        when="NEW.code IS DISTINCT FROM OLD.code OR NEW.digits IS DISTINCT FROM OLD.digits OR NEW.play_money IS DISTINCT FROM OLD.play_money",
                    ),
                    casino.guards.Guard(
                        name="wallets_currency_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_currency_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_currency_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_currency WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_currency WHERE code = NEW.code)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.BigIntegerField(
                        default=0, help_text="Counts the wallet's entries from 1."
                    ),
                ),
                ("balance", models.BigIntegerField(default=0)),
                (
                    "staked",
                    models.BigIntegerField(default=0, help_text="Ever, less voided stakes."),
                ),
                ("paid", models.BigIntegerField(default=0, help_text="Ever, less voided payouts.")),
                (
                    "deposited",
                    models.BigIntegerField(
                        default=0, help_text="Ever, reversed deposits included."
                    ),
                ),
                ("hash", models.CharField(blank=True, default="", max_length=64)),
                (
                    "in_play",
                    models.BigIntegerField(default=0, help_text="Stakes that are not yet settled."),
                ),
                (
                    "currency",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallets.currency",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wallets",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.BigIntegerField(
                        default=0, help_text="Counts the wallet's entries from 1."
                    ),
                ),
                ("balance", models.BigIntegerField(default=0)),
                (
                    "staked",
                    models.BigIntegerField(default=0, help_text="Ever, less voided stakes."),
                ),
                ("paid", models.BigIntegerField(default=0, help_text="Ever, less voided payouts.")),
                (
                    "deposited",
                    models.BigIntegerField(
                        default=0, help_text="Ever, reversed deposits included."
                    ),
                ),
                ("hash", models.CharField(blank=True, default="", max_length=64)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("grant", "Grant"),
                            ("deposit", "Deposit"),
                            ("withdrawal", "Withdrawal"),
                            ("stake", "Stake"),
                            ("payout", "Payout"),
                            ("adjustment", "Adjustment"),
                            ("reversal", "Reversal"),
                        ],
                        max_length=16,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("house_account", models.CharField(max_length=80)),
                ("round", models.UUIDField(null=True)),
                ("box", models.SmallIntegerField(null=True)),
                ("spot", models.CharField(max_length=16, null=True)),
                ("reference", models.CharField(max_length=128, null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "reverses",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallets.entry",
                    ),
                ),
                (
                    "wallet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="wallets.wallet",
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
            },
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=models.UniqueConstraint(
                fields=("player", "currency"), name="one_wallet_per_currency"
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0), ("in_play__gte", 0)),
                name="wallet_never_negative",
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "in_play",
                        django.db.models.functions.comparison.Cast(
                            "in_play", models.BigIntegerField()
                        ),
                    )
                ),
                name="wallet_in_whole_units",
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=casino.guards.Guard(
                name="wallet_starts_empty",
                on="INSERT",
                when="NEW.number <> 0 OR NEW.balance <> 0 OR NEW.in_play <> 0",
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=casino.guards.Guard(
                name="wallet_keeps_its_owner",
                on="UPDATE",
                when="NEW.id IS DISTINCT FROM OLD.id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=casino.guards.Guard(
                name="wallet_matches_its_last_entry",
                on="UPDATE",
                when="NEW.number < OLD.number OR NOT EXISTS ( SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.id AND number = NEW.number AND balance = NEW.balance AND staked = NEW.staked AND paid = NEW.paid AND deposited = NEW.deposited AND hash = NEW.hash)",
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=casino.guards.Guard(
                name="wallets_wallet_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=casino.guards.Guard(
                name="wallets_wallet_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=casino.guards.Guard(
                name="wallets_wallet_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM wallets_wallet WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_wallet WHERE player_id = NEW.player_id AND currency_id = NEW.currency_id)",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["round"], name="entry_by_round"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("reference__isnull", False)),
                fields=["reference"],
                name="entry_by_reference",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("wallet", "number"), name="chain_never_forks"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["stake", "payout"])),
                fields=("round", "box", "spot", "kind"),
                name="bet_staked_and_paid_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["deposit", "withdrawal"])),
                fields=("reference",),
                name="payment_made_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reverses__isnull", False)),
                fields=("reverses",),
                name="entry_reversed_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="entry_never_overdraws"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "amount",
                        django.db.models.functions.comparison.Cast(
                            "amount", models.BigIntegerField()
                        ),
                    ),
                    (
                        "balance",
                        django.db.models.functions.comparison.Cast(
                            "balance", models.BigIntegerField()
                        ),
                    ),
                    (
                        "deposited",
                        django.db.models.functions.comparison.Cast(
                            "deposited", models.BigIntegerField()
                        ),
                    ),
                    (
                        "paid",
                        django.db.models.functions.comparison.Cast(
                            "paid", models.BigIntegerField()
                        ),
                    ),
                    (
                        "staked",
                        django.db.models.functions.comparison.Cast(
                            "staked", models.BigIntegerField()
                        ),
                    ),
                ),
                name="entry_in_whole_units",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("amount__gt", 0), ("kind__in", ["grant", "deposit", "payout"])),
                    models.Q(("amount__lt", 0), ("kind__in", ["withdrawal", "stake"])),
                    models.Q(
                        models.Q(("amount", 0), _negated=True),
                        ("kind__in", ["adjustment", "reversal"]),
                    ),
                    _connector="OR",
                ),
                name="entry_sign_fits_its_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind__in", ["grant", "adjustment"]), ("reverses", None)),
                    models.Q(
                        ("kind__in", ["deposit", "withdrawal"]),
                        ("reference__isnull", False),
                        ("reverses", None),
                    ),
                    models.Q(
                        models.Q(("round", None), _negated=True),
                        models.Q(("box", None), _negated=True),
                        models.Q(("spot", None), _negated=True),
                        ("kind__in", ["stake", "payout"]),
                        ("reverses", None),
                    ),
                    models.Q(("kind", "reversal"), ("reverses__isnull", False)),
                    _connector="OR",
                ),
                name="entry_names_its_cause",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="entry_follows_the_one_before",
                on="INSERT",
                when="NEW.balance - NEW.amount IS DISTINCT FROM ( CASE WHEN NEW.number = 1 THEN 0 ELSE ( SELECT balance FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number - 1 ) END)",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="reversal_mirrors_its_entry",
                on="INSERT",
                when="NEW.reverses_id IS NOT NULL AND NOT EXISTS ( SELECT 1 FROM wallets_entry WHERE id = NEW.reverses_id AND amount = -NEW.amount AND wallet_id = NEW.wallet_id AND house_account = NEW.house_account)",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(name="entry_never_changes", on="UPDATE", when="TRUE"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="wallets_entry_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="wallets_entry_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="wallets_entry_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM wallets_entry WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number) OR EXISTS (SELECT 1 FROM wallets_entry WHERE round = NEW.round AND box = NEW.box AND spot = NEW.spot AND kind = NEW.kind AND kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reference = NEW.reference AND NEW.kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reverses_id = NEW.reverses_id)",
            ),
        ),
    ]
