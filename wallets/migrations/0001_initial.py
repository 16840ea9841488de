import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models

import casino.guards
import wallets.models.seals


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sealer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "epoch",
                    models.CharField(
                        default=wallets.models.seals.new_epoch,
                        help_text="Changes at a restore.",
                        max_length=8,
                    ),
                ),
                ("position", models.BigIntegerField(default=0, help_text="The last one given.")),
                ("highest", models.BigIntegerField(default=0, help_text="The highest id sealed.")),
                (
                    "floor",
                    models.BigIntegerField(
                        default=0, help_text="No unsealed entry has an id this low."
                    ),
                ),
                ("next_floor", models.BigIntegerField(default=0)),
                (
                    "next_floor_after",
                    models.BigIntegerField(
                        default=0,
                        help_text="It holds once all transactions numbered below this have ended.",
                    ),
                ),
            ],
            options={
                "constraints": [
                    casino.guards.Guard(
                        name="wallets_sealer_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_sealer_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_sealer_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_sealer WHERE rowid = NEW.rowid)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("position", models.BigIntegerField()),
                (
                    "ledger_hash",
                    models.CharField(help_text="Of every entry up to the position.", max_length=64),
                ),
                (
                    "house_balances",
                    models.JSONField(help_text="In minor units, by currency and account."),
                ),
                (
                    "previous",
                    models.CharField(blank=True, help_text="The last one's hash.", max_length=64),
                ),
                ("created_at", models.DateTimeField()),
                ("signature", models.JSONField()),
            ],
            options={
                "constraints": [
                    casino.guards.Guard(name="checkpoint_never_changes", on="UPDATE", when="TRUE"),
                    casino.guards.Guard(
                        name="wallets_checkpoint_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_checkpoint_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_checkpoint_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_checkpoint WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_checkpoint WHERE number = NEW.number)",
                    ),
                ],
            },
        ),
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
                (
                    "large_win",
                    models.BigIntegerField(
                        blank=True,
                        help_text="A round that pays this much or more is logged as an event.",
                        null=True,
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
                    models.BigIntegerField(default=0, help_text="Ever, voided stakes included."),
                ),
                (
                    "paid",
                    models.BigIntegerField(
                        default=0, help_text="Ever, less payouts that a void took back."
                    ),
                ),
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
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "currency"), name="one_wallet_per_currency"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0), ("in_play__gte", 0)),
                        name="wallet_never_negative",
                    ),
                    models.CheckConstraint(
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
                    casino.guards.Guard(
                        name="wallet_starts_empty",
                        on="INSERT",
                        when="NEW.number <> 0 OR NEW.balance <> 0 OR NEW.in_play <> 0",
                    ),
                    casino.guards.Guard(
                        name="wallet_keeps_its_owner",
                        on="UPDATE",
                        when="NEW.id IS DISTINCT FROM OLD.id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id",
                    ),
                    casino.guards.Guard(
                        name="wallet_matches_its_last_entry",
                        on="UPDATE",
                        when="NEW.number < OLD.number OR NOT EXISTS ( SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.id AND number = NEW.number AND balance = NEW.balance AND staked = NEW.staked AND paid = NEW.paid AND deposited = NEW.deposited AND hash = NEW.hash)",
                    ),
                    casino.guards.Guard(
                        name="wallets_wallet_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_wallet_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_wallet_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_wallet WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_wallet WHERE player_id = NEW.player_id AND currency_id = NEW.currency_id)",
                    ),
                ],
            },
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
                    models.BigIntegerField(default=0, help_text="Ever, voided stakes included."),
                ),
                (
                    "paid",
                    models.BigIntegerField(
                        default=0, help_text="Ever, less payouts that a void took back."
                    ),
                ),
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
                (
                    "terms",
                    models.CharField(
                        help_text="On a stake: the hash of its round's seeds and rules.",
                        max_length=64,
                        null=True,
                    ),
                ),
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
                "indexes": [
                    models.Index(fields=["round"], name="entry_by_round"),
                    models.Index(fields=["created_at"], name="entry_by_time"),
                    models.Index(
                        fields=["wallet", "created_at", "number"], name="entry_by_wallet_and_time"
                    ),
                    models.Index(
                        condition=models.Q(("reference__isnull", False)),
                        fields=["reference"],
                        name="entry_by_reference",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("wallet", "number"), name="chain_never_forks"),
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["stake", "payout"])),
                        fields=("round", "box", "spot", "kind"),
                        name="bet_staked_and_paid_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["deposit", "withdrawal", "adjustment"])),
                        fields=("reference",),
                        name="payment_made_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("reverses__isnull", False)),
                        fields=("reverses",),
                        name="entry_reversed_once",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0)), name="entry_never_overdraws"
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("amount__gt", 0), ("kind__in", ["grant", "deposit", "payout"])
                            ),
                            models.Q(("amount__lt", 0), ("kind__in", ["withdrawal", "stake"])),
                            models.Q(
                                models.Q(("amount", 0), _negated=True),
                                ("kind__in", ["adjustment", "reversal"]),
                            ),
                            _connector="OR",
                        ),
                        name="entry_sign_fits_its_kind",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "grant"), ("reverses", None)),
                            models.Q(
                                ("kind__in", ["deposit", "withdrawal", "adjustment"]),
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
                    casino.guards.Guard(
                        name="entry_follows_the_one_before",
                        on="INSERT",
                        when="NEW.balance - NEW.amount IS DISTINCT FROM ( CASE WHEN NEW.number = 1 THEN 0 ELSE ( SELECT balance FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number - 1 ) END)",
                    ),
                    casino.guards.Guard(
                        name="reversal_mirrors_its_entry",
                        on="INSERT",
                        when="NEW.reverses_id IS NOT NULL AND NOT EXISTS ( SELECT 1 FROM wallets_entry WHERE id = NEW.reverses_id AND amount = -NEW.amount AND wallet_id = NEW.wallet_id AND house_account = NEW.house_account)",
                    ),
                    casino.guards.Guard(name="entry_never_changes", on="UPDATE", when="TRUE"),
                    casino.guards.Guard(
                        name="wallets_entry_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_entry_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_entry_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_entry WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number) OR EXISTS (SELECT 1 FROM wallets_entry WHERE round = NEW.round AND box = NEW.box AND spot = NEW.spot AND kind = NEW.kind AND kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reference = NEW.reference AND NEW.kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reverses_id = NEW.reverses_id)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DayTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("house_account", models.CharField(max_length=80)),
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
                (
                    "amount",
                    models.JSONField(help_text="A whole number, which may outgrow 64 bits."),
                ),
                (
                    "currency",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallets.currency",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("day", "currency", "house_account", "kind"), name="one_total_a_day"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Limit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("deposit", "Deposit"), ("wager", "Wager"), ("loss", "Loss")],
                        max_length=8,
                    ),
                ),
                (
                    "period",
                    models.CharField(
                        choices=[("day", "Day"), ("week", "Week"), ("month", "Month")], max_length=8
                    ),
                ),
                (
                    "set_by",
                    models.CharField(
                        choices=[("player", "Player"), ("house", "House")], max_length=8
                    ),
                ),
                ("amount", models.BigIntegerField()),
                (
                    "pending_amount",
                    models.BigIntegerField(help_text="Empty to lift the limit.", null=True),
                ),
                (
                    "pending_at",
                    models.DateTimeField(help_text="When a loosening takes effect.", null=True),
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="limits",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "player limit",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "currency", "kind", "period", "set_by"),
                        name="one_limit_of_each_sort",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                ("position", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "fingerprint",
                    models.CharField(help_text="How the entry's hash began.", max_length=16),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="wallets.entry",
                    ),
                ),
            ],
            options={
                "constraints": [
                    casino.guards.Guard(name="seal_never_changes", on="UPDATE", when="TRUE"),
                    casino.guards.Guard(
                        name="wallets_seal_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_seal_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_seal_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_seal WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_seal WHERE position = NEW.position) OR EXISTS (SELECT 1 FROM wallets_seal WHERE entry_id = NEW.entry_id)",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("position__gt", 0)), name="positions_count_from_one"
                    ),
                ],
            },
        ),
    ]
