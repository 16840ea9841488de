from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def leave_to_the_job(apps: Any, schema_editor: Any) -> None:
    """Valuing every round takes too long to do here."""
    apps.get_model("odds", "Bookmark").objects.update(backlog=models.F("position"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_builds"),
        ("odds", "0003_operator_is_required"),
        ("players", "0013_free_bets"),
        ("wallets", "0015_chips"),
    ]

    operations = [
        migrations.AddField(
            model_name="bookmark",
            name="backlog",
            field=models.BigIntegerField(
                db_default=0,
                default=0,
                help_text="Rounds up to this position are in no period tally yet.",
            ),
        ),
        migrations.CreateModel(
            name="PeriodTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "test",
                    models.BooleanField(
                        db_default=False, default=False, verbose_name="test players"
                    ),
                ),
                ("rounds", models.BigIntegerField(default=0)),
                (
                    "staked",
                    models.JSONField(
                        default=int, help_text="A whole number, which may outgrow 64 bits."
                    ),
                ),
                (
                    "paid",
                    models.JSONField(
                        default=int, help_text="A whole number, which may outgrow 64 bits."
                    ),
                ),
                ("expected_paid", models.FloatField(default=0)),
                ("variance", models.FloatField(default=0)),
                (
                    "swing",
                    models.FloatField(
                        default=0, help_text="The most that one round could have strayed."
                    ),
                ),
                ("start", models.DateTimeField()),
                ("length", models.DurationField()),
                (
                    "currency",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallets.currency",
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.operator",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "period tallies",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("length", "start", "rule_set", "currency", "operator", "test"),
                        name="one_tally_per_period",
                    )
                ],
            },
        ),
        migrations.RunPython(leave_to_the_job, migrations.RunPython.noop),
    ]
