import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0006_managers_set_policies"),
        ("players", "0013_free_bets"),
        ("wallets", "0015_chips"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(verbose_name="from")),
                ("base", models.CharField(max_length=32)),
                (
                    "value",
                    models.CharField(
                        help_text="One unit's worth in the base.",
                        max_length=40,
                        verbose_name="rate",
                    ),
                ),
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
            ],
            options={
                "verbose_name": "exchange rate",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("operator", "base", "day", "currency"), name="one_rate_a_day"
                    )
                ],
            },
        ),
    ]
