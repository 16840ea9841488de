from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import casino.encoding
import casino.guards
import casino.players.models.operators


def add_house(apps: Any, schema_editor: Any) -> None:
    apps.get_model("players", "Operator").objects.create(slug="house", name="House")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_event_seals"),
    ]

    operations = [
        migrations.CreateModel(
            name="Operator",
            fields=[
                ("slug", models.SlugField(max_length=40, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "frame_origins",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="The sites that may show its tables in a frame.",
                    ),
                ),
                (
                    "tables",
                    models.JSONField(
                        blank=True, help_text="Their slugs, or empty for all.", null=True
                    ),
                ),
                (
                    "currencies",
                    models.JSONField(
                        blank=True, help_text="Their codes, or empty for all.", null=True
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
            options={
                "ordering": ("slug",),
            },
        ),
        migrations.CreateModel(
            name="OperatorEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.BigIntegerField(
                        help_text="In its operator's feed, from 1. It is given after the commit.",
                        null=True,
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("round.ended", "Round Ended"),
                            ("round.voided", "Round Voided"),
                            ("round.large_win", "Round Large Win"),
                            ("payment.made", "Payment Made"),
                            ("payment.reversed", "Payment Reversed"),
                            ("player.changed", "Player Changed"),
                            ("player.excluded", "Player Excluded"),
                            ("player.limit_changed", "Player Limit Changed"),
                            ("player.erased", "Player Erased"),
                        ],
                        max_length=32,
                    ),
                ),
                ("data", models.JSONField()),
                ("created_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
        migrations.RemoveConstraint(
            model_name="event",
            name="event_never_changes",
        ),
        migrations.AddField(
            model_name="operatorkey",
            name="last_used_at",
            field=models.DateTimeField(
                blank=True,
                editable=False,
                help_text="To within a minute.",
                null=True,
                verbose_name="last used",
            ),
        ),
        migrations.AddField(
            model_name="operatorkey",
            name="scopes",
            field=models.JSONField(default=casino.players.models.operators.default_scopes),
        ),
        migrations.AddField(
            model_name="player",
            name="erased_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="external_id_hash",
            field=models.CharField(blank=True, editable=False, max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="test",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, help_text="Left out of revenue."
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="launch",
            field=models.JSONField(
                encoder=casino.encoding.UnescapedJSON,
                help_text="Where a launch code opens, and its way back.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="external_id",
            field=models.CharField(blank=True, max_length=128, null=True),
        ),
        migrations.AlterField(
            model_name="player",
            name="username_key",
            field=models.TextField(db_index=True, editable=False),
        ),
        migrations.AddConstraint(
            model_name="operator",
            constraint=casino.guards.Guard(
                name="operator_keeps_its_slug",
                on="UPDATE",
                when="NEW.slug IS DISTINCT FROM OLD.slug",
            ),
        ),
        migrations.AddConstraint(
            model_name="operator",
            constraint=casino.guards.Guard(
                name="players_operator_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="operator",
            constraint=casino.guards.Guard(
                name="players_operator_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="operator",
            constraint=casino.guards.Guard(
                name="players_operator_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM players_operator WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM players_operator WHERE slug = NEW.slug)",
            ),
        ),
        migrations.RunPython(add_house, migrations.RunPython.noop),
        migrations.AddField(
            model_name="event",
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
        migrations.AddField(
            model_name="operatorkey",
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
        migrations.AddField(
            model_name="player",
            name="operator",
            field=models.ForeignKey(
                db_default="house",
                db_index=False,
                default="house",
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="players",
                to="players.operator",
            ),
        ),
        migrations.AddField(
            model_name="staff",
            name="operator",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                help_text="Confines this member to one operator. Empty for all.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["operator", "id"], name="event_by_operator"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["operator", "id"], name="player_by_operator"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("external_id_hash__isnull", False)),
                fields=["external_id_hash"],
                name="player_by_erased_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=casino.guards.Guard(
                name="event_never_changes",
                on="UPDATE",
                when="NEW.id IS DISTINCT FROM OLD.id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.action IS DISTINCT FROM OLD.action OR NEW.actor IS DISTINCT FROM OLD.actor OR NEW.operator_id IS DISTINCT FROM OLD.operator_id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.before IS DISTINCT FROM OLD.before OR NEW.after IS DISTINCT FROM OLD.after OR (OLD.position IS NOT NULL AND (NEW.position IS DISTINCT FROM OLD.position OR NEW.text_hash IS DISTINCT FROM OLD.text_hash OR NEW.hash IS DISTINCT FROM OLD.hash)) OR ((NEW.reason IS DISTINCT FROM OLD.reason OR NEW.subject IS DISTINCT FROM OLD.subject OR OLD.position IS NOT NULL AND NEW.salt IS DISTINCT FROM OLD.salt) AND NOT (NEW.reason = '' AND NEW.salt IS NULL AND NEW.subject = (CASE WHEN OLD.action IN ('sign_in_failed', 'staff_sign_in_failed', 'staff_signed_in') THEN '' ELSE OLD.subject END) AND EXISTS (SELECT 1 FROM players_event WHERE subject = 'event ' || OLD.id AND action = 'text_erased')))",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("username_key", "operator"), name="username_used_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("external_id", "operator"), name="external_id_used_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=casino.guards.Guard(
                name="player_keeps_its_operator",
                on="UPDATE",
                when="NEW.operator_id IS DISTINCT FROM OLD.operator_id OR NEW.test IS DISTINCT FROM OLD.test",
            ),
        ),
        migrations.AddField(
            model_name="operatorevent",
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
        migrations.AddField(
            model_name="operatorevent",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddIndex(
            model_name="operatorevent",
            index=models.Index(
                condition=models.Q(("position", None)), fields=["id"], name="event_without_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="operatorevent",
            constraint=models.UniqueConstraint(
                condition=models.Q(("position__isnull", False)),
                fields=("operator", "position"),
                name="one_event_per_position",
            ),
        ),
    ]
