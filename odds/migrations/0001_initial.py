import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0003_house_edges"),
        ("wallets", "0002_first_rows"),
    ]

    operations = [
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.BigIntegerField(default=0)),
                (
                    "batches",
                    models.BigIntegerField(default=0, help_text="How many have been counted."),
                ),
            ],
            options={
                "verbose_name": "drift bookmark",
            },
        ),
        migrations.CreateModel(
            name="Uncounted",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "uncounted round",
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("alarmed", models.BooleanField(default=False)),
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
                "verbose_name": "drift tally",
                "verbose_name_plural": "drift tallies",
                "ordering": ("rule_set_id", "currency_id"),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("rule_set", "currency"), name="one_tally_per_currency"
                    )
                ],
            },
        ),
    ]
