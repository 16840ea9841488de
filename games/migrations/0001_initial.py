import datetime

import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.db import migrations, models

import casino.guards
import casino.ids
import games.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        ("wallets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        blank=True,
                        choices=games.models.tables.game_names,
                        help_text="Empty for all games.",
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("reason", models.CharField(max_length=200)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NextSeed",
            fields=[
                ("key_id", models.CharField(max_length=16)),
                ("salt", models.CharField(max_length=64)),
                ("commitment", models.CharField(max_length=64)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                (
                    "dealt",
                    models.BigIntegerField(default=0, help_text="How many rounds came before it."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                (
                    "stakes_class",
                    models.CharField(
                        choices=[("white", "White"), ("vip", "VIP")],
                        max_length=8,
                        verbose_name="class",
                    ),
                ),
            ],
            options={
                "verbose_name": "limit tier",
            },
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("game", models.CharField(choices=games.models.tables.game_names, max_length=32)),
                ("rules", models.JSONField()),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
            options={
                "constraints": [
                    casino.guards.Guard(name="rule_set_never_changes", on="UPDATE", when="TRUE"),
                    casino.guards.Guard(
                        name="games_ruleset_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="games_ruleset_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="games_ruleset_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM games_ruleset WHERE rowid = NEW.rowid)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=64, unique=True)),
                (
                    "open",
                    models.BooleanField(default=True, help_text="Closing lets open rounds finish."),
                ),
                ("vip_only", models.BooleanField(default=False, verbose_name="VIP only")),
                (
                    "min_deal_interval",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The least time between a player's deals, in seconds."
                    ),
                ),
                (
                    "time_limit",
                    models.DurationField(
                        default=datetime.timedelta(days=1),
                        help_text="How long a round may stay open.",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="games.ruleset",
                    ),
                ),
                (
                    "tier",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="games.tier",
                    ),
                ),
            ],
            options={
                "constraints": [
                    casino.guards.Guard(
                        name="table_keeps_its_name",
                        on="UPDATE",
                        when="NEW.id IS DISTINCT FROM OLD.id OR NEW.slug IS DISTINCT FROM OLD.slug",
                    ),
                    casino.guards.Guard(
                        name="table_keeps_its_game",
                        on="UPDATE",
                        when="(SELECT game FROM games_ruleset WHERE id = NEW.rule_set_id) <> (SELECT game FROM games_ruleset WHERE id = OLD.rule_set_id)",
                    ),
                    casino.guards.Guard(name="games_table_never_deleted", on="DELETE", when="TRUE"),
                    casino.guards.Guard(
                        name="games_table_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="games_table_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM games_table WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM games_table WHERE slug = NEW.slug)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("key_id", models.CharField(max_length=16)),
                ("salt", models.CharField(max_length=64)),
                ("commitment", models.CharField(max_length=64)),
                (
                    "id",
                    models.UUIDField(default=casino.ids.uuid7, primary_key=True, serialize=False),
                ),
                ("client_seed", models.CharField(blank=True, max_length=64)),
                ("server_seed", models.CharField(max_length=64, null=True)),
                ("state", models.JSONField(help_text="The cards that have been shown.")),
                (
                    "choices",
                    models.JSONField(default=list, help_text="What the player may do next."),
                ),
                (
                    "to_come",
                    models.BigIntegerField(
                        default=0, help_text="The most that those choices can stake."
                    ),
                ),
                (
                    "decisions",
                    models.JSONField(default=list, help_text="Each with its time and who made it."),
                ),
                ("idempotency_key", models.CharField(max_length=128, null=True)),
                ("request_hash", models.CharField(max_length=64, null=True)),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "currency",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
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
                        related_name="rounds",
                        to="players.player",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.ruleset",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "id"], name="round_by_player"),
                    models.Index(
                        fields=["player", "table", "id"], name="round_by_player_and_table"
                    ),
                    models.Index(fields=["created_at"], name="round_by_time"),
                    models.Index(
                        condition=models.Q(("ended_at", None)),
                        fields=["expires_at"],
                        name="round_by_expiry",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("commitment",), name="seed_used_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("idempotency_key__isnull", False)),
                        fields=("player", "idempotency_key"),
                        name="key_used_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)),
                        fields=("player", "table"),
                        name="one_open_round_per_table",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("ended_at", None), ("server_seed", None)),
                            models.Q(("ended_at__isnull", False), ("server_seed__isnull", False)),
                            _connector="OR",
                        ),
                        name="seed_stored_when_round_ends",
                    ),
                    casino.guards.Guard(
                        name="round_names_real_rows",
                        on="INSERT",
                        when="NOT EXISTS (SELECT 1 FROM games_table WHERE id = NEW.table_id) OR NOT EXISTS (SELECT 1 FROM games_ruleset WHERE id = NEW.rule_set_id) OR NOT EXISTS (SELECT 1 FROM wallets_currency WHERE code = NEW.currency_id)",
                    ),
                    casino.guards.Guard(
                        name="ended_round_never_changes",
                        on="UPDATE",
                        when="OLD.ended_at IS NOT NULL",
                    ),
                    casino.guards.Guard(
                        name="round_keeps_its_deal",
                        on="UPDATE",
                        when="NEW.id IS DISTINCT FROM OLD.id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.table_id IS DISTINCT FROM OLD.table_id OR NEW.rule_set_id IS DISTINCT FROM OLD.rule_set_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.key_id IS DISTINCT FROM OLD.key_id OR NEW.salt IS DISTINCT FROM OLD.salt OR NEW.commitment IS DISTINCT FROM OLD.commitment OR NEW.client_seed IS DISTINCT FROM OLD.client_seed OR NEW.idempotency_key IS DISTINCT FROM OLD.idempotency_key OR NEW.request_hash IS DISTINCT FROM OLD.request_hash",
                    ),
                    casino.guards.Guard(name="games_round_never_deleted", on="DELETE", when="TRUE"),
                    casino.guards.Guard(
                        name="games_round_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="games_round_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM games_round WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM games_round WHERE id = NEW.id) OR EXISTS (SELECT 1 FROM games_round WHERE commitment = NEW.commitment) OR EXISTS (SELECT 1 FROM games_round WHERE player_id = NEW.player_id AND idempotency_key = NEW.idempotency_key) OR EXISTS (SELECT 1 FROM games_round WHERE player_id = NEW.player_id AND table_id = NEW.table_id AND ended_at IS NULL AND NEW.ended_at IS NULL)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="TierLimit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minimum", models.BigIntegerField()),
                ("maximum", models.BigIntegerField()),
                (
                    "currency",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallets.currency",
                    ),
                ),
                (
                    "tier",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="limits",
                        to="games.tier",
                    ),
                ),
            ],
            options={
                "ordering": ("tier_id", "currency_id"),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tier", "currency"), name="one_limit_per_currency"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("minimum__gt", 0), ("minimum__lte", models.F("maximum"))
                        ),
                        name="limits_in_order",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Void",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="games.round",
                    ),
                ),
                ("reason", models.TextField()),
                ("actor", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "constraints": [
                    casino.guards.Guard(name="void_never_changes", on="UPDATE", when="TRUE"),
                    casino.guards.Guard(name="games_void_never_deleted", on="DELETE", when="TRUE"),
                    casino.guards.Guard(
                        name="games_void_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="games_void_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM games_void WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM games_void WHERE round_id = NEW.round_id)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Bet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("box", models.SmallIntegerField()),
                ("spot", models.CharField(max_length=16)),
                ("stake", models.BigIntegerField()),
                (
                    "result",
                    models.CharField(
                        choices=[("win", "Win"), ("lose", "Lose"), ("push", "Push")],
                        max_length=8,
                        null=True,
                    ),
                ),
                ("payout", models.BigIntegerField(help_text="All that came back.", null=True)),
                (
                    "bonus",
                    models.BigIntegerField(
                        help_text="The part of the payout that is bonus.", null=True
                    ),
                ),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bets",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("round", "box", "spot"), name="one_bet_per_spot"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                (
                                    "bonus",
                                    django.db.models.functions.comparison.Cast(
                                        "bonus", models.BigIntegerField()
                                    ),
                                ),
                                (
                                    "payout",
                                    django.db.models.functions.comparison.Cast(
                                        "payout", models.BigIntegerField()
                                    ),
                                ),
                                (
                                    "stake",
                                    django.db.models.functions.comparison.Cast(
                                        "stake", models.BigIntegerField()
                                    ),
                                ),
                            ),
                            ("payout__gte", 0),
                            ("stake__gt", 0),
                        ),
                        name="bet_in_whole_units",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("bonus", None),
                                ("payout", None),
                                ("result", None),
                                ("settled_at", None),
                            ),
                            models.Q(
                                models.Q(("result", None), _negated=True),
                                models.Q(("payout", None), _negated=True),
                                models.Q(("bonus", None), _negated=True),
                                models.Q(("settled_at", None), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="bet_settled_whole",
                    ),
                    casino.guards.Guard(
                        name="ended_round_takes_no_bet",
                        on="INSERT",
                        when="EXISTS ( SELECT 1 FROM games_round WHERE id = NEW.round_id AND ended_at IS NOT NULL)",
                    ),
                    casino.guards.Guard(
                        name="settled_bet_never_changes",
                        on="UPDATE",
                        when="OLD.result IS NOT NULL OR EXISTS ( SELECT 1 FROM games_round WHERE id = OLD.round_id AND ended_at IS NOT NULL)",
                    ),
                    casino.guards.Guard(
                        name="bet_keeps_its_stake",
                        on="UPDATE",
                        when="NEW.id IS DISTINCT FROM OLD.id OR NEW.round_id IS DISTINCT FROM OLD.round_id OR NEW.box IS DISTINCT FROM OLD.box OR NEW.spot IS DISTINCT FROM OLD.spot OR NEW.stake IS DISTINCT FROM OLD.stake",
                    ),
                    casino.guards.Guard(name="games_bet_never_deleted", on="DELETE", when="TRUE"),
                    casino.guards.Guard(
                        name="games_bet_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="games_bet_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM games_bet WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM games_bet WHERE round_id = NEW.round_id AND box = NEW.box AND spot = NEW.spot)",
                    ),
                ],
            },
        ),
    ]
